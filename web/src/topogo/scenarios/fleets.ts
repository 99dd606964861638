import type { Order } from "../../api/types";
import type { State } from "../types";
import {
  hasHappened,
  hasLost,
  isAt,
  LEARNER,
  linking,
  linkTo,
  piecesOf,
  RIVAL,
  storeAt,
} from "./conditions";
import { rulesetOf, sidesAt } from "./ruleset";
import type { Scenario } from "./types";

const fleets = (state: State) => piecesOf(state, "fleet");
const isBuilding = ({ status }: { status: string }) => status === "building";
const isThreatened = ({ forecast }: State) =>
  forecast.some(({ party, piece }) => party === LEARNER && !piece);
const isRobbed = (state: State) => hasHappened(state, "captured", ({ piece }) => !piece, RIVAL);

/** It links B and builds a small Fleet, which it flies at C once the learner holds that. */
function rival(state: State): Order[] {
  if (state.time === 0) return [...linkTo("B")(state), { order: "build_fleet", weight: 2 }];
  const [fleet] = piecesOf(state, "fleet", RIVAL);
  const isDue = fleet?.status === "idle" && isAt(state, fleet.pos, RIVAL) && storeAt(state, "C");
  return isDue ? [{ order: "fly", piece: fleet.number, to: "C" }] : [];
}

export const FLEETS: Scenario = {
  promise: "Build a chain, defend it, and cut your rival's.",
  ruleset: rulesetOf(2, {
    space: { size: [240, 160, 120] },
    sides: sidesAt([
      [20, 80, 50],
      [220, 80, 50],
    ]),
    nodes: [
      { name: "A", pos: [100, 80, 60], value: 2 },
      { name: "B", pos: [175, 115, 70], value: 1 },
      { name: "C", pos: [140, 45, 30], value: 1.5 },
      { name: "D", pos: [50, 135, 90], value: 0.5 },
    ],
  }),
  rival,
  steps: [
    {
      topic: "Links",
      title: "Link Node A",
      text: "A Node scores only while your Red Edges link it to your Capitol. Choose Node A, and press Link.",
      ...linking("A", {
        title: "Let Time run",
        text: "Press Play. The Pair takes Weight at both stones, so that it outlasts any Pair in flight.",
      }),
    },
    {
      topic: "Forges",
      title: "Link Node C, by way of A",
      text: "A second Pair from home would lie too near the first, and collapse. But Pairs can begin at any Forge. Choose Node C, and press Link: it builds a Forge at A first.",
      ...linking("C", {
        title: "The chain grows",
        text: "Press Play. Your Capitol pays for building at any Node that is linked to it.",
      }),
    },
    {
      topic: "Defence",
      title: "Defend Node C",
      text: "A Fleet captures what it outweighs, and the Rival's is coming. The warning has the cheapest answer. Press Defend there or at Node C, and give the order.",
      at: "C",
      done: (state) =>
        hasHappened(state, "arrived", ({ piece }) => piece === "fleet", RIVAL) ||
        hasLost(state, "fleet"),
      missed: (state) => isRobbed(state) && "The Rival has captured your Pair.",
      wait: {
        title: "Watch the Rival's Fleet",
        text: "Press Play. Time stops by itself when one of your pieces is threatened.",
        given: (state) => !isThreatened(state),
      },
    },
    {
      topic: "Fleets",
      title: "Build a Fleet of Weight 4",
      text: "Now strike back. A Capitol weighs 3, so you need more. Choose Node A, then Build Fleet, with Weight 4.",
      at: "A",
      done: (state) => fleets(state).some((fleet) => fleet.weight > 3 && !isBuilding(fleet)),
      wait: {
        title: "Let the Fleet grow",
        text: "Press Play. Cost grows as the square of Weight: 40 for Weight 2, and 160 for 4.",
        given: (state) => fleets(state).some(isBuilding),
      },
    },
    {
      topic: "Cutting",
      title: "Cut the Rival's link to Node B",
      text: "All that lies beyond a lost link stops scoring. Choose Node B, and press Cut: it picks your cheapest way to take the Pair.",
      at: "B",
      done: (state) => hasLost(state),
      wait: {
        title: "Take the Pair",
        text: "Press Play. Taking either stone takes the whole Pair.",
        given: (state) => fleets(state).some(({ route }) => route.length > 0),
      },
    },
    {
      topic: "The Capitol",
      title: "Take the Rival's Capitol",
      text: "It stands at the Rival's Start with no Fleet to guard it. Choose it, on the board or under Forces, and press Cut.",
      at: RIVAL,
      done: (state) => hasHappened(state, "fell", undefined, RIVAL),
      wait: {
        title: "The last flight",
        text: "Press Play. The Rival's Pairs, Forges and stores fall with its Capitol.",
        given: ({ forecast }) => forecast.some(({ piece }) => piece === "capitol"),
      },
    },
  ],
  ending: {
    title: "The Capitol is yours",
    text: "Unless the Rival retakes it soon, you win. Guard your own with Weight or a Fleet, or move it away over your links.",
  },
};
