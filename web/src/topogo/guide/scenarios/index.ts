/** The guided games of levels 2 to 6. */

import { BRANES } from "./branes";
import { FLEETS } from "./fleets";
import { SIGNALS } from "./signals";
import { SPACES } from "./spaces";
import { STARS } from "./stars";

export const SCENARIOS = [FLEETS, SPACES, SIGNALS, STARS, BRANES];

export const scenarioOf = ({ name }: { name: string }) =>
  SCENARIOS.find(({ ruleset }) => ruleset.name === name);
