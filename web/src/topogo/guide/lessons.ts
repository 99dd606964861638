/** Level 1's guide. Its step follows from the game itself, so a reload or an undo loses nothing. */

import { accountsAt, nodeAt } from "../moment";
import type { Vec } from "../scene/types";
import type { Order, Preview, State } from "../types";
import { scenarioOf } from "./scenarios";
import { LEARNER, RIVAL } from "./scenarios/facts";

export { LEARNER, RIVAL };

export interface Lesson {
  /** Which of the topics it belongs to. */
  topic: number;
  title: string;
  text: string;
  /** What the learner is to do: give an order, look at one, or run Time. */
  task: "send" | "look" | "wait";
  /** The Node in question; without one, a `send` is the raid. */
  node?: string;
  /** From level 2, where the topics are the scenario's own and no order is held back. */
  topics?: string[];
  spot?: Vec;
  /** Shown instead of the text, after a near miss. */
  advice?: string;
  last?: boolean;
  sequel?: { label: string; begin: () => Promise<unknown> };
}

export const TOPICS = ["Sending", "Earning", "The 39° limit", "The raid"];

const SEND: Lesson = {
  topic: 0,
  title: "Send a Pair to Node A",
  text: "Nodes yield Resource, and whoever earns most wins. You reach them with Pairs: one stone stays at your Start, the other travels. Choose Node A, on the board or in the list, and press Send.",
  task: "send",
  node: "A",
};
const EARN: Lesson = {
  topic: 1,
  title: "Let Time run",
  text: "Nothing moves until you press Play. Your Pair is built, travels, and takes Weight at the Node. Watch your income rise when it does.",
  task: "wait",
};
const LOOK: Lesson = {
  topic: 2,
  title: "Now look at Node B",
  text: "Node A pays you for every unit of Time, and spending never lowers your score. Node B is worth twice as much. Choose it, and see what would happen.",
  task: "look",
  node: "B",
};
const AVOID: Lesson = {
  topic: 2,
  title: "Too close: send to Node C",
  text: "Pairs collapse when a third of their lengths (Red) is more than the gaps between them (Black). So two equal Pairs must point about 39° apart, and B is only 27° from A. Green Nodes with a ring are safe: send to C.",
  task: "send",
  node: "C",
};
const WATCH: Lesson = {
  topic: 3,
  title: "Watch the Rival",
  text: "Sides give orders at the same time, and see each other's once Time runs. Press Play. You can drag the board to look around.",
  task: "wait",
};
const RAID: Lesson = {
  topic: 3,
  title: "Raid the Rival's Start",
  text: "The Rival took rich Node D, but its Pair now reaches close to you. Send one the opposite way and both collapse. Choose the Rival's Start on the board, or press Raid, and send it without Weight.",
  task: "send",
};
const STRIKE: Lesson = {
  topic: 3,
  title: "Let the raid land",
  text: "Your raider earns nothing, so you lose only its price. The Rival's Pair has Weight and can't step aside. Press Play.",
  task: "wait",
};
const FINISH: Lesson = {
  topic: 3,
  title: "That is the whole game",
  text: "Spread out, keep your Pairs apart, and raid what reaches too far. Bots raid too: Time stops and warns you when one is coming. You now earn faster than the Rival, so play on to the time limit.",
  task: "wait",
};

const sentTo = (state: State, name: string): boolean =>
  state.events.some(({ kind, side, route }) => {
    const goal = kind === "ordered" && side === LEARNER && route?.at(-1);
    return goal && nodeAt(state.ruleset, goal)?.name === name;
  });

/** `looked` says that the learner has seen why Node B is unsafe. */
export function lessonFor(state: State, looked: boolean): Lesson {
  const [own, rival] = accountsAt(state, state.time);
  if (state.events.some(({ kind }) => kind === "collapse")) return FINISH;
  if (state.forecast.length > 0) return STRIKE;
  if (rival?.nodes.length) return RAID;
  if (sentTo(state, "C")) return WATCH;
  if (own?.nodes.length) return looked ? AVOID : LOOK;
  return sentTo(state, "A") ? EARN : SEND;
}

export function spotlight({ ruleset }: State, { task, node, topics, spot }: Lesson): Vec | null {
  if (topics) return spot ?? null;
  const place = ruleset.nodes.find(({ name }) => name === node)?.pos;
  return place ?? (task === "send" ? (ruleset.sides[RIVAL]?.start ?? null) : null);
}

/** Why the guide holds an order back, if it does. Any raid that works will do. */
export function objection(lesson: Lesson, order: Order, preview?: Preview): string | undefined {
  const { task, node, topics } = lesson;
  if (topics) return undefined;
  if (task === "wait") return "The guide needs no order now: press Play.";
  if (task === "look") return `For now, choose Node ${node}.`;
  if (order.order !== "send" || order.pair) return "For now, send a new Pair.";
  if (node) {
    const plain = order.to === node && !order.via?.length && order.weight !== 0;
    return plain ? undefined : `For now, send straight to Node ${node}, with Weight.`;
  }
  const [own = 0, rival = 0] = preview?.gains ?? [];
  const works = !preview || (rival < 0 && own >= 0);
  return works ? undefined : "For now, raid: aim at the Rival's Start.";
}

export function rivalOrders(state: State): Order[] {
  const scenario = scenarioOf(state.ruleset);
  if (scenario) return scenario.rival(state);
  const begun = state.events.some(({ side }) => side === RIVAL);
  return !begun && sentTo(state, "C") && !state.held.length ? [{ order: "send", to: "D" }] : [];
}
