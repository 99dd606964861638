import { useState } from "preact/hooks";
import type { Ruleset } from "../../api/types";
import { useLoaded } from "../../shell/net/useLoaded";
import {
  CopyField,
  ErrorText,
  FileButton,
  LinkButton,
  namedOptions,
  Select,
  useTask,
} from "../../shell/ui";
import { builtInRulesets, resolveRuleset } from "../api";
import { linkTo } from "./links";

interface Props {
  name: string;
  /** Missing while the draft is refused. */
  toml?: string;
  open(ruleset: Ruleset): void;
}

export function FilePane({ name, toml, open }: Props) {
  const rulesets = useLoaded(builtInRulesets).value ?? {};
  const link = useLoaded(async () => toml && linkTo(toml), toml).value;
  const [error, setError] = useState<unknown>();
  const [, run] = useTask(setError);
  const take = (file: File) => {
    setError(undefined);
    run(async () => open(await resolveRuleset(file)));
  };
  const choose = (chosen: string) => rulesets[chosen] && open(rulesets[chosen]);
  return (
    <>
      <div class="row">
        <Select
          label="Start from"
          prompt="Start from a ruleset…"
          options={namedOptions(Object.keys(rulesets))}
          value=""
          onChange={choose}
        />
        <FileButton label="Import…" take={take} />
      </div>
      <ErrorText error={error} />
      <small>That sets the level and the kind of space. Undo brings your own draft back.</small>
      {toml ? (
        <>
          <CopyField label="Link to this ruleset" text={link ?? ""} />
          <CopyField label="Ruleset file" text={toml} rows={8}>
            <LinkButton
              label="Download"
              tone="small"
              href={`data:application/toml,${encodeURIComponent(toml)}`}
              download={`${name}.toml`}
            />
          </CopyField>
        </>
      ) : (
        <p>Mend the ruleset before you export it.</p>
      )}
    </>
  );
}
