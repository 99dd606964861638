import { Proposals, RematchButton } from "../../shell/friends/Proposals";
import { Button, useTask } from "../../shell/ui";
import { useGamePage } from "../context";
import { nextGame } from "../guide/navigation";
import { AnalyseButton } from "../review/Analysis";
import { endingText, nameOf, verdict } from "../text";

export function Result({ openReview }: { openReview(): void }) {
  const { game, state, seats } = useGamePage();
  const [busy, run] = useTask();
  const next = seats.guided && nextGame(state);
  return (
    <section class="tg-card" data-tone="gold" role="status" aria-label="Result">
      <h2>{verdict(state, state.you)}</h2>
      <p>{endingText(state)}</p>
      <Proposals game={game} nameOf={(side) => nameOf(state, side)} />
      {next ? (
        <Button
          icon="play"
          label={next.label}
          tone="primary"
          disabled={busy}
          onClick={() => run(next.begin)}
        />
      ) : (
        <div class="actions">
          {!state.origin && (state.rematch || !state.proposals.rematch) && (
            <RematchButton game={game} />
          )}
          <Button icon="graph" label="Review" onClick={openReview} />
          {!state.origin && <AnalyseButton />}
        </div>
      )}
    </section>
  );
}
