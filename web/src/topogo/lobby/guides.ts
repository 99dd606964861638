import { GUIDE_RULESET } from "../guide/ruleset";
import { SCENARIOS } from "../guide/scenarios";

export interface Guide {
  title: string;
  promise: string;
  ruleset: object;
}

const FIRST: Guide = {
  title: "New to TopoGo? Play the guided game",
  promise: "Learn level 1 in two minutes.",
  ruleset: GUIDE_RULESET,
};

export function guideTo(level: number): Guide {
  const scenario = SCENARIOS.find(({ ruleset }) => ruleset.level === level);
  return scenario ? { ...scenario, title: `New to level ${level}? Play its guided game` } : FIRST;
}
