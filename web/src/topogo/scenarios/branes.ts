import { hasLost, linking, linkTo, orderFor, willCapture, wouldCapture } from "./conditions";
import { rulesetOf, sidesAt } from "./ruleset";
import type { Scenario } from "./types";

export const BRANES: Scenario = {
  promise: "Take a short cut through the fourth dimension.",
  ruleset: rulesetOf(6, {
    space: { kind: "bulk", size: [300, 200, 120], k: 0.02, branes: [0, 50] },
    sides: sidesAt([
      [20, 40, 60, 0],
      [280, 170, 60, 0],
    ]),
    nodes: [
      { name: "A", pos: [20, 190, 60, 0], value: 1 },
      { name: "B", pos: [100, 30, 60, 50], value: 1 },
      { name: "C", pos: [210, 90, 60, 50], value: 2 },
      { name: "D", pos: [200, 20, 60, 0], value: 0.5 },
    ],
  }),
  rival: linkTo("C"),
  steps: [
    {
      topic: "The bulk",
      title: "Link Node A",
      text: "Nodes lie on branes, at different depths of a fourth dimension in which space shrinks. Node A is 150 away along your brane, but 120 by dipping under it. Choose A, and press Link.",
      ...linking("A", {
        title: "Watch it dip",
        text: "Press Play. The Travel stone leaves the brane, and comes back up at A.",
      }),
    },
    {
      topic: "A deeper brane",
      title: "Link Node B",
      text: "B lies on the deeper brane, where the same step is 2.7 times shorter. Choose it, and press Link.",
      ...linking("B", {
        title: "Down to the second brane",
        text: "Press Play. Whatever is down there is close to everything else that is.",
      }),
    },
    {
      topic: "Near in the deep",
      title: "Broadcast from your Capitol",
      text: "The Rival's Pair at C looks 125 from B, far beyond a Signal's range, which here is 50. Down there it is only 45. Under Forces choose your Capitol, then Broadcast: your Pair at B will relay.",
      at: 0,
      done: (state) => hasLost(state),
      order: orderFor("capitol", { order: "broadcast" }),
      succeeds: wouldCapture,
      wait: {
        title: "Watch it cross the deep brane",
        text: "Press Play. Signals take the short cut too.",
        given: (state) => willCapture(state),
      },
    },
  ],
  ending: {
    title: "Depth is a short cut",
    text: "Deep Nodes are quick to link and hard to keep: rivals' Signals, Fleets and loops are all nearer than they look.",
  },
};
