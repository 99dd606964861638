import { useState } from "preact/hooks";
import { report } from "./Toasts";

/** Runs one request at a time for a group of buttons, and reports its failure. */
export function useTask(): [busy: boolean, run: (task: () => Promise<unknown>) => void] {
  const [busy, setBusy] = useState(false);
  const run = (task: () => Promise<unknown>) => {
    if (busy) return;
    setBusy(true);
    task()
      .catch(report)
      .finally(() => setBusy(false));
  };
  return [busy, run];
}
