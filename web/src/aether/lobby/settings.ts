/** The lobby's choices, and the game that they describe. */

import type { FORMATS } from "../names";

export const CLOCKS = ["none", "1+1", "3+2", "5+3", "10+5"] as const;

export interface Settings {
  format: keyof typeof FORMATS | "custom";
  starter: "you" | "opponent" | "random";
  clock: (typeof CLOCKS)[number];
  sharp: boolean;
  /** The rest count in the custom format only, and are as typed. */
  size: string;
  types: string;
  drawAfter: string;
  position: string;
}

export const DEFAULTS: Settings = {
  format: "standard",
  starter: "you",
  clock: "none",
  sharp: false,
  size: "8",
  types: "8",
  drawAfter: "50",
  position: "",
};

export const pastedPosition = ({ format, position }: Settings): string =>
  format === "custom" ? position.trim() : "";

/** The query for the position that the game starts from. */
export function startQuery(settings: Settings) {
  const { format, size, types, drawAfter } = settings;
  const sharp = settings.sharp || undefined;
  if (format !== "custom") return { format, sharp };
  const position = pastedPosition(settings);
  const draw_after = drawAfter.trim() || "off";
  return position ? { position, draw_after } : { size, types, sharp, draw_after };
}

export function ownSeat({ starter }: Settings, firstToMove: number): number {
  const first = starter === "random" ? Math.random() < 0.5 : starter === "you";
  return first ? firstToMove : 1 - firstToMove;
}
