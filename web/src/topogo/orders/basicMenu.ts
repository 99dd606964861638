/** The few orders of a game without `orderMenus`, in the form in which the server offers others. */

import type { Menu, Offer, Order, OrderField, Pair } from "../../api/types";
import type { Vec } from "../geometry/types";
import { pairOf, sitePlace } from "../position";
import type { State } from "../types";
import { type Subject, selectedPiece } from "./plan";
import { placeOf } from "./route";

/** A Pair has Weight or has none. */
const weightOf = (value: number): OrderField => ({
  key: "weight",
  value,
  low: 0,
  high: 1,
  whole: true,
});

const offer = (
  verb: string,
  order: Order,
  from: Vec | null = null,
  ...fields: OrderField[]
): Offer => ({
  verb,
  choices: [{ order, from, fields, cost: null }],
});

export function basicMenu(state: State, side: number, subject: Subject): Menu {
  return { time: state.time, offers: offersFor(state, side, subject), refusals: [] };
}

/** A Node is somewhere to settle, and another side's stone or Start is somewhere to raid. */
function offersFor(state: State, side: number, subject: Subject): Offer[] {
  if (subject.kind === "side" || subject.kind === "hint") return [];
  const start = sitePlace(state.ruleset, state.ruleset.nodes.length + side);
  const order: Order = { order: "send", to: placeOf(state, subject) };
  if (subject.kind === "node") return [offer("send", order, start, weightOf(1))];
  if (subject.side !== side) return [offer("raid", order, start, weightOf(0))];
  const pair = pairOf(state, side, selectedPiece(subject)?.number ?? null);
  return pair && !pair.weight ? commands(pair) : [];
}

function commands({ pair, status, standing, travel, route, planned_weight }: Pair): Offer[] {
  const weight = weightOf(route.length > 0 ? planned_weight : 1);
  const verbs = [
    status === "moving" && "stop",
    (status === "moving" || status === "idle") && "weigh",
    standing && "cancel",
  ] as const;
  return [
    offer("send", { order: "send", pair }, travel, weight),
    ...verbs.flatMap((order) => (order ? [offer(order, { order, pair })] : [])),
  ];
}
