import type { GameSummary } from "../../shell/net/types";
import { scenarioOf } from "./scenarios";

/** Small and rich, so that each lesson takes seconds. The lessons name these Nodes. */
export const GUIDE_RULESET = {
  name: "guided first game",
  time_limit: 500,
  space: { size: [240, 160, 120] },
  sides: [
    { start: [60, 80, 45], income: 0.1, stock: 40 },
    { start: [220, 80, 45], income: 0.1, stock: 40 },
  ],
  nodes: [
    { name: "A", pos: [40, 80, 103], value: 0.1 },
    { name: "B", pos: [12, 80, 92], value: 0.2 },
    { name: "C", pos: [35, 25, 25], value: 0.1 },
    { name: "D", pos: [120, 85, 20], value: 0.4 },
    { name: "E", pos: [180, 120, 100], value: 0.1 },
  ],
};

/** In a guided game the page plays the second seat. */
export const isGuided = ({ ruleset, players }: GameSummary & { ruleset: { name: string } }) =>
  (ruleset.name === GUIDE_RULESET.name || scenarioOf(ruleset) !== undefined) &&
  players.length === 2 &&
  players.every(({ kind }) => kind === "person");
