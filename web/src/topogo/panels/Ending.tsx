import { rematch } from "../../shell/net/games";
import { Button } from "../../shell/ui/Icon";
import { useTask } from "../../shell/ui/useTask";
import { sequelOf } from "../guide/starting";
import type { State } from "../types";
import { verdict } from "../words";
import { endingText } from "./narration";

export function Ending({ state, guided }: { state: State; guided: boolean }) {
  const [busy, run] = useTask();
  const again = () => (guided ? sequelOf(state).begin() : rematch(state));
  return (
    <section class="tg-card" data-tone="gold" role="status" aria-label="Result">
      <h2>{verdict(state, state.you)}</h2>
      <p>{endingText(state)}</p>
      {state.you.length > 0 && (
        <Button
          icon={guided ? "play" : "again"}
          label={guided ? sequelOf(state).label : "Rematch"}
          tone="primary"
          disabled={busy}
          onClick={() => run(again)}
        />
      )}
    </section>
  );
}
