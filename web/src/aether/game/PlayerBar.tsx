import { Presence } from "../../shell/friends/Presence";
import { isShared } from "../../shell/friends/players";
import { Clock } from "../../shell/game/Clock";
import type { LiveGame } from "../../shell/net/useGame";
import { Icon } from "../../shell/ui";
import { nameOf } from "../statusText";
import type { State } from "../types";
import "./player-bar.css";

export function PlayerBar(props: { game: LiveGame<State>; seat: number; toAct: boolean }) {
  const { game, seat, toAct } = props;
  const name = nameOf(game.state, seat);
  const { players, clock, outcome, you } = game.state;
  const bot = players[seat]?.kind === "bot";
  const won = outcome?.winners.includes(seat) ?? false;
  const acting = bot ? "thinking" : "to move";
  const ended = won ? "won" : outcome?.winners.length ? "lost" : "drew";
  const open = players[seat]?.kind === "open";
  const isYou = isShared(game.state) && you.includes(seat) && Boolean(players[seat]?.name);
  const doing = outcome ? ended : toAct ? acting : "waiting";
  return (
    <section class="player-bar row" aria-label={name} data-active={toAct} data-won={won}>
      <Icon name={bot ? "bot" : "person"} />
      <span class="grow">
        <b class="clipped" title={name}>
          <bdi>{name}</bdi>
        </b>
        <small class="clipped" data-thinking={toAct && bot}>
          <Presence state={game.state} seat={seat} /> {isYou && "you · "}
          {open ? `${outcome ? "empty" : "open"} seat` : doing}
        </small>
      </span>
      {clock && (
        <Clock left={clock.remaining[seat] ?? 0} running={clock.running === seat} game={game} />
      )}
    </section>
  );
}
