import { Icon } from "../../shell/ui/Icon";
import { ANALYSIS_PATH, gameLink, REVIEW_PATH } from "../api";
import type { State } from "../types";

/** The ways from a game to the analysis board. */
export function StudyLinks({ state, ply }: { state: State; ply: number }) {
  const { id, outcome, frames, you } = state;
  // An imported game is one at one screen, and its record may stop before the end.
  const reviewable = frames.length > 1 && (outcome !== null || you.length > 1);
  return (
    <div class="actions">
      <a class="button" href={gameLink(ANALYSIS_PATH, id, ply)}>
        <Icon name="search" />
        Analyse
      </a>
      {reviewable && (
        <a class="button" href={gameLink(REVIEW_PATH, id, frames.length - 1)}>
          <Icon name="graph" />
          Review the game
        </a>
      )}
    </div>
  );
}
