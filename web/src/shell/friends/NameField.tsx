import { useStored } from "../storage";

const LONGEST = 40;

/** The name that the browser remembers, if any, and a field for it. */
export function useNameField() {
  const [typed, store] = useStored("name", "");
  const field = (
    <label class="name-field">
      <span class="label">Your name</span>
      <input
        class="field"
        dir="auto"
        autocomplete="nickname"
        placeholder="Optional"
        maxLength={LONGEST}
        value={typed}
        onInput={(event) => store(event.currentTarget.value)}
      />
    </label>
  );
  return [typed.trim() || undefined, field] as const;
}
