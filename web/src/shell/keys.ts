import { useLayoutEffect } from "preact/hooks";

/** A key press as it is named in tables of shortcuts: `g`, `Home`, `Shift+ArrowLeft`. */
export function keyName(event: KeyboardEvent): string {
  if (event.ctrlKey || event.metaKey || event.altKey) return "";
  if (event.key.length === 1) return event.key.toLowerCase();
  return event.shiftKey ? `Shift+${event.key}` : event.key;
}

/** Page-wide shortcuts. They rest while a dialog, or a control that uses the key, has the keyboard. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const action = actions[keyName(event)];
      const fields = "input:not([type=range], [type=checkbox], [type=radio]), textarea, select";
      const controls = event.key === " " || event.key.length > 1 ? ", input" : "";
      const taken = `${fields}, dialog${controls}${event.key === " " ? ", button, summary" : ""}`;
      if (!action || event.defaultPrevented) return;
      if (event.target instanceof Element && event.target.closest(taken)) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
