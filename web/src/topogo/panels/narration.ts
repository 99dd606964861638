/** Pairs, orders, events and endings in plain words. */

import { capital } from "../../shell/words";
import { destroyedBy } from "../moment";
import type { GameEvent, Order, Pair, Place, State } from "../types";
import { apart, exactly, listed, nameOf, pairsName, placeName, whose } from "../words";

export function doing(state: State, { status, route, travel, until, standing }: Pair): string {
  const goal = route.at(-1);
  const bound = goal ? ` for ${placeName(state, goal)}` : "";
  const time = exactly(until ?? 0);
  if (status === "ordered") return `waiting for Resource${goal ? `, bound${bound}` : ""}`;
  if (status === "building") return `being built${bound}, ready at ${time}`;
  if (status === "moving") return `bound${bound}, arrives at ${time}`;
  if (standing) return `waiting for Resource ${goal ? `to leave${bound}` : "to take Weight"}`;
  return `${status === "weighted" ? "weighted" : "idle"} at ${placeName(state, travel)}`;
}

function goalName(state: State, place: Place = 0): string {
  if (typeof place === "object") return placeName(state, place);
  return `Node ${typeof place === "string" ? place : state.ruleset.nodes[place]?.name}`;
}

export function orderText(state: State, { order, pair, to, via, weight, winner }: Order): string {
  if (order === "agree")
    return `Agree on ${winner === undefined ? "nobody" : nameOf(state, winner)}`;
  const subject = `${capital(order)} ${pair ? `Pair ${pair}` : "a Pair"}`;
  if (to === undefined) return order === "cancel" ? `${subject}'s order` : subject;
  const notes = [via?.length && "by a detour", weight === 0 && "without Weight"].filter(Boolean);
  return [`${subject} to ${goalName(state, to)}`, ...notes].join(", ");
}

/** A line for the log; none for the steps that an order's own line already tells. */
export function eventText(state: State, event: GameEvent, planned: boolean): string | undefined {
  const { kind, side = 0, route, amount } = event;
  const name = nameOf(state, side);
  const pair = `Pair ${event.pair}`;
  const goal = route?.at(-1);
  const place = goal && placeName(state, goal);
  if (kind === "collapse") return `${capital(pairsName(state, destroyedBy(event)))} collapsed`;
  if (kind === "ordered" || (kind === "departed" && !planned)) {
    return `${name} sent ${pair} to ${place}`;
  }
  if (kind === "arrived") return `${capital(whose(state, side))} ${pair} reached ${place}`;
  if (kind === "stopped") return `${name} stopped ${pair} at ${place}`;
  if (kind === "cancelled") return `${name} cancelled the order for ${pair}`;
  if (kind === "income") return `${capital(whose(state, side))} income is ${exactly(amount ?? 0)}`;
  if (kind === "resigned") return `${name} resigned`;
  if (kind === "agreed" && amount !== undefined) {
    return `${name} named ${nameOf(state, amount)} as the winner`;
  }
  return undefined;
}

export function endingText(state: State): string {
  const { outcome, position, time, players } = state;
  const gone = players.flatMap((_, side) => (position.playing.includes(side) ? [] : [side]));
  const names = listed(gone.map((side) => nameOf(state, side)));
  if (outcome?.ending === "resignation") return `${names} resigned.`;
  if (outcome?.ending === "timeout") return `${names} ran out of time.`;
  if (outcome?.ending === "agreement") return "All sides agreed on the winner.";
  const cause = {
    all_occupied: "Every Node is occupied",
    no_moves: "No side can ever act again",
    time_limit: `Time reached its limit of ${exactly(time)}`,
  }[outcome?.ending ?? ""];
  const scores = position.playing.map((side) => position.scores[side] ?? 0).sort((a, b) => b - a);
  const [best, second] = apart(scores.slice(0, 2));
  return `${cause}, so the most Resource earned wins: ${best} to ${second}.`;
}
