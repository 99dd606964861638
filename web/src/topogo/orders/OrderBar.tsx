import { useKeys } from "../../shell/keys";
import { Button } from "../../shell/ui/Icon";
import { count } from "../../shell/words";
import type { State } from "../types";
import { raiding } from "./draft";
import type { Orders } from "./useOrders";

/** What there is to do while no order is in the making. */
export function OrderBar({ state, orders }: { state: State; orders: Orders }) {
  const pending = state.held.length;
  const raid = () => orders.edit(raiding(state, orders.side, null));
  const undo = () => pending > 0 && orders.ready && orders.withdraw(pending - 1);
  useKeys({ r: raid, u: undo });
  return (
    <div class="row tg-bar">
      <small class="grow" role="status">
        {pending > 0 ? `${count(pending, "order")} pending` : "Choose a Node to send a Pair."}
      </small>
      {pending > 0 && <Button icon="undo" label="Undo" disabled={!orders.ready} onClick={undo} />}
      <Button icon="centre" label="Raid" onClick={raid} />
    </div>
  );
}
