import { Color, LinearSRGBColorSpace } from "three";
import { SIDES, sideColour } from "./sides";

const TOKENS = [
  "backdrop",
  "wall",
  "floor",
  "grid",
  "frame",
  "shadow",
  "ink",
  "plain",
  "safe",
  "unsafe",
  "red",
  "black",
  "casing",
] as const;

export type Palette = Record<(typeof TOKENS)[number], Color> & { side: (side: number) => Color };

/**
 * The `--scene-*` colours of the present theme. They stay in sRGB all the way to the screen, so
 * that they match the page and mix as CSS would mix them.
 */
export function readPalette(host: HTMLElement): Palette {
  const probe = host.appendChild(document.createElement("span"));
  const resolve = (css: string) => {
    probe.style.color = css;
    return new Color().setStyle(getComputedStyle(probe).color, LinearSRGBColorSpace);
  };
  const tokens = Object.fromEntries(TOKENS.map((name) => [name, resolve(`var(--scene-${name})`)]));
  const sides = SIDES.map((_, side) => resolve(sideColour(side)));
  probe.remove();
  return { ...tokens, side: (side: number) => sides[side % sides.length] } as Palette;
}

export function watchTheme(changed: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(changed);
  observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed, { signal });
}
