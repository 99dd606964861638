import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import "./choice.css";

interface Props<T extends string> {
  legend: string;
  options: readonly (readonly [value: T, label: ComponentChildren])[];
  value: T;
  onChange: (value: T) => void;
}

/** Radio buttons drawn as one row of segments. */
export function Choice<T extends string>({ legend, options, value, onChange }: Props<T>) {
  const name = useId();
  return (
    <fieldset>
      <legend class="label">{legend}</legend>
      <div class="choice">
        {options.map(([option, label]) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
