import { Icon } from "../../shell/ui/Icon";
import { capital } from "../../shell/words";
import { useListedTime } from "../game/playhead";
import { type Unit, unitsAt } from "../game/units";
import type { Playback } from "../game/usePlayback";
import { fateOf } from "../moment";
import type { Orders } from "../orders/useOrders";
import { SideMark } from "../scene/SideMark";
import type { Target } from "../scene/types";
import type { State } from "../types";
import { exactly, unitName, whose } from "../words";
import { HeldOrders } from "./HeldOrders";
import { figuresOf, whereabouts } from "./narration";

export interface ListProps {
  state: State;
  playback: Playback;
  orders?: Orders;
  pick: (target: Target) => void;
}

const KINDS = ["capitol", "fleet", "forge", "shipment", undefined];
const FATES: Record<string, string> = { collapse: "collapses", captured: "captured", lost: "lost" };

/** Every side, the viewer's own first. */
export const sidesInOrder = ({ state, orders }: ListProps): number[] =>
  [...state.players.keys()].sort((a, b) => Number(b === orders?.side) - Number(a === orders?.side));

/** From level 2: each side's Pairs and pieces, with the work in progress. */
export function Forces(props: ListProps) {
  const { state, playback, orders } = props;
  const units = unitsAt(state, useListedTime(playback), playback.live).sort(
    (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || a.number - b.number,
  );
  return (
    <div class="tg-pairs tg-rows">
      {sidesInOrder(props).map((side) => {
        const title = `${capital(whose(state, side))} forces`;
        const own = units.filter((unit) => unit.side === side);
        return (
          <section key={side} aria-label={title}>
            <h3 class="label">
              <SideMark side={side} /> {title}
            </h3>
            {own.length === 0 && <p class="tg-empty">None.</p>}
            <ul>
              {own.map((unit) => (
                <Row key={unit.number} {...props} unit={unit} />
              ))}
            </ul>
            {side === orders?.side && state.held.length > 0 && (
              <HeldOrders state={state} orders={orders} />
            )}
          </section>
        );
      })}
    </div>
  );
}

function Row({ state, playback: { live }, orders, pick, unit }: ListProps & { unit: Unit }) {
  const { side, number, kind, progress } = unit;
  const fate = live && fateOf(state, side, number);
  const target: Target = kind
    ? { kind: "piece", side, number }
    : { kind: "stone", side, pair: number, end: "travel" };
  return (
    <li>
      <button
        type="button"
        aria-pressed={orders?.selected?.side === side && orders.selected.number === number}
        onClick={() => pick(target)}
      >
        <b>{unitName(kind, number)}</b> <span>{figuresOf(state, unit)}</span>{" "}
        <small>{whereabouts(state, unit, live)}</small>
        {progress !== undefined && <progress value={progress} aria-hidden="true" />}
        {fate && (
          <span data-route="collapses">
            <Icon name="alert" /> {FATES[fate.kind]} at {exactly(fate.time)}
          </span>
        )}
      </button>
    </li>
  );
}
