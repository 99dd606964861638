import { useKeys } from "../../shell/keys";
import { Button, Icon, IconButton } from "../../shell/ui/Icon";
import { capital, messageOf } from "../../shell/words";
import { type Lesson, objection } from "../guide/lessons";
import { destroyedBy, fateOf, pairOf } from "../moment";
import { Sums } from "../panels/Collapse";
import { doing } from "../panels/narration";
import type { GameEvent, Order, Pair, Preview, State } from "../types";
import { exactly, figure, nameOf, pairsName, placeName, signed } from "../words";
import { type Draft, origin, raiding, withWaypoint } from "./draft";
import { RouteEditor } from "./RouteEditor";
import type { Orders } from "./useOrders";
import "./orders.css";

interface Props {
  state: State;
  orders: Orders;
  draft: Draft;
  lesson?: Lesson;
}

/** The order in the making, or what can be done with the selected Pair. */
export function OrderCard(props: Props) {
  const { state, orders, draft } = props;
  const goal = draft.points.at(-1);
  const pair = pairOf(state, orders.side, draft.pair);
  const who = pair ? `Pair ${pair.pair}` : "New Pair";
  useKeys({ Escape: () => orders.edit(null) });
  return (
    <section class="tg-card tg-order" aria-label="Order">
      <h2 class="clipped">{goal ? `${who} to ${placeName(state, goal)}` : who}</h2>
      <IconButton icon="close" label="Close the order" onClick={() => orders.edit(null)} />
      {orders.order ? (
        <Sending {...props} order={orders.order} />
      ) : (
        pair && <Commands {...props} pair={pair} />
      )}
    </section>
  );
}

function Sending({ state, orders, draft, lesson, order }: Props & { order: Order }) {
  const { value: preview, error, fresh } = orders.preview;
  const held = lesson && objection(lesson, order, fresh ? preview : undefined);
  const maySend = orders.ready && fresh && preview !== undefined && !held;
  const send = () => maySend && orders.give(order);
  useKeys({ s: send });
  const editing = draft.active !== null || draft.points.length > 1;
  const harmful = (preview?.gains[orders.side] ?? 0) < 0;
  return (
    <>
      {editing && <RouteEditor state={state} draft={draft} edit={orders.edit} />}
      <div class="tg-preview" role="status" aria-busy={!fresh}>
        {preview && <Prospect state={state} side={orders.side} preview={preview} />}
        {error !== undefined && <p class="error">{messageOf(error)}</p>}
      </div>
      {held && <p class="warning">{held}</p>}
      <div class="row">
        {editing ? (
          <Button
            icon="plus"
            label="Waypoint"
            onClick={() => orders.edit(withWaypoint(draft, origin(state, orders.side, draft)))}
          />
        ) : (
          <Button label="Edit route" onClick={() => orders.edit({ ...draft, active: 0 })} />
        )}
        <label class="row grow" title="A Pair earns only with Weight, which stops it for good.">
          <input
            type="checkbox"
            checked={draft.weight}
            onChange={(event) => orders.edit({ ...draft, weight: event.currentTarget.checked })}
          />
          Weight
        </label>
        <Button
          label={harmful ? "Send anyway" : "Send"}
          tone={harmful ? "danger" : "primary"}
          disabled={!maySend}
          onClick={send}
        />
      </div>
    </>
  );
}

function Prospect({ state, side, preview }: { state: State; side: number; preview: Preview }) {
  const { cost, departs, arrives, in_time, collapses, gains } = preview;
  const [first, ...later] = collapses;
  const short = cost > (state.position.resources[side] ?? 0);
  const idle = gains.every((gain) => !gain) && "It collapses nothing, and earns nothing either.";
  const drawback = in_time ? idle : "It would not arrive before the game ends.";
  const losses = gains.flatMap((gain, other) =>
    other !== side && gain ? [`${nameOf(state, other)} ${signed(gain)}`] : [],
  );
  return (
    <>
      <dl class="tg-facts">
        <div>
          <dt>Cost</dt>
          <dd>{figure(cost)}</dd>
        </div>
        <div>
          <dt>Arrives</dt>
          <dd>{arrives === null ? "never" : exactly(arrives)}</dd>
        </div>
        <div title="What it changes by the end, if nobody gives another order.">
          <dt>Gain by the end</dt>
          <dd>
            {signed(gains[side] ?? 0)} {losses.length > 0 && <small>{losses.join(", ")}</small>}
          </dd>
        </div>
      </dl>
      {first ? (
        <Doom state={state} collapse={first} more={later.length} />
      ) : (
        <p class="tg-verdict" data-tone={drawback ? "caution" : "good"}>
          <Icon name={drawback ? "alert" : "check"} />
          {drawback || "Safe: it collapses nothing."}
        </p>
      )}
      {short && departs !== null && (
        <small>You can't pay it all yet. It sets out at Time {exactly(departs)}.</small>
      )}
    </>
  );
}

function Doom({ state, collapse, more }: { state: State; collapse: GameEvent; more: number }) {
  return (
    <>
      <p class="tg-verdict">
        <Icon name="alert" />
        <span>
          Collapses {pairsName(state, destroyedBy(collapse))} at Time {exactly(collapse.time)}
          {more > 0 && ", and more later"}.
        </span>
      </p>
      <Sums collapse={collapse} />
    </>
  );
}

function Commands({ state, orders, draft, lesson, pair }: Props & { pair: Pair }) {
  const { status, weight, standing } = pair;
  const fate = fateOf(state, pair.side, pair.pair);
  const command = (label: string, order: Order["order"]) => (
    <Button
      label={label}
      disabled={!orders.ready || lesson !== undefined}
      onClick={() => orders.give({ order, pair: pair.pair })}
    />
  );
  return (
    <>
      <p>
        {capital(doing(state, pair))}.{" "}
        {weight ? "With Weight, it can't move." : "Choose a Node to send it there instead."}
      </p>
      {fate && <Doom state={state} collapse={fate} more={0} />}
      {!weight && (
        <div class="buttons">
          <Button label="Reroute" onClick={() => orders.edit(rerouting(state, draft, pair))} />
          {status === "moving" && command("Stop", "stop")}
          {(status === "moving" || status === "idle") && command("Weigh", "weigh")}
          {standing && command("Cancel order", "cancel")}
        </div>
      )}
    </>
  );
}

/** Starts from the route that the Pair has, if it has one. */
function rerouting(state: State, draft: Draft, { side, route, planned_weight }: Pair): Draft {
  if (route.length === 0) return raiding(state, side, draft);
  return { ...draft, points: route, weight: planned_weight > 0, active: route.length - 1 };
}
