import { useClub } from "../net/club";
import { useStored } from "../storage";
import { TextField } from "../ui";

const LONGEST = 40;

/** The name that the browser remembers, if any, and a field for it. A member needs none. */
export function useNameField() {
  const [typed, store] = useStored("name", "");
  const field = (
    <TextField
      label="Your name"
      dir="auto"
      autocomplete="nickname"
      placeholder="Optional"
      maxLength={LONGEST}
      value={typed}
      onChange={store}
    />
  );
  const me = useClub()?.me;
  return [me?.name ?? (typed.trim() || undefined), !me && field] as const;
}
