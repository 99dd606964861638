import { Icon } from "../../shell/ui/Icon";
import { ANALYSIS_PATH, reviewLink } from "../api";
import type { State } from "../types";

/** The ways from a game to the analysis board. The review is offered once the game is over. */
export function StudyLinks({ state: { id, outcome, frames }, ply }: { state: State; ply: number }) {
  return (
    <div class="actions">
      <a class="button" href={`${ANALYSIS_PATH}?game=${id}&ply=${ply}`}>
        <Icon name="search" />
        Analyse
      </a>
      {outcome && frames.length > 1 && (
        <a class="button" href={reviewLink(id)}>
          <Icon name="graph" />
          Review the game
        </a>
      )}
    </div>
  );
}
