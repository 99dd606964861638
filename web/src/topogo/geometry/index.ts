/** Distances, shortest paths and spheres, for drawing. A user's own space is drawn as flat. */

import { bulk } from "./bulk";
import { flat } from "./flat";
import { hyperbolic } from "./hyperbolic";
import { sphere } from "./sphere";
import { torus } from "./torus";
import type { Geometry, Space, Spaces, Vec } from "./types";

const KINDS: { [K in keyof Spaces]: (space: Spaces[K]) => Geometry } = {
  flat: ({ size }) => flat(size),
  torus,
  sphere,
  hyperbolic,
  bulk,
};

export const isKind = <K extends keyof Spaces>(
  space: Space,
  kind: K,
): space is { kind: K } & Spaces[K] => space.kind === kind;

export function geometryOf(space: Space): Geometry {
  const known = Object.hasOwn(KINDS, space.kind);
  return known ? KINDS[space.kind as keyof Spaces](space as never) : flat();
}

export const distance = (space: Space, a: Vec, b: Vec): number => geometryOf(space).distance(a, b);

/** The point at a share, from 0 to 1, of the shortest path's length. */
export const along = (space: Space, a: Vec, b: Vec, share: number): Vec =>
  share <= 0 ? a : share >= 1 ? b : geometryOf(space).along(a, b, share);
