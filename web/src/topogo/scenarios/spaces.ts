import { isAt, linking, linkTo, routesTo } from "./conditions";
import { rulesetOf, sidesAt } from "./ruleset";
import type { Scenario } from "./types";

export const SPACES: Scenario = {
  promise: "Leave by one face of a torus, and skirt a gravity well.",
  ruleset: rulesetOf(3, {
    space: { kind: "torus", size: [300, 160, 120] },
    sides: sidesAt([
      [40, 80, 60],
      [235, 25, 30],
    ]),
    nodes: [
      { name: "A", pos: [270, 90, 70], value: 1 },
      { name: "B", pos: [170, 80, 60], value: 2 },
      { name: "C", pos: [105, 80, 100], value: 0.5 },
      { name: "D", pos: [215, 20, 60], value: 0.5 },
    ],
    wells: [{ pos: [105, 80, 56], radius: 48, depth: 1 }],
  }),
  rival: linkTo("D"),
  steps: [
    {
      topic: "The torus",
      title: "Link Node A",
      text: "This space has no edge: each face is joined to the opposite one. Node A looks 230 away, but is only 71. Choose it, see its path, and press Link.",
      ...linking("A", {
        title: "Out by one face, in by the other",
        text: "Press Play, and watch the Travel stone. Red and Black Edges wrap round too, so rivals can come from behind.",
      }),
    },
    {
      topic: "Gravity wells",
      title: "Send to Node B, by way of C",
      text: "A gravity well lies before Node B, and travel in it is slower and dearer. Link finds a way round, but try your own. Choose B, then Send, and note the arrival. Then press Edit route and Waypoint, choose Node C for it, and send.",
      ...linking("B", {
        title: "Round is quicker than through",
        text: "Press Play. By way of C is 23 longer than straight through the well, yet takes 18 less Time.",
      }),
      order: () => ({ order: "send", to: "B", via: ["C"] }),
      missed: (state) => {
        const routes = routesTo(state, "B");
        const isDetour = routes.some((route) => route.length === 2 && isAt(state, route[0], "C"));
        return routes.length > 0 && !isDetour && "Your Pair was not sent by way of Node C.";
      },
    },
  ],
  ending: {
    title: "Trust the path, not the look",
    text: "On the sphere and in the hyperbolic ball, shortest paths curve instead. In every space, choosing a Node draws the true one.",
  },
};
