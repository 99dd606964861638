/** A route that is being drawn, and level 1's order that is being put together. */

import { along } from "../geometry";
import { mapped } from "../geometry/points";
import { nodeAt, pairOf, pieceOf } from "../moment";
import type { Space, Target, Vec } from "../scene/types";
import type { Order, State } from "../types";

export interface Route {
  /** The waypoints, then the goal. Empty until there is a goal. */
  points: Vec[];
  /** The point that the board and the coordinate fields move. */
  active: number | null;
}

/** With where it sets out from. */
export type Journey = Route & { origin: Vec };

export interface Draft extends Route {
  /** The Pair to reroute, or `null` for a new one. */
  pair: number | null;
  weight: boolean;
}

const NEW_PAIR: Draft = { pair: null, points: [], weight: true, active: null };

export const selecting = (pair: number): Draft => ({ ...NEW_PAIR, pair });

/** Where the draft's Travel stone sets out from. */
export const origin = (state: State, side: number, { pair }: Draft): Vec =>
  pairOf(state, side, pair)?.travel ?? state.ruleset.sides[side]?.start ?? [0, 0, 0];

export function placeOf(state: State, target: Target): Vec | undefined {
  if (target.kind === "node") return state.ruleset.nodes[target.index]?.pos;
  if (target.kind === "start") return state.ruleset.sides[target.side]?.start;
  if (target.kind === "piece") return pieceOf(state, target.side, target.number)?.pos;
  return pairOf(state, target.side, target.pair)?.[target.end];
}

/** The draft with a new goal. Its waypoints stay, and so does its Pair if that can move. */
export function aimed(state: State, side: number, draft: Draft | null, goal: Vec, weight: boolean) {
  const kept = draft && !pairOf(state, side, draft.pair)?.weight ? draft : NEW_PAIR;
  return { ...kept, points: [...kept.points.slice(0, -1), goal], weight, active: null };
}

/** A Node is somewhere to settle, and another side's stone is somewhere to raid. */
export function picked(state: State, side: number, draft: Draft | null, target: Target) {
  const place = placeOf(state, target);
  if (!place) return draft;
  if (target.kind === "node") return aimed(state, side, draft, place, true);
  if (target.side !== side) return aimed(state, side, draft, place, false);
  return target.kind === "stone" && target.end === "travel" ? selecting(target.pair) : draft;
}

/** A raid, aimed at first at the next side's Starting Point, with its goal ready to be moved. */
export function raiding(state: State, side: number, draft: Draft | null): Draft {
  const { sides } = state.ruleset;
  const goal = sides[(side + 1) % sides.length]?.start ?? [0, 0, 0];
  const raid = aimed(state, side, draft, goal, false);
  return { ...raid, active: raid.points.length - 1 };
}

/** Adds a waypoint halfway along the last leg, ready to be moved. */
export function withWaypoint(space: Space, { points, origin }: Journey): Route {
  const middle = along(space, points.at(-2) ?? origin, points.at(-1) ?? origin, 0.5);
  const active = points.length - 1;
  return { points: points.toSpliced(active, 0, mapped(middle, Math.round)), active };
}

export const withPoint = ({ points, active }: Route, index: number, pos: Vec): Route => ({
  points: points.with(index, pos),
  active,
});

/** A route as an order has it, once there is a goal. */
export function placesOf(state: State, { points }: Route): Pick<Order, "to" | "via"> | undefined {
  const via = points.map((pos) => nodeAt(state.ruleset, pos)?.name ?? pos);
  const to = via.pop();
  return to === undefined ? undefined : { to, via };
}

export function orderOf(state: State, draft: Draft): Order | undefined {
  const places = placesOf(state, draft);
  const { weight, pair } = draft;
  return places && { order: "send", ...places, weight: weight ? 1 : 0, pair: pair ?? undefined };
}
