import { Clock } from "../../shell/game/Clock";
import { listed } from "../../shell/text";
import { Button } from "../../shell/ui";
import { useGamePage } from "../context";
import { awaited, isAway } from "../seats";
import { exactly, nameInSentence } from "../text";
import type { State } from "../types";
import "./players.css";

interface Props {
  timeMoving: boolean;
  /** The Time at which the reader's turn timer ran out. */
  timedOutAt?: number;
}

/** Whom the game waits for and for how long, with the way back for a player who is not asked. */
export function TurnCard({ timeMoving, timedOutAt }: Props) {
  const { game, state, playback, orders } = useGamePage();
  const me = orders?.side;
  const isDue = me !== undefined && state.to_act.includes(me) && !playback.playing;
  const isAbsent = me !== undefined && (isAway(state, me) || timedOutAt !== undefined);
  const isRunning = timeMoving && !isDue;
  const [title, detail] = isAbsent
    ? absence(state, me, timedOutAt)
    : progress(state, me, isDue, isRunning);
  const timed = isDue ? [me] : awaited(state);
  const left = timed.flatMap((side) => state.timer?.remaining[side] ?? []);

  const tone = isAbsent ? "danger" : isDue ? "turn" : undefined;
  return (
    <section class="tg-card tg-turn" data-tone={tone} aria-label="Turn">
      <div class="grow">
        <b role={isAbsent ? "alert" : "status"}>{title}</b>
        <small>{detail}</small>
      </div>
      {left.length > 0 && !isRunning && <Clock left={Math.max(...left)} running game={game} />}
      {isAbsent ? (
        <Button label="I'm back" tone="primary" onClick={playback.recall} />
      ) : isDue ? (
        <Button label="Ready" tone="primary" onClick={playback.play} />
      ) : (
        me !== undefined && !isRunning && <Button label="Not ready" onClick={playback.stop} />
      )}
    </section>
  );
}

function absence(state: State, me: number, timedOutAt?: number): [string, string] {
  return isAway(state, me)
    ? ["You are away", "Turns wait only 3 seconds for you."]
    : ["Your timer ran out", `The game went on from Time ${exactly(timedOutAt ?? 0)}.`];
}

function progress(
  state: State,
  me: number | undefined,
  isDue: boolean,
  isRunning: boolean,
): [string, string] {
  const others = awaited(state).filter((side) => side !== me);
  const names =
    others.length > 2
      ? `${others.length} people`
      : listed(others.map((side) => nameInSentence(state, side)));
  if (isDue) {
    return [
      "Your orders",
      others.length > 0 ? `Also waiting for ${names}.` : "The others are ready.",
    ];
  }
  const isPlayer = me !== undefined;
  if (isRunning || others.length === 0) {
    return ["Time is running", isPlayer ? "Anyone can pause it for all." : "You are watching."];
  }
  const secrecy = "Orders stay hidden until all are ready.";
  return [`Waiting for ${names}`, isPlayer ? "Your orders stay hidden." : secrecy];
}
