import { createContext } from "preact";
import { useContext, useId, useState } from "preact/hooks";
import type { Problem } from "../../api/types";
import { messageOf } from "../../shell/text";

export type Keys = Problem["keys"];

/** What the server finds wrong with the draft. */
export const ProblemContext = createContext<Problem | undefined>(undefined);

export const isAbout = (problem: Problem | undefined, keys: Keys): problem is Problem =>
  problem !== undefined && keys.every((key, n) => problem.keys[n] === key);

/** The server's complaint about the value at `keys`, or else the field's `own`. */
export function Complaint({ keys, id, own }: { keys: Keys; id?: string; own?: string | false }) {
  const problem = useContext(ProblemContext);
  const text = own || (isAbout(problem, keys) && `${messageOf(problem.message)}.`);
  return text ? (
    <p id={id} class="error" role="alert">
      {text}
    </p>
  ) : null;
}

interface Props<T> {
  label: string;
  value: T;
  onChange(value: T): void;
  /** Without them, the server's complaints are left to a `Complaint` for a group of fields. */
  keys?: Keys;
  note?: string;
}

/** A field for text or a number, as its value is. What is typed stays until it means something. */
export function Field<T extends string | number>({ label, value, onChange, keys, note }: Props<T>) {
  const id = useId();
  const problem = useContext(ProblemContext);
  const [typed, setTyped] = useState<{ text: string; value: T; isBad: boolean }>();
  const isNumber = typeof value === "number";
  const take = (text: string) => {
    const read = isNumber ? Number(text.trim().replace(",", ".") || Number.NaN) : text;
    const isBad = isNumber && !Number.isFinite(read);
    setTyped({ text, value: isBad ? value : (read as T), isBad });
    if (!isBad) onChange(read as T);
  };
  const current = typed?.value === value ? typed : undefined;
  const isWrong = current?.isBad || (keys !== undefined && isAbout(problem, keys));
  return (
    <div class="tg-field">
      <label for={id}>
        {label} {note && <small>{note}</small>}
      </label>
      <input
        id={id}
        class="field"
        inputMode={isNumber ? "decimal" : undefined}
        value={current?.text ?? String(value)}
        aria-invalid={isWrong}
        aria-describedby={isWrong ? `${id}-error` : undefined}
        onInput={(event) => take(event.currentTarget.value)}
      />
      <Complaint id={`${id}-error`} keys={keys ?? [""]} own={current?.isBad && "Type a number."} />
    </div>
  );
}
