import { useEffect, useLayoutEffect } from "preact/hooks";

/** Listens to an event of the window for as long as the component is mounted. */
export function useWindowEvent<K extends keyof WindowEventMap>(
  type: K,
  listener: (event: WindowEventMap[K]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  });
}

/** Calls `action` once `keys` have stayed the same for `ms`. Without `ms` it waits for ever. */
export function useTimeout(action: () => void, ms: number | undefined, keys: unknown[]): void {
  useEffect(() => {
    if (ms === undefined) return;
    const timer = setTimeout(action, ms);
    return () => clearTimeout(timer);
  }, keys);
}

/** Calls `action` every `ms`, or without `ms` never. */
export function useInterval(action: () => void, ms: number | undefined): void {
  useEffect(() => {
    if (ms === undefined) return;
    const timer = setInterval(action, ms);
    return () => clearInterval(timer);
  }, [ms]);
}

/** A key press as it is named in tables of shortcuts: `g`, `Home`, `Shift+ArrowLeft`. */
export function keyName(event: KeyboardEvent): string {
  if (event.ctrlKey || event.metaKey || event.altKey) return "";
  if (event.key.length === 1) return event.key.toLowerCase();
  return event.shiftKey ? `Shift+${event.key}` : event.key;
}

/** Page-wide shortcuts. They rest while a dialog, or a control that uses the key, has the keyboard. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useWindowEvent("keydown", (event) => {
    const action = actions[keyName(event)];
    const fields = "input:not([type=range], [type=checkbox], [type=radio]), textarea, select";
    const controls = event.key === " " || event.key.length > 1 ? ", input" : "";
    const taken = `${fields}, dialog${controls}${event.key === " " ? ", button, summary" : ""}`;
    if (!action || event.defaultPrevented) return;
    if (event.target instanceof Element && event.target.closest(taken)) return;
    event.preventDefault();
    action();
  });
}
