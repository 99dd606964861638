/** The lobby's choices, and the game that they describe. */

import { builtInRulesets, resolveRuleset } from "../api";
import type { Ruleset } from "../types";

export interface Settings {
  map: "quick" | "beginner" | "fair" | "file";
  sides: string;
  /** How many sides are people's when the others are bots. */
  people: string;
  clock: Ruleset["clock"];
  /** Which side gets more income and stock. */
  handicap: "none" | "first" | "others";
  /** As typed. Empty leaves it to chance. */
  seed: string;
}

export const DEFAULTS: Settings = {
  map: "quick",
  sides: "3",
  people: "1",
  clock: "basic",
  handicap: "none",
  seed: "",
};

export const HANDICAP = 1.5;

export interface SettingsProps {
  settings: Settings;
  change: (changes: Partial<Settings>) => void;
}

export function seedOf({ seed }: Settings): number | undefined {
  if (!seed.trim()) return undefined;
  if (!/^\d{1,9}$/.test(seed.trim()))
    throw new Error("The seed must be a number of up to 9 digits.");
  return Number(seed);
}

/** The chosen map. A fair one is made from the seed, or else from `chance`. */
export async function loadMap(settings: Settings, chance: number, file?: File): Promise<Ruleset> {
  const { map, sides } = settings;
  const seed = seedOf(settings) ?? chance;
  if (map === "fair") {
    const toml = `extend = "level1"\nname = "fair map ${seed}"\nmap = { sides = ${sides}, seed = ${seed} }`;
    return resolveRuleset(new Blob([toml]));
  }
  const ruleset = map === "file" ? file && resolveRuleset(file) : (await builtInRulesets())[map];
  if (!ruleset) throw new Error("Choose a ruleset file first.");
  return ruleset;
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
