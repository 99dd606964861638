import type { ComponentChildren } from "preact";

interface Props<T> {
  names: readonly T[];
  chosen: T;
  choose(name: T): void;
  /** What follows a tab's name, such as a count. */
  suffix?(name: T): ComponentChildren;
}

export function Tabs<T extends string>({ names, chosen, choose, suffix }: Props<T>) {
  return (
    <div class="tabs" role="tablist">
      {names.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={name === chosen}
          onClick={() => choose(name)}
        >
          {name} {suffix?.(name)}
        </button>
      ))}
    </div>
  );
}
