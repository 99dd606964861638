/** An order in plain words. */

import type { Order, Relaying } from "../../api/types";
import { capital } from "../../shell/text";
import { featuresOf } from "../features";
import type { Place, State } from "../types";
import { nameInSentence, nodeName, numberName, ownedName, placeName, siteName } from "./names";
import { exactly } from "./numbers";

export const RELAYS: Record<Relaying, string> = {
  nobody: "no Signals",
  own: "only own Signals",
  allies: "own and allied Signals",
  all: "every side's Signals",
};

function goalName(state: State, place: Place): string {
  if (typeof place === "object") return placeName(state, place);
  return typeof place === "string" ? nodeName(state.ruleset, place) : siteName(state, place);
}

export function orderText(state: State, side: number, order: Order): string {
  const { pair, to, at, via, weight, amount, count = 1, on = true, owner = side } = order;
  const own = (number = 0) => numberName(state, side, number);
  const theirs = (number = 0) => (owner === side ? own(number) : ownedName(state, [owner, number]));
  const piece = own(order.piece);
  const stone = `Pair ${pair}${order.end === "home" ? "'s Home" : ""}`;
  const source = `${piece}${order.end === "home" ? "'s Home" : ""}`;
  const where = (word: string) => (at === undefined ? "" : ` ${word} ${goalName(state, at)}`);
  const goal = to === undefined ? "" : ` to ${goalName(state, to)}`;
  const bound = `${goal}${via?.length ? ", by a detour" : ""}`;
  const ally = nameInSentence(state, order.ally ?? side);
  const sum = amount === undefined ? "everything" : exactly(amount);
  const weightText = `Weight ${exactly(weight ?? 1)}`;
  const light = weight === 0 && goal ? ", without Weight" : "";
  const texts: Record<Order["order"], string> = {
    send: `send ${pair ? stone : "a Pair"}${where("from")}${bound}${light}`,
    cancel: `cancel ${stone}'s order`,
    stop: `stop ${stone}`,
    weigh: featuresOf(state.ruleset).heavyStones
      ? `add ${weightText} to ${stone}`
      : `weigh ${stone}`,
    agree: `agree on ${order.winner === undefined ? "nobody" : nameInSentence(state, order.winner)}`,
    resign: "resign",
    move: `move ${stone}${bound}`,
    build: `build ${count === 1 ? "a Pair" : `${count} Pairs`}${where("at")}`,
    build_forge: `build a Forge${where("at")}`,
    build_fleet: `build a Fleet of ${weightText}${where("at")}`,
    reinforce: `raise ${piece} to ${weightText}`,
    fly: `fly ${piece}${bound}`,
    halt: `halt ${piece}`,
    split: `split a Fleet of ${weightText} off ${piece}`,
    combine: `make ${piece} part of ${theirs(order.into)}`,
    cross: `take ${piece} through ${theirs(pair)}`,
    load: `load ${order.shipment ? own(order.shipment) : sum} aboard ${piece}`,
    unload: `unload ${sum} from ${piece}`,
    ship: `ship ${sum}${where("from")}${bound}${order.ally === undefined ? "" : `, for ${ally}`}`,
    keep: on ? `keep the yield${where("at")}` : `remit the yield${where("of")}`,
    move_capitol: `move the Capitol${goal}`,
    ally: `ally with ${ally}`,
    break_alliance: `have no Alliance with ${ally}`,
    inform: `raise ${piece} to Information ${order.information}`,
    broadcast: `broadcast from ${source}`,
    narrowcast: `narrowcast at ${theirs(order.target)} from ${source}`,
    relay: `relay ${RELAYS[order.allow ?? "allies"]}`,
    counter: on ? "send counter-Signals" : "send no counter-Signals",
  };
  return capital(texts[order.order]);
}

/** Orders that are given together. */
export function ordersText(state: State, side: number, orders: Order[]): string {
  const texts = orders.map((order) => orderText(state, side, order));
  return capital(texts.map((text) => text.charAt(0).toLowerCase() + text.slice(1)).join(", then "));
}
