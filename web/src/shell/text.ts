import type { TimeControl } from "../api/types";

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** A message may start with a move or a key, such as `c2c3` or `draw_after`, which keeps its case. */
export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return /^[a-z'’]+([ ,:]|$)/.test(text) ? capital(text) : text;
}

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
] as const;

/** How long ago something happened; after a week, its date. */
export function ago(date: Date): string {
  const seconds = (Date.now() - date.getTime()) / 1000;
  if (seconds > 7 * 86_400) return date.toLocaleDateString(undefined, { dateStyle: "medium" });
  const unit = UNITS.find(([, length]) => seconds >= length);
  return unit ? `${Math.floor(seconds / unit[1])} ${unit[0]} ago` : "just now";
}

export const listed = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);

type Part = string | number | false | null | undefined;

/** The parts that are there, with a dot between each two. */
export const dotted = (...parts: Part[]): string => parts.filter(Boolean).join(" · ");

/** `5+3`: minutes at the start, and seconds added each move. */
export const timeControlName = ({ initial, increment }: TimeControl): string =>
  `${Number((initial / 60).toFixed(2))}+${increment}`;

/** The reverse. Any other name stands for no clock. */
export function timeControlOf(name: string): TimeControl | null {
  const [minutes, increment = 0] = name.split("+").map(Number);
  return minutes ? { initial: 60 * minutes, increment } : null;
}

/** A name to put in a sentence, which its writing direction then cannot reorder. */
export const isolated = (name: string): string =>
  /^[ -\u024f]*$/.test(name) ? name : `\u2068${name}\u2069`;
