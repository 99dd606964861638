import { useState } from "preact/hooks";
import { type Proposal, RematchButton } from "../../shell/friends/Proposals";
import { isShared } from "../../shell/friends/players";
import { ResignButton } from "../../shell/game/ResignButton";
import { ShareButton } from "../../shell/game/ShareButton";
import type { LiveGame } from "../../shell/net/useGame";
import { listed } from "../../shell/text";
import { Button, CopyField, Dialog, LinkButton, useTask } from "../../shell/ui";
import { ANALYSIS_PATH, gameLink, isPlayingPerson, positionLink, REVIEW_PATH } from "../api";
import { movesOf } from "../frames";
import { nameOf } from "../statusText";
import type { State } from "../types";

/** `waiting` says that a move is on its way to the server. */
export function Actions(props: { game: LiveGame<State>; ply: number; waiting: boolean }) {
  const { game, ply, waiting } = props;
  const { state, act } = game;
  const { you, outcome, to_act, can_propose, can_take_back } = state;
  const [, run] = useTask();
  const shared = isShared(state);
  const seat = you.find((own) => to_act.includes(own)) ?? you[0];
  const isPlaying = seat !== undefined && !outcome;
  const position = state.frames[ply]?.position ?? state.position;
  const link = positionLink(position, state.draw_after);

  // Two offers may cross, and a draw that both offer is agreed.
  const propose = (what: Proposal) => {
    const stands = (now: State) =>
      now.position === state.position && now.can_propose.includes(what);
    return act("propose", { what }, stands);
  };

  return (
    <div class="actions" data-crowded={shared && isPlaying}>
      {seat !== undefined && !(shared && outcome) && !state.rated && !state.tournament && (
        <TakeBack
          state={state}
          disabled={!(can_take_back || can_propose.includes("takeback")) || waiting}
          takeBack={() => run(() => (can_take_back ? act("takeback") : propose("takeback")))}
        />
      )}
      {isPlaying && shared && (
        <Button
          icon="equal"
          label="Offer draw"
          disabled={!can_propose.includes("draw") || waiting}
          onClick={() => run(() => propose("draw"))}
        />
      )}
      {isPlaying && (
        <ResignButton
          name={you.length > 1 ? nameOf(state, seat) : undefined}
          consequence={`${nameOf(state, 1 - seat)} will win the game.`}
          resign={() => act("resign", { seat }, (now) => !now.outcome)}
        />
      )}
      <RematchButton game={game} />
      <ShareButton state={state}>
        <CopyField label="Link to this position" text={link}>
          {!isPlayingPerson(state) && <LinkButton label="Open" tone="small" href={link} />}
        </CopyField>
        <CopyField label="Position as text" text={position} />
      </ShareButton>
    </div>
  );
}

/** It asks first if a result or an imported move would be lost. */
function TakeBack(props: { state: State; disabled: boolean; takeBack: () => void }) {
  const { state, disabled, takeBack } = props;
  const [asking, ask] = useState(false);
  const { id, outcome, imported, frames, you } = state;
  // The position before the viewer's last move.
  const ply = frames.slice(0, -1).findLastIndex(({ turn }) => you.includes(turn));
  const lost = [...movesOf(frames.slice(ply + 1)), ...(outcome ? ["the result"] : [])];
  const begin = outcome || ply < (imported?.plies ?? 0) ? () => ask(true) : takeBack;
  const confirm = () => {
    ask(false);
    takeBack();
  };
  const variation = gameLink(ANALYSIS_PATH, id, ply);
  return (
    <>
      <Button icon="undo" label="Take back" disabled={disabled} onClick={begin} />
      {asking && (
        <Dialog
          title={`Change this ${outcome ? "finished" : "imported"} game?`}
          close={() => ask(false)}
        >
          <p>
            Taking back removes {listed(lost)} from the game. A variation lets you try another move
            and leaves the game as it is.
          </p>
          <div class="buttons">
            <LinkButton label="Try a variation" tone="primary" href={variation} />
            <Button label="Take back" tone="danger" onClick={confirm} />
          </div>
        </Dialog>
      )}
    </>
  );
}

/** The ways from a game to the analysis board. */
export function StudyLinks({
  state: { id, outcome, frames, you },
  ply,
}: {
  state: State;
  ply: number;
}) {
  // An imported game is one at one screen, and its record may stop before the end.
  const reviewable = frames.length > 1 && (outcome !== null || you.length > 1);
  const review = gameLink(REVIEW_PATH, id, frames.length - 1);
  return (
    <div class="actions">
      <LinkButton icon="search" label="Analyse" href={gameLink(ANALYSIS_PATH, id, ply)} />
      {reviewable && <LinkButton icon="graph" label="Review the game" href={review} />}
    </div>
  );
}
