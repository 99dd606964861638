import { useState } from "preact/hooks";

const PREFIX = "topogames.v1.";

// Where the browser refuses storage, values last as long as the page.
const unsaved = new Map<string, unknown>();

/** A stored value, or `fallback` if there is none of the same kind. */
export function load<T>(key: string, fallback: T): T {
  if (unsaved.has(key)) return unsaved.get(key) as T;
  try {
    const value = JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    if (value === null || typeof value !== typeof fallback) return fallback;
    return typeof value === "object" ? { ...fallback, ...value } : value;
  } catch {
    return fallback;
  }
}

export function save(key: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** State that the browser remembers. */
export function useStored<T>(key: string, fallback: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => load(key, fallback));
  const store = (next: T) => {
    save(key, next);
    setValue(next);
  };
  return [value, store];
}

/** A stored object, read afresh at each use since other tabs may change it. */
export function storedMap<T>(key: string) {
  const all = () => load<Record<string, T | undefined>>(key, {});
  return {
    get: (id: string) => all()[id],
    /** `undefined` removes the entry. */
    set: (id: string, value: T | undefined) => save(key, { ...all(), [id]: value }),
    /** Oldest first. */
    entries: () =>
      Object.entries(all()).filter((entry): entry is [string, T] => entry[1] !== undefined),
  };
}

/** The ids of what has been solved, which the browser remembers under `key`. */
export function useSolved(key: string) {
  const [solved, store] = useStored<Record<string, boolean | undefined>>(key, {});
  return [solved, (id: string) => store({ ...load(key, {}), [id]: true })] as const;
}
