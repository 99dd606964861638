import { IconButton } from "../../shell/ui/Icon";
import { capital } from "../../shell/words";
import type { Notice } from "../game/useNotice";
import { destroyedBy } from "../moment";
import type { GameEvent, State } from "../types";
import { apart, exactly, pairsName } from "../words";

/** Each cycle's Red against its Black. Cycles that tie share a line. */
export function Sums({ collapse: { cycles = [] } }: { collapse: GameEvent }) {
  const sums = cycles.map(({ red, black }) => apart([red, black]).join(" "));
  return [...new Set(sums)].map((sum) => {
    const [red, black] = sum.split(" ");
    const ties = sums.filter((other) => other === sum).length;
    return (
      <p key={sum} class="tg-sums">
        <b data-edge="red">Red {red}</b> is more than <b data-edge="black">Black {black}</b>
        {ties > 1 && ` in ${ties} cycles`}
      </p>
    );
  });
}

/** Why the Pairs of a cycle were destroyed, or will be. */
export function CollapseCard({ state, notice }: { state: State; notice: Notice }) {
  const { collapse, coming, dismiss } = notice;
  const pairs = capital(pairsName(state, destroyedBy(collapse)));
  const title = coming ? "Warning" : "Collapse";
  return (
    <section
      class="tg-card"
      data-tone="danger"
      role={coming ? "alert" : "status"}
      aria-label={title}
    >
      <h2>
        {coming ? "Warning: a collapse" : "Collapse"} at Time {exactly(collapse.time)}
      </h2>
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
      <p>
        {pairs} {coming ? "will close a cycle and be" : "closed a cycle and were"} destroyed.
      </p>
      <Sums collapse={collapse} />
      <small>
        {coming
          ? "You can stop or reroute a Pair without Weight, or collapse the attacker sooner with a raid."
          : `Red is ${state.ruleset.constants.red} of the Pairs' own lengths. Black is the gaps that join them into a loop.`}
      </small>
    </section>
  );
}
