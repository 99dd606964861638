import { useState } from "preact/hooks";
import { useKeys } from "../../shell/keys";
import { Dialog } from "../../shell/ui/Dialog";
import { IconButton } from "../../shell/ui/Icon";
import { Rules } from "../lobby/Rules";

const KEYS = [
  [["←", "→"], "Step through the moves"],
  [[",", "."], "The same, from the board too"],
  [["Home", "End"], "First and last position"],
  [["B"], "Go to the board: arrows move the cursor"],
  [["Enter"], "Pick a token, then its destination"],
  [["Esc"], "Put the token down"],
  [["M"], "Type a move"],
  [["Shift", "arrow"], "Pan; or drag an empty cell or the coordinates"],
  [["0"], "Reset the view"],
  [["G"], "Ghost edges"],
] as const;

export function Help() {
  const [open, setOpen] = useState(false);
  useKeys({ "?": () => setOpen(true) });
  return (
    <>
      <IconButton icon="help" label="Rules and keys" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Rules and keys" close={() => setOpen(false)}>
          <Rules />
          <dl class="keys">
            {KEYS.map(([keys, effect]) => (
              <div key={effect}>
                <dt>
                  {keys.map((key) => (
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
