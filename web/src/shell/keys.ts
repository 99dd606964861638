import { useLayoutEffect } from "preact/hooks";

/** A key press as it is named in tables of shortcuts: `g`, `Home`, `Shift+ArrowLeft`. */
export function keyName(event: KeyboardEvent): string {
  if (event.ctrlKey || event.metaKey || event.altKey) return "";
  if (event.key.length === 1) return event.key.toLowerCase();
  return event.shiftKey ? `Shift+${event.key}` : event.key;
}

/** Page-wide shortcuts. They rest while a field or a dialog has the keyboard. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const action = actions[keyName(event)];
      const taken = "input, textarea, select, dialog";
      if (!action || event.defaultPrevented) return;
      if (event.target instanceof Element && event.target.closest(taken)) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
