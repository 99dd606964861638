import { useRef } from "preact/hooks";
import type { Ruleset } from "../../api/types";
import { useStored } from "../../shell/storage";

const MOST_UNDOS = 20;

export interface Draft {
  ruleset?: Ruleset;
  symmetric: boolean;
  /** Changes in a row that have the same `topic`, such as those of one drag, are undone as one. */
  store(ruleset: Ruleset, topic?: string, symmetric?: boolean): void;
  undo?(): void;
}

/** The work so far, with its earlier states. The browser keeps them all over a reload. */
export function useDraft(): Draft {
  type Step = { ruleset: Ruleset; symmetric: boolean };
  const [{ steps }, keep] = useStored("topogo.editor", { steps: [] as Step[] });
  const lastTopic = useRef<string>(undefined);
  const present = steps.at(-1);
  const change = (next: Step[], topic?: string) => {
    lastTopic.current = topic;
    keep({ steps: next });
  };
  return {
    symmetric: false,
    ...present,
    store(ruleset, topic, symmetric = present?.symmetric ?? false) {
      const earlier = topic && topic === lastTopic.current ? steps.slice(0, -1) : steps;
      change([...earlier.slice(-MOST_UNDOS), { ruleset, symmetric }], topic);
    },
    undo: steps.length > 1 ? () => change(steps.slice(0, -1)) : undefined,
  };
}
