import { useState } from "preact/hooks";
import { useKeys } from "../../shell/hooks";
import { isTransient } from "../../shell/net/useLatest";
import { messageOf } from "../../shell/text";
import { Button, Checkbox, Select } from "../../shell/ui";
import { useOrdering } from "../context";
import { type Form, isSwitch, type Plan } from "../orders/plan";
import { ordersText, verbLabel, verbNote } from "../text";
import { NumberFields } from "./NumberFields";
import { OrderPreview } from "./OrderPreview";
import { isEditing, PlaceSelect, RouteButton, RouteEditor } from "./RouteEditor";

interface Props {
  plan: Plan;
  form: Form;
}

/** The chosen order: its details, its quote and the button that gives it. */
export function OrderForm(props: Props) {
  const { orders, lesson } = useOrdering();
  const { plan, form } = props;
  const { offer, choice, outline, route, order } = form;
  const { value: preview, error, fresh } = orders.preview;
  const [showsAll, showAll] = useState(false);
  const held = order && lesson?.objection?.(order, fresh ? preview : undefined);
  const isQuoted = orders.unaided || (fresh && preview !== undefined);
  const mayGive = order && orders.ready && isQuoted && !held;
  const give = () => mayGive && orders.give(order, choice.before);
  useKeys({ s: give });

  const change = (changes: Plan["changes"]) =>
    orders.replan({ ...plan, changes: { ...plan.changes, ...changes } });
  const numbers = choice.fields.filter((field) => !isSwitch(field));
  const fields = showsAll
    ? numbers
    : numbers.filter(({ key }) => key !== "rate" && outline.order !== "send");
  const isShipping = outline.order === "ship";
  const hasMore = !showsAll && (isShipping || fields.length < numbers.length);
  const harmful = preview?.ends
    ? !preview.ends.winners.includes(orders.side)
    : (preview?.gains[orders.side] ?? 0) < 0;
  const [label, note] = [verbLabel(offer.verb), verbNote(offer.verb)];
  const editing = route && isEditing(route);
  return (
    <>
      <Sentence {...props} />
      {note && !editing && <small>{note}</small>}
      {route && editing && <RouteEditor route={route} />}
      {fields.length > 0 && <NumberFields fields={fields} order={outline} change={change} />}
      {showsAll && isShipping && (
        <Checkbox
          label="As a shipment, even where Red Edges lead"
          value={outline.black ?? false}
          onChange={(black) => change({ black })}
        />
      )}
      <div class="tg-preview" role="status" aria-busy={order && !fresh && !orders.unaided}>
        {!order && (
          <PlaceSelect choose={(goal) => orders.reroute({ points: [goal], active: null })} />
        )}
        {order && preview && <OrderPreview order={order} preview={preview} />}
        {error !== undefined && <Failure error={error} />}
      </div>
      <div class="row tg-confirm">
        {held && <p class="warning">{held}</p>}
        <RouteButton />
        {hasMore && <Button label="Options" onClick={() => showAll(true)} />}
        {choice.fields.some(isSwitch) && (
          <Checkbox
            label="Weight"
            title="A Pair earns only with Weight, which stops it for good."
            value={Boolean(outline.weight)}
            onChange={(on) => change({ weight: Number(on) })}
          />
        )}
        <span class="grow" />
        <Button
          label={harmful ? `${label} anyway` : label}
          tone={harmful ? "danger" : "primary"}
          disabled={!mayGive}
          onClick={give}
        />
      </div>
    </>
  );
}

export function Failure({ error }: { error: unknown }) {
  return (
    <p class="error">
      {messageOf(error)} {isTransient(error) && "Trying again…"}
    </p>
  );
}

/** The order in words. Where another Forge, Fleet, store or side could be meant, it is a list. */
function Sentence({ plan: { subject, route }, form: { offer, choice, outline } }: Props) {
  const { state, orders } = useOrdering();
  const { verb, choices } = offer;
  const texts = choices.map((each) =>
    ordersText(state, orders.side, [
      ...(each.before ?? []),
      each === choice ? outline : each.order,
    ]),
  );
  if (choices.length === 1) return <p class="tg-sentence">{texts[0]}</p>;
  const choose = (n: number) => orders.replan({ subject, verb, route, choice: choices[n]?.order });
  const options = [...texts.entries()];
  return (
    <Select label="Which" options={options} value={choices.indexOf(choice)} onChange={choose} />
  );
}
