/** An order that is being put together. */

import { between, nodeAt, pairOf } from "../moment";
import type { Target, Vec } from "../scene/types";
import type { Order, State } from "../types";

export interface Draft {
  /** The Pair to reroute, or `null` for a new one. */
  pair: number | null;
  /** The waypoints, then the goal. Empty while a Pair is merely selected. */
  points: Vec[];
  weight: boolean;
  /** The point that the board and the coordinate fields move. */
  active: number | null;
}

const NEW_PAIR: Draft = { pair: null, points: [], weight: true, active: null };

export const selecting = (pair: number): Draft => ({ ...NEW_PAIR, pair });

/** Where the draft's Travel stone sets out from. */
export const origin = (state: State, side: number, { pair }: Draft): Vec =>
  pairOf(state, side, pair)?.travel ?? state.ruleset.sides[side]?.start ?? [0, 0, 0];

export function placeOf(state: State, target: Target): Vec | undefined {
  if (target.kind === "node") return state.ruleset.nodes[target.index]?.pos;
  if (target.kind === "start") return state.ruleset.sides[target.side]?.start;
  return target.kind === "stone"
    ? pairOf(state, target.side, target.pair)?.[target.end]
    : undefined;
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
export function withWaypoint(draft: Draft, start: Vec): Draft {
  const { points } = draft;
  const [x, y, z] = between(points.at(-2) ?? start, points.at(-1) ?? start, 0.5);
  const active = points.length - 1;
  const middle: Vec = [Math.round(x), Math.round(y), Math.round(z)];
  return { ...draft, points: points.toSpliced(active, 0, middle), active };
}

export const withPoint = (draft: Draft, index: number, pos: Vec): Draft => ({
  ...draft,
  points: draft.points.with(index, pos),
});

export function orderOf(state: State, { pair, points, weight }: Draft): Order | undefined {
  const via = points.map((pos) => nodeAt(state.ruleset, pos)?.name ?? pos);
  const to = via.pop();
  if (to === undefined) return undefined;
  return { order: "send", to, via, weight: weight ? 1 : 0, pair: pair ?? undefined };
}
