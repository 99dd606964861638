/** The player's choice of what stops Time. */

import type { Alert, Reason } from "../../api/types";
import { useStored } from "../../shell/storage";
import { binder, Checkbox, DialogButton, type Settable } from "../../shell/ui";
import type { State } from "../types";

type Choices = Record<Reason, boolean>;

const DEFAULTS: Choices = {
  threat: true,
  last_call: true,
  idle: true,
  resource: true,
  loss: false,
  event: false,
};
/** A guide says for itself when there is something to do. */
const GUIDED: Choices = { ...DEFAULTS, last_call: false, idle: false, resource: false, loss: true };

const LABELS: [Reason, label: string, note: string][] = [
  ["threat", "A threat", "A collapse or a capture is coming to one of your pieces."],
  ["last_call", "The last call", "From level 2: a loss is moments away, and Weight could stop it."],
  ["idle", "An idle piece", "A Pair or a Fleet has finished its orders."],
  ["resource", "Enough Resource", "You can pay for a Pair. Each time you pass, it waits longer."],
  ["loss", "A loss", "One of your pieces has been destroyed or captured."],
  ["event", "Every event", "Anything that a rival orders, and all that happens to your pieces."],
];

/** The choices, the keys of the alerts to `sides` that are due, and the Time of the next one. */
export function useWaking(state: State, sides: number[], guided: boolean) {
  const [settings, store] = useStored("topogo.wake", DEFAULTS);
  const isChosen = ({ side, reason }: Alert) =>
    sides.includes(side) && (guided ? GUIDED : settings)[reason];
  const chosen = state.alerts.filter(isChosen);
  return {
    settings,
    change: (changes: Partial<Choices>) => store({ ...settings, ...changes }),
    due: chosen.filter(({ time }) => time <= state.time).map(({ key }) => key),
    next: Math.min(...chosen.map(({ time }) => time).filter((time) => time > state.time)),
  };
}

export function WakingButton({ onOpen, ...form }: Settable<Choices> & { onOpen(): void }) {
  const bind = binder(form);
  return (
    <DialogButton icon="bell" label="Wake" title="Stop Time for" onClick={onOpen}>
      <div class="stack tg-waking">
        {LABELS.map(([reason, label, note]) => (
          <Checkbox key={reason} label={label} note={note} {...bind(reason)} />
        ))}
        <small>Time always stops for a Capitol's fall, and for news of your Alliances.</small>
      </div>
    </DialogButton>
  );
}
