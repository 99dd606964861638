import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useKeys } from "../keys";
import { Dialog } from "./Dialog";
import { IconButton } from "./Icon";
import "./keys.css";

interface Props {
  keys: readonly (readonly [names: readonly string[], effect: string])[];
  /** The rules in brief. */
  children: ComponentChildren;
}

export function Help({ keys, children }: Props) {
  const [open, setOpen] = useState(false);
  useKeys({ "?": () => setOpen(true) });
  return (
    <>
      <IconButton icon="help" label="Rules and keys" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Rules and keys" close={() => setOpen(false)}>
          {children}
          <dl class="keys">
            {keys.map(([names, effect]) => (
              <div key={effect}>
                <dt>
                  {names.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dt>
                <dd>{effect}</dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </>
  );
}
