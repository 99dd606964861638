import { Proposals, RematchButton } from "../../shell/friends/Proposals";
import type { Followed } from "../../shell/net/useGame";
import { Button } from "../../shell/ui/Icon";
import { useTask } from "../../shell/ui/useTask";
import { sequelOf } from "../guide/starting";
import type { State } from "../types";
import { nameOf, verdict } from "../words";
import { endingText } from "./narration";

export function Ending({ game, guided }: { game: Followed<State>; guided: boolean }) {
  const { state } = game;
  const [busy, run] = useTask();
  return (
    <section class="tg-card" data-tone="gold" role="status" aria-label="Result">
      <h2>{verdict(state, state.you)}</h2>
      <p>{endingText(state)}</p>
      <Proposals game={game} nameOf={(side) => nameOf(state, side)} />
      {guided ? (
        <Button
          icon="play"
          label={sequelOf(state).label}
          tone="primary"
          disabled={busy}
          onClick={() => run(() => sequelOf(state).begin())}
        />
      ) : (
        (state.rematch || !state.proposals.rematch) && <RematchButton game={game} />
      )}
    </section>
  );
}
