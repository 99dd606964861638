import type { Reason } from "../../api/types";
import { useKeys } from "../../shell/hooks";
import { count } from "../../shell/text";
import { Button, IconButton } from "../../shell/ui";
import { useOrdering } from "../context";
import { featuresOf } from "../features";
import { hasRemotePlayers } from "../seats";
import type { State } from "../types";

const WAKINGS: Record<Reason, string> = {
  threat: "One of your pieces is threatened.",
  last_call: "This is the last moment to prevent a loss.",
  loss: "You have lost a piece.",
  idle: "A piece is ready for orders.",
  resource: "You have Resource to spend.",
  event: "Something has happened.",
};

/** What there is to do while no order is in the making. */
export function OrderBar() {
  const { state, seats, playback, orders } = useOrdering();
  const pending = state.held.length;
  const raid = orders.raid;
  const undo = () => pending > 0 && orders.ready && orders.withdraw(pending - 1);
  const hasHints = !(orders.unaided || seats.guided || hasRemotePlayers(state));
  const hint = hasHints ? () => orders.replan({ subject: { kind: "hint" } }) : undefined;
  useKeys({ r: raid, u: undo, h: hint });
  return (
    <div class="row tg-bar">
      <small class="grow" role="status">
        {prompt(state, playback.pausedFor)}
      </small>
      {pending > 0 && <Button icon="undo" label="Undo" disabled={!orders.ready} onClick={undo} />}
      {hint && <IconButton icon="bulb" label="Hint" onClick={hint} />}
      <Button icon="centre" label="Raid" onClick={raid} />
    </div>
  );
}

function prompt({ held, alerts, ruleset }: State, pausedFor: string[]): string {
  if (held.length > 0) return `${count(held.length, "order")} pending`;
  const alert = alerts.find(({ key }) => pausedFor.includes(key));
  const { linked, stores } = featuresOf(ruleset);
  if (alert) return WAKINGS[alert.reason];
  if (linked) return "Choose a Node to link, or a piece.";
  return stores ? "Choose a Node or a piece." : "Choose a Node to send a Pair.";
}
