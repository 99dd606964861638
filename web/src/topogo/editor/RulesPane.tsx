import type { Ruleset, Setting } from "../../api/types";
import { capital } from "../../shell/text";
import { Checkbox, Select } from "../../shell/ui";
import { Complaint, Field } from "./Field";

const TABLES = { variants: "Mechanics", constants: "Constants", rulings: "Rule switches" };
const SIZES = ["Length", "Width", "Height"];

const words = (name: string) => capital(name.replaceAll("_", " "));

interface Props {
  ruleset: Ruleset;
  /** As of the last draft that the server accepted. */
  settings: Setting[];
  store(ruleset: Ruleset, topic?: string): void;
}

export function RulesPane({ ruleset, settings, store }: Props) {
  const { name, time_limit, space } = ruleset;
  const size = (space as { size?: number[] }).size ?? [];
  const resize = (axis: number) => (to: number) =>
    store({ ...ruleset, space: { ...space, size: size.with(axis, to) } } as Ruleset, "size");
  return (
    <>
      <Field
        label="Name"
        keys={["name"]}
        value={name}
        onChange={(to) => store({ ...ruleset, name: to }, "name")}
      />
      <Field
        label="Time limit"
        note="The game ends then, if not before."
        keys={["time_limit"]}
        value={time_limit}
        onChange={(to) => store({ ...ruleset, time_limit: to }, "time_limit")}
      />
      <div class="tg-axes">
        {size.map((value, axis) => (
          <Field key={axis} label={SIZES[axis] ?? ""} value={value} onChange={resize(axis)} />
        ))}
      </div>
      <Complaint keys={["space"]} />
      {Object.entries(TABLES).map(([table, title]) => (
        <fieldset key={table} class="tg-item">
          <legend class="label">{title}</legend>
          {settings
            .filter((setting) => setting.table === table)
            .map((setting) => (
              <SettingField key={setting.name} {...{ ruleset, setting, store }} />
            ))}
        </fieldset>
      ))}
    </>
  );
}

function SettingField({ ruleset, setting, store }: Omit<Props, "settings"> & { setting: Setting }) {
  const { table, name, choices, explanation } = setting;
  const own = ruleset[table as keyof typeof TABLES] as Record<string, Setting["value"]> | undefined;
  const [keys, label, value] = [[table, name], words(name), own?.[name] ?? setting.value];
  const onChange = (to: Setting["value"]) =>
    store({ ...ruleset, [table]: { ...own, [name]: to } }, keys.join());
  if (typeof value !== "boolean" && choices.length === 0) {
    return <Field note={explanation} {...{ label, keys, value, onChange }} />;
  }
  return typeof value === "boolean" ? (
    <div>
      <Checkbox note={explanation} {...{ label, value, onChange }} />
      <Complaint keys={keys} />
    </div>
  ) : (
    <div class="tg-field">
      <span>
        {label} <small>{explanation}</small>
      </span>
      <Select
        options={choices.map((each) => [each, words(each)] as const)}
        {...{ label, value, onChange }}
      />
      <Complaint keys={keys} />
    </div>
  );
}
