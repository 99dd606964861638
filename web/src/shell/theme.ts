import { useLayoutEffect } from "preact/hooks";
import { useStored } from "./storage";

/** Returns a switch between light and dark. Switching back follows the system again. */
export function useThemeSwitch(): () => void {
  const [theme, setTheme] = useStored("theme", "system");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (theme === "system" ? system : theme) === "dark" ? "light" : "dark";
    setTheme(next === system ? "system" : next);
  };
}

export const wantsMotion = (): boolean => !matchMedia("(prefers-reduced-motion: reduce)").matches;
