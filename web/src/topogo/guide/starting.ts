/** Starting a guided game, and the game that follows it. */

import { ONE_SCREEN } from "../../shell/ui/Opponents";
import { start } from "../api";
import type { State } from "../types";
import { isFinished } from "./progress";
import { scenarioOf } from "./scenarios";

export const startGuide = (ruleset: object) => start(ruleset, [ONE_SCREEN, ONE_SCREEN]);

/** The stored flag that says that a level's guided game was finished. */
export const learntKey = (level: number) => `topogo.learnt${level > 1 ? `.${level}` : ""}`;

/** A real game of the level, or the same lessons again if they are not finished. */
export function sequelOf(state: State): { label: string; begin: () => Promise<unknown> } {
  const [scenario, { level }] = [scenarioOf(state.ruleset), state.ruleset];
  if (scenario && !isFinished(scenario, state))
    return { label: "Start again", begin: () => startGuide(scenario.ruleset) };
  return {
    label: `Play ${scenario ? `level ${level}` : "a quick game"} against Greedy`,
    begin: () => start(scenario ? { level } : { extend: "quick" }, ["me", "greedy"]),
  };
}
