import type { Preview } from "../../api/types";
import { accountsAt } from "../timeline";
import type { State } from "../types";
import { LEARNER, positionOf, RIVAL, routesTo } from "./conditions";
import type { Scenario, Step } from "./types";

/** Small and rich, so that each lesson takes seconds. */
const RULESET = {
  name: "guided first game",
  extend: "standard1",
  level: 1,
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

const hasSent = (state: State, node: string) => routesTo(state, node).length > 0;
const hasCollapse = ({ events }: State) => events.some(({ kind }) => kind === "collapse");
const holdsNode = (state: State, side: number) =>
  Boolean(accountsAt(state, state.time)[side]?.nodes.length);
const isRaid = ({ gains: [own = 0, rival = 0] }: Preview) => rival < 0 && own >= 0;

const sending = (node: string): Pick<Step, "at" | "order" | "objection"> => ({
  at: node,
  order: () => ({ order: "send", to: node }),
  objection: ({ to, pair, via, weight }) =>
    (to !== node || pair !== undefined || Boolean(via?.length) || weight === 0) &&
    `For now, send straight to Node ${node}, with Weight.`,
});

export const PAIRS: Scenario = {
  promise: "Learn level 1 in two minutes.",
  invitation: "New to TopoGo? Play the guided game",
  learntKey: "topogo.learnt",
  ruleset: RULESET,
  rival: (state) => {
    const isDue = hasSent(state, "C") && !state.events.some(({ side }) => side === RIVAL);
    return isDue && state.held.length === 0 ? [{ order: "send", to: "D" }] : [];
  },
  steps: [
    {
      topic: "Earning",
      title: "Send a Pair to Node A",
      text: "Nodes yield Resource, and whoever earns most wins. You reach them with Pairs: one stone stays at your Start, the other travels. Choose Node A, on the board or in the list, and press Send.",
      ...sending("A"),
      done: (state) => holdsNode(state, LEARNER) || hasSent(state, "C"),
      wait: {
        title: "Let Time run",
        text: "Nothing moves until you press Play. Your Pair is built, travels, and takes Weight at the Node. Watch your income rise when it does.",
        given: (state) => hasSent(state, "A"),
      },
    },
    {
      topic: "The 39° limit",
      title: "Now look at Node B",
      text: "Node A pays you for every unit of Time, and spending never lowers your score. Node B is worth twice as much. Choose it, and see what would happen.",
      at: "B",
      look: true,
      done: (state) => hasSent(state, "C"),
      objection: () => "For now, choose Node B.",
    },
    {
      topic: "The 39° limit",
      title: "Too close: send to Node C",
      text: "Pairs collapse when a third of their lengths (Red) is more than the gaps between them (Black). So two equal Pairs must point about 39° apart, and B is only 27° from A. Green Nodes with a ring are safe: send to C.",
      ...sending("C"),
      done: (state) => holdsNode(state, RIVAL),
      wait: {
        title: "Watch the Rival",
        text: "Sides give orders at the same time, and see each other's once Time runs. Press Play. You can drag the board to look around.",
        given: (state) => hasSent(state, "C"),
      },
    },
    {
      topic: "The raid",
      title: "Raid the Rival's Start",
      text: "The Rival took rich Node D, but its Pair now reaches close to you. Send one the opposite way and both collapse. Choose the Rival's Start on the board, or press Raid, and send it without Weight.",
      at: RIVAL,
      done: hasCollapse,
      order: (state) => ({ order: "send", to: positionOf(state, RIVAL), weight: 0 }),
      succeeds: isRaid,
      objection: (_, preview) =>
        preview !== undefined && !isRaid(preview) && "For now, raid: aim at the Rival's Start.",
      wait: {
        title: "Let the raid land",
        text: "Your raider earns nothing, so you lose only its price. The Rival's Pair has Weight and can't step aside. Press Play.",
        given: ({ forecast }) => forecast.length > 0,
      },
    },
  ],
  ending: {
    title: "That is the whole game",
    text: "Spread out, keep your Pairs apart, and raid what reaches too far. Bots raid too: Time stops and warns you when one is coming. You now earn faster than the Rival: play on as you like.",
  },
};
