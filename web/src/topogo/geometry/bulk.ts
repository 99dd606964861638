import { blend, curved } from "./curves";
import { gap, inset, mixed } from "./points";
import type { Geometry, Patch, Spaces, Vec } from "./types";

/** A warped fourth dimension: hyperbolic half-space, in which a point's height is e^(kw) / k. */
export function bulk({ size, k, depth }: Spaces["bulk"]): Geometry {
  const height = ([, , , w = 0]: Vec) => Math.exp(k * w) / k;
  const lift = (point: Vec): Vec => [point[0], point[1], point[2], height(point)];
  const drop = ([x, y, z]: Vec, high: number): Vec => [x, y, z, Math.log(k * high) / k];
  const distance = (a: Vec, b: Vec) =>
    (2 / k) * Math.asinh(gap(lift(a), lift(b)) / (2 * Math.sqrt(height(a) * height(b))));

  function along(a: Vec, b: Vec, share: number): Vec {
    const [ofA, ofB] = blend(Math.sinh, k * distance(a, b), share);
    const [p, q] = [ofA / height(a), ofB / height(b)];
    return drop(mixed(a, p / (p + q), b, q / (p + q)), 1 / (p + q));
  }

  function sphere(centre: Vec, reach: number): Patch[] {
    const middle = height(centre) * Math.cosh(k * reach);
    const radius = height(centre) * Math.sinh(k * reach);
    return [
      (direction) => {
        const at = drop(mixed(centre, 1, direction, radius), middle + radius * (direction[3] ?? 0));
        const [, , , w = 0] = at;
        return { at, margin: Math.min(inset(at, size), w, depth - w) };
      },
    ];
  }

  return { distance, along, path: curved(along), sphere };
}
