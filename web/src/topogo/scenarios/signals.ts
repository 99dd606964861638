import type { Order } from "../../api/types";
import type { State } from "../types";
import {
  hasHappened,
  hasLost,
  isAt,
  linkTo,
  orderFor,
  pairsFor,
  piecesOf,
  RIVAL,
  storeAt,
  willCapture,
  wouldCapture,
} from "./conditions";
import { rulesetOf, sidesAt } from "./ruleset";
import type { Scenario } from "./types";

const isFirm = (state: State) =>
  pairsFor(state, "A").some(({ weight, information = 0 }) => weight >= 2 && information >= 2);

/** It takes C and posts a Fleet at D. Then it broadcasts, once the learner can resist. */
function rival(state: State): Order[] {
  if (state.time === 0) return [...linkTo("C")(state), { order: "build_fleet", weight: 2 }];
  const [[fleet], [capitol]] = [piecesOf(state, "fleet", RIVAL), piecesOf(state, "capitol", RIVAL)];
  if (fleet?.status === "idle" && isAt(state, fleet.pos, RIVAL))
    return [{ order: "fly", piece: fleet.number, to: "D" }];
  const isDue =
    isFirm(state) && storeAt(state, "B") && !hasHappened(state, "broadcast", undefined, RIVAL);
  return capitol && isDue ? [{ order: "broadcast", piece: capitol.number }] : [];
}

export const SIGNALS: Scenario = {
  promise: "Resist a Signal, then capture with your own.",
  ruleset: rulesetOf(4, {
    space: { size: [220, 180, 120] },
    sides: sidesAt(
      [
        [20, 90, 50],
        [190, 90, 50],
      ],
      1500,
    ),
    nodes: [
      { name: "A", pos: [125, 45, 60], value: 1 },
      { name: "B", pos: [110, 140, 50], value: 1 },
      { name: "C", pos: [175, 25, 70], value: 2 },
      { name: "D", pos: [165, 165, 90], value: 0.5 },
    ],
  }),
  rival,
  steps: [
    {
      topic: "Relays",
      title: "Link Node A",
      text: "A Signal captures only within 100 of its source or of a Pair that relays it, so reach forward. Choose Node A, and press Link.",
      at: "A",
      done: (state) =>
        pairsFor(state, "A").some((pair) => Math.max(pair.weight, pair.planned_weight) >= 2),
      advice: (state) =>
        pairsFor(state, "A").length > 0 &&
        "That Pair is too light. Go back, or let it arrive, choose it under Forces, and Weigh it to 2.",
    },
    {
      topic: "Relays",
      title: "Link Node B",
      text: "Choose Node B, and press Link.",
      at: "B",
      done: (state) => Boolean(storeAt(state, "A") && storeAt(state, "B")),
      wait: {
        title: "Let both arrive",
        text: "Press Play. Both will be within range of the Rival's Capitol.",
        given: (state) => pairsFor(state, "B").some((pair) => pair.weight || pair.planned_weight),
      },
    },
    {
      topic: "Countering",
      title: "Inform your Pair at A, up to 2",
      text: "The Rival is about to broadcast, with a strength of 1.44. A stone resists only if its Weight and its Information both reach that. Under Forces choose your Pair at A, then Inform, up to 2.",
      at: "A",
      done: (state) =>
        hasHappened(state, "shielded") ||
        (hasHappened(state, "resisted") && state.time > lastResisted(state) + 45),
      wait: {
        title: "Watch the counter-Signal",
        text: "Press Play. Your Pair at A resists and sends a counter-Signal. That runs home along the Red Edge, and shields your Pair at B just in time.",
        given: isFirm,
      },
    },
    {
      topic: "Broadcasts",
      title: "Broadcast from your Capitol",
      text: "Both Pairs are safe. The Rival's Pair at C has no Information, and your Pair at A can relay to it. Under Forces choose your Capitol, then Broadcast.",
      at: 0,
      done: (state) => hasLost(state),
      order: orderFor("capitol", { order: "broadcast" }),
      succeeds: wouldCapture,
      wait: {
        title: "Watch it spread",
        text: "Press Play. It crosses your Red Edges in 1 unit of Time, and sets out afresh from their ends.",
        given: (state) => willCapture(state),
      },
    },
    {
      topic: "Information",
      title: "Inform your Capitol, up to 5",
      text: "C is yours, but the Fleet at D resists anything up to 2. A broadcast has the cube root of Information, and a narrowcast the square root: √5 is enough. Choose your Capitol, then Inform, up to 5.",
      at: 0,
      done: (state) =>
        hasLost(state, "fleet") ||
        piecesOf(state, "capitol").some(({ information }) => information >= 5),
    },
    {
      topic: "Narrowcasts",
      title: "Narrowcast from Capitol to Fleet",
      text: "A narrowcast touches only its target. Under Forces choose the Rival's Fleet, then Narrowcast from your Capitol.",
      at: "D",
      done: (state) => hasLost(state, "fleet"),
      order: (state) => {
        const target = piecesOf(state, "fleet", RIVAL)[0]?.number;
        return orderFor("capitol", { order: "narrowcast", owner: RIVAL, target })(state);
      },
      succeeds: wouldCapture,
      wait: {
        title: "Take the Fleet",
        text: "Press Play. Your Pair at B relays it.",
        given: (state) => willCapture(state, "fleet"),
      },
    },
  ],
  ending: {
    title: "Two captures, and nothing moved",
    text: "Relay through forward Pairs, and give the foremost enough Weight and Information to shield the rest.",
  },
};

const lastResisted = ({ events }: State) =>
  events.findLast(({ kind, side }) => kind === "resisted" && side !== RIVAL)?.time ?? 0;
