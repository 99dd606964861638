/** The lobby's choices, and the game that they describe. */

import type { Ruleset } from "../../api/types";
import { timeControlOf } from "../../shell/text";
import { featuresOf } from "../features";
import { LEVELS, type Level, type MapKind, standardOf } from "./levels";

export const TIME_CONTROLS = ["none", "3+2", "5+3", "10+5", "20+10"] as const;

export interface Settings {
  level: string;
  rules: "standard" | "classic";
  /** The built-in ruleset chosen at each level that has several. */
  variants: Record<string, string | undefined>;
  /** A level that doesn't offer it has its first map instead. */
  map: MapKind;
  /** On a fair map. */
  sides: string;
  starSides: string;
  /** How many sides are people's when the others are bots. */
  people: string;
  clock: Ruleset["clock"];
  /** Minutes, and seconds for each hundredth of the game. */
  timeControl: (typeof TIME_CONTROLS)[number];
  /** Which side gets more income and stock. */
  handicap: "none" | "first" | "others";
  /** As typed. Empty leaves it to chance. */
  seed: string;
}

export const DEFAULTS: Settings = {
  level: "1",
  rules: "standard",
  variants: {},
  map: "quick",
  sides: "3",
  starSides: "2",
  people: "1",
  clock: "basic",
  timeControl: "none",
  handicap: "none",
  seed: "",
};

export const HANDICAP = 1.5;

export function seedOf({ seed }: Settings): number | undefined {
  if (!seed.trim()) return undefined;
  if (!/^\d{1,9}$/.test(seed.trim()))
    throw new Error("The seed must be a number of up to 9 digits.");
  return Number(seed);
}

/** The keys of a new game, beside its ruleset and its players. */
export const gameOptions = (settings: Settings) => ({
  seed: seedOf(settings),
  clock: timeControlOf(settings.timeControl),
});

export function levelOf({ level, rules }: Settings): Level {
  const classic = LEVELS.find((each) => String(each.level) === level) ?? LEVELS[0];
  return rules === "classic" ? classic : standardOf(classic);
}

export function variantOf(settings: Settings): string {
  const { variants, level } = levelOf(settings);
  return (variants.find(([name]) => name === settings.variants?.[level]) ?? variants[0])[0];
}

export function mapOf(settings: Settings): MapKind {
  const { maps } = levelOf(settings);
  return (maps.find(([name]) => name === settings.map) ?? maps[0])[0];
}

/** The setting that has the number of sides, unless the map fixes it. */
export function sidesKey(settings: Settings): "sides" | "starSides" | undefined {
  if (mapOf(settings) === "fair") return "sides";
  const amongStars =
    featuresOf({ level: levelOf(settings).level }).stars && mapOf(settings) !== "file";
  return amongStars ? "starSides" : undefined;
}

/** A file keeps its own clock. */
export function withOptions(ruleset: Ruleset, { map, clock, handicap }: Settings): Ruleset {
  const sides = ruleset.sides.map((side, index) => {
    const factor = handicap === (index === 0 ? "first" : "others") ? HANDICAP : 1;
    return { ...side, income: side.income * factor, stock: side.stock * factor };
  });
  return { ...ruleset, sides, clock: map === "file" ? ruleset.clock : clock };
}

/** How many of a map's sides are people's in a game with bots. */
export const peopleOn = (sides: number, { people }: Settings): number =>
  Math.min(Number(people), sides - 1);
