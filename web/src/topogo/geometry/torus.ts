import { inset, mapped, mixed, norm, scaled } from "./points";
import type { Geometry, Patch, Spaces, Vec } from "./types";

const AXES = [0, 1, 2] as const;

/** A box whose opposite faces are the same. */
export function torus({ size }: Spaces["torus"]): Geometry {
  const laps = (point: Vec, round: (x: number) => number) =>
    mapped(size, (length, axis) => length * round((point[axis] ?? 0) / length));
  const wrapped = (point: Vec, round: (x: number) => number) =>
    mixed(point, 1, laps(point, round), -1);
  const step = (a: Vec, b: Vec) => wrapped(mixed(b, 1, a, -1), Math.round);

  function path(a: Vec, b: Vec): Vec[][] {
    const way = step(a, b);
    const at = (share: number) => mixed(a, 1, way, share);
    const cuts = AXES.map((axis) => ((way[axis] > 0 ? size[axis] : 0) - a[axis]) / way[axis])
      .filter((share) => share > 1e-9 && share < 1 - 1e-9)
      .sort((p, q) => p - q);
    const shares = [0, ...new Set(cuts), 1];
    return shares.slice(1).map((end, n) => {
      const start = shares[n] ?? 0;
      // A stretch that lies in a far face stays there.
      const shift = laps(at((start + end) / 2), (x) => (x === 1 ? 0 : Math.floor(x)));
      return [start, end].map((share) => mixed(at(share), 1, shift, -1));
    });
  }

  /** The sphere about each copy of the centre, as far as that copy is the nearest. */
  function sphere(centre: Vec, radius: number): Patch[] {
    const half = scaled(size, 0.5);
    const [xs = [], ys = [], zs = []] = AXES.map((axis) =>
      [-1, 0, 1]
        .map((lap) => centre[axis] + lap * size[axis])
        .filter((x) => Math.abs(x - half[axis]) < half[axis] + Math.min(radius, half[axis])),
    );
    const copies = xs.flatMap((x) => ys.flatMap((y) => zs.map((z): Vec => [x, y, z])));
    return copies.map((copy) => (direction) => {
      const at = mixed(copy, 1, direction, radius);
      const nearest = inset(mixed(half, 1, direction, radius), size);
      return { at, margin: Math.min(inset(at, size), nearest) };
    });
  }

  return {
    distance: (a, b) => norm(step(a, b)),
    along: (a, b, share) => wrapped(mixed(a, 1, step(a, b), share), Math.floor),
    path,
    sphere,
  };
}
