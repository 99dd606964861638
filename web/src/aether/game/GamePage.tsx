import { Spectators } from "../../shell/friends/Presence";
import { Proposals } from "../../shell/friends/Proposals";
import { isShared } from "../../shell/friends/players";
import type { LiveGame } from "../../shell/net/useGame";
import { useTitle } from "../../shell/router";
import { timeControlName } from "../../shell/text";
import { report } from "../../shell/ui";
import { isPlayingPerson } from "../api";
import { Board } from "../board/Board";
import { variantName } from "../names";
import { BoardPage } from "../panel/BoardPage";
import { AetherHelp } from "../panel/Help";
import { MoveInput } from "../panel/MoveInput";
import { Stepper } from "../panel/Stepper";
import { ImportErrors } from "../records/ImportErrors";
import { asRecorded } from "../records/imported";
import { headline, nameOf, UNSENT } from "../statusText";
import type { State } from "../types";
import { Actions, StudyLinks } from "./Actions";
import { MoveList } from "./MoveList";
import { PlayerBar } from "./PlayerBar";
import { Status } from "./Status";
import { usePlay } from "./usePlay";
import { useReplay } from "./useReplay";

const PLAIN_MOVE = /^([a-l]\d+)[ x-]?([a-l]\d+)$/;

export function GamePage({ game: stored }: { game: LiveGame<State> }) {
  const game = { ...stored, state: asRecorded(stored.state, stored.state.imported) };
  const { shown: state, confirmed, play, send } = usePlay(game);
  const { frames, decider, clock, legal } = state;
  const replay = useReplay(frames.length - 1);
  const { ply } = replay;
  const live = ply === replay.last;
  const isTurn = state.to_act.some((seat) => state.you.includes(seat));
  const mayMove = live && confirmed && isTurn;
  const unsent = game.unsent !== undefined && !confirmed;
  // A bot's winning reply is not announced before the viewer's move has been seen to land.
  const players = { ...game, state: { ...game.state, outcome: state.outcome } };
  const toAct = (unsent ? game.state : state).to_act;
  useTitle(unsent ? UNSENT : `${isTurn && isShared(state) ? "● " : ""}${headline(state)}`);

  const typed = async (text: string) => {
    if (state.outcome) throw new Error("The game is over.");
    if (!live) throw new Error("Go to the last move to play on.");
    if (!mayMove) throw new Error("It is not your move yet.");
    const [, source = "", target = ""] = text.toLowerCase().match(PLAIN_MOVE) ?? [];
    await (legal[source]?.includes(target) ? play(source, target) : send(text));
  };

  const board = (
    <Board
      {...state}
      ply={ply}
      frame={frames[ply] ?? frames[0]}
      legal={mayMove ? legal : {}}
      decider={live ? decider : null}
      move={mayMove ? (source, target) => play(source, target).catch(report) : undefined}
    />
  );
  return (
    <BoardPage kind={unsent && live ? "unsent" : ""} board={board}>
      <h1 class="label caption">
        Aether · {variantName(state, state.ruleset)}
        {clock && ` · ${timeControlName(clock)}`}
        {state.rated && " · rated"}
        {state.you.length === 0 && " · watching"} <Spectators state={state} />
      </h1>
      <div class="players">
        {[0, 1].map((seat) => (
          <PlayerBar key={seat} game={players} seat={seat} toAct={toAct.includes(seat)} />
        ))}
      </div>
      <Status state={state} replay={replay} unsent={unsent} />
      {state.imported && <ImportErrors {...state.imported} />}
      <MoveList state={state} replay={replay} />
      <Proposals game={game} nameOf={(seat) => nameOf(state, seat)} />
      <Stepper replay={replay} />
      {!isPlayingPerson(state) && <StudyLinks state={state} ply={ply} />}
      <Actions game={game} ply={ply} waiting={!confirmed} />
      <div class="row entry">
        {state.you.length > 0 && <MoveInput submit={typed} />}
        <AetherHelp />
      </div>
    </BoardPage>
  );
}
