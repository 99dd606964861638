/** A route that is being drawn. */

import type { Order } from "../../api/types";
import { along } from "../geometry";
import { mapped } from "../geometry/points";
import type { Space, Vec } from "../geometry/types";
import { nodeAt, pairOf, pieceOf, sitePlace, type Target } from "../position";
import type { State } from "../types";

export interface Route {
  /** The waypoints, then the goal. Empty until there is a goal. */
  points: Vec[];
  /** The point that the board and the coordinate fields move. */
  active: number | null;
}

/** With where it sets out from. */
export type AnchoredRoute = Route & { origin: Vec };

export function placeOf(state: State, target: Target): Vec | undefined {
  if (target.kind === "node") return state.ruleset.nodes[target.index]?.pos;
  if (target.kind === "start") return state.ruleset.sides[target.side]?.start;
  if (target.kind === "piece") return pieceOf(state, target.side, target.number)?.pos;
  return pairOf(state, target.side, target.pair)?.[target.end];
}

/** Adds a waypoint halfway along the last leg, ready to be moved. */
export function withWaypoint(space: Space, { points, origin }: AnchoredRoute): Route {
  const middle = along(space, points.at(-2) ?? origin, points.at(-1) ?? origin, 0.5);
  const active = points.length - 1;
  return { points: points.toSpliced(active, 0, mapped(middle, Math.round)), active };
}

export const withPoint = ({ points, active }: Route, index: number, pos: Vec): Route => ({
  points: points.with(index, pos),
  active,
});

/** An order's waypoints and its goal. */
export function pointsOf({ ruleset }: State, { to, via = [] }: Order): Vec[] {
  return (to === undefined ? [] : [...via, to]).map((place) => {
    if (typeof place === "object") return place;
    const index = ruleset.nodes.findIndex(({ name }) => name === place);
    return sitePlace(ruleset, typeof place === "number" ? place : index);
  });
}

/** A route as an order has it, once there is a goal. */
export function placesOf(state: State, { points }: Route): Pick<Order, "to" | "via"> | undefined {
  const via = points.map((pos) => nodeAt(state.ruleset, pos)?.name ?? pos);
  const to = via.pop();
  return to === undefined ? undefined : { to, via };
}
