import type { ComponentChildren, ComponentProps } from "preact";
import { useId } from "preact/hooks";
import { capital } from "../text";
import { range } from "../utils";
import "./choice.css";

/** An option that has a `detail` shows it in small print, under a bold label. */
export type FieldOption<T = string> = readonly [value: T, label: string, detail?: string];

interface Field<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
  disabled?: boolean;
}

interface OneOf<T> extends Field<T> {
  options: readonly FieldOption<T>[];
}

/** The whole numbers from `first` to `last`, as options. */
export const numberOptions = (first: number, last: number, name: (n: number) => string = String) =>
  range(first, last + 1).map((n): FieldOption => [String(n), name(n)]);

/** Options whose labels are their values, with a capital. */
export const namedOptions = <T extends string>(values: readonly T[]) =>
  values.map((value): FieldOption<T> => [value, capital(value)]);

/** Options from the label of each value. */
export const optionsOf = <T extends string>(labels: Record<T, string>) =>
  Object.entries(labels) as unknown as FieldOption<T>[];

/** A form's values, and a way to change some of them. */
export interface Settable<T> {
  settings: T;
  change: (changes: Partial<T>) => void;
}

/** Gives the `value` and `onChange` that tie a field to one of a form's values. */
export function binder<T>({ settings, change }: Settable<T>) {
  return <K extends keyof T>(key: K) => ({
    value: settings[key],
    onChange: (value: T[K]) => change({ [key]: value } as unknown as Partial<T>),
  });
}

/** Radio buttons drawn as one row of segments. */
export function Choice<T>({ label, options, value, onChange }: OneOf<T>) {
  const name = useId();
  return (
    <fieldset>
      <legend class="label">{label}</legend>
      <div class="choice">
        {options.map(([option, text, detail]) => (
          <Radio
            key={option}
            name={name}
            checked={option === value}
            onClick={() => option !== value && onChange(option)}
          >
            {detail ? <b>{text}</b> : text} {detail && <small>{detail}</small>}
          </Radio>
        ))}
      </div>
    </fieldset>
  );
}

interface RadioProps {
  name: string;
  checked: boolean;
  onClick: () => void;
  children: ComponentChildren;
}

/** A radio button that is seen only as its label. */
export function Radio({ children, ...input }: RadioProps) {
  return (
    <label class="radio">
      <input type="radio" class="invisible-input" {...input} />
      {children}
    </label>
  );
}

/** A menu whose label is only for screen readers. It shows `prompt` while no option is chosen. */
export function Select<T>(props: OneOf<T> & { prompt?: string }) {
  const { label, options, value, onChange, disabled, prompt } = props;
  const chosen = options.some(([option]) => option === value) ? String(value) : "";
  const choose = (text: string) => {
    const option = options.find(([each]) => String(each) === text);
    if (option) onChange(option[0]);
  };
  return (
    <select
      class="field"
      aria-label={label}
      value={chosen}
      disabled={disabled}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {prompt && (
        <option value="" disabled>
          {prompt}
        </option>
      )}
      {options.map(([option, text]) => (
        <option key={option} value={String(option)}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function SelectField<T>(props: OneOf<T>) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is inside Select
    <label>
      <span class="label">{props.label}</span>
      <Select {...props} />
    </label>
  );
}

type TextProps = Field<string> &
  Pick<
    ComponentProps<"input">,
    "title" | "placeholder" | "inputMode" | "autocomplete" | "dir" | "maxLength" | "required"
  > & { type?: "password" };

/** With `rows` it is a text area, for notation. */
export function TextField({
  label,
  onChange,
  rows,
  title,
  ...native
}: TextProps & { rows?: number }) {
  const onInput = (event: Event) => onChange((event.target as HTMLInputElement).value);
  const { value, placeholder } = native;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is a control
    <label title={title}>
      <span class="label">{label}</span>
      {rows ? (
        <textarea
          spellcheck={false}
          autocapitalize="off"
          {...{ rows, value, placeholder, onInput }}
        />
      ) : (
        <input class="field" onInput={onInput} {...native} type={native.type as "password"} />
      )}
    </label>
  );
}

export function Checkbox(props: Field<boolean> & { note?: string; title?: string }) {
  const { label, value, onChange, disabled, note, title } = props;
  return (
    <label class="row" title={title}>
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={() => onChange(!value)}
      />
      <span>
        {label} {note && <small>{note}</small>}
      </span>
    </label>
  );
}
