import type { Menu } from "../../api/types";
import { useKeys } from "../../shell/hooks";
import { capital } from "../../shell/text";
import { IconButton, Radio } from "../../shell/ui";
import { useOrdering } from "../context";
import type { OpenPlan } from "../orders/usePlan";
import { figure, verbLabel } from "../text";
import { Failure, OrderForm } from "./OrderForm";
import { SubjectHead } from "./SubjectHead";
import "./orders.css";

const WAIT = "A strong bot would give no order now. Let Time run.";
const NO_ORDER = "You have no order to give here now.";

/** What is selected, the orders that are legal for it, and the chosen one's quote. */
export function OrderCard({ plan }: { plan: OpenPlan }) {
  const { orders } = useOrdering();
  const { subject, menu, form, error } = plan;
  const { close } = orders;
  useKeys({ Escape: close });
  return (
    <section class="tg-card tg-order" aria-label="Order" aria-busy={!menu && !error}>
      <SubjectHead subject={subject} />
      <IconButton icon="close" label="Close the order" onClick={close} />
      {error !== undefined && <Failure error={error} />}
      {menu && form && menu.offers.length > 1 && (
        <fieldset class="tg-verbs" aria-label="What to do">
          {menu.offers.map(({ verb, choices }) => {
            const { cost } = verb === form.offer.verb ? form.choice : choices[0];
            const isQuoted = verb === form.offer.verb && form.order;
            const price = (isQuoted ? orders.preview.value?.cost : undefined) ?? cost;
            return (
              <Radio
                key={verb}
                name="verb"
                checked={verb === form.offer.verb}
                onClick={() => orders.replan({ subject, verb })}
              >
                {verbLabel(verb)} {price ? <small title="Cost">{figure(price)}</small> : null}
              </Radio>
            );
          })}
        </fieldset>
      )}
      {menu && !form && <p>{subject.kind === "hint" ? WAIT : NO_ORDER}</p>}
      {menu && <Refusals menu={menu} />}
      {form && <OrderForm key={form.offer.verb} plan={plan} form={form} />}
    </section>
  );
}

function Refusals({ menu: { offers, refusals } }: { menu: Menu }) {
  if (refusals.length === 0) return null;
  return (
    <details class="tg-refusals" open={offers.length === 0}>
      <summary>Not now: {refusals.map(({ verb }) => verbLabel(verb)).join(", ")}</summary>
      {refusals.map(({ verb, reason }) => (
        <p key={verb}>
          <b>{verbLabel(verb)}.</b> {capital(reason)}.
        </p>
      ))}
    </details>
  );
}
