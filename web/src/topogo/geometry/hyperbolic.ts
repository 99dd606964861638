import { blend, curved } from "./curves";
import { dot, gap, mixed, norm, scaled, unit } from "./points";
import type { Geometry, Patch, Spaces, Vec } from "./types";

/** How far from the centre of the Poincaré ball a point at some Distance from it is drawn. */
export const drawnAt = (radius: number, distance: number): number =>
  2 * radius * Math.tanh(distance / (2 * radius));

/** Hyperbolic space, in a Poincaré ball that is true to scale at its centre. */
export function hyperbolic({ radius, extent }: Spaces["hyperbolic"]): Geometry {
  const rim = 2 * radius;
  const shrink = (point: Vec) => 1 - dot(point, point) / rim ** 2;
  const distance = (a: Vec, b: Vec) =>
    rim * Math.asinh(gap(a, b) / rim / Math.sqrt(shrink(a) * shrink(b)));

  /** The ends are blended on the hyperboloid, where a path is a plane's section. */
  function along(a: Vec, b: Vec, share: number): Vec {
    const [ofA, ofB] = blend(Math.sinh, distance(a, b) / radius, share);
    const [p, q] = [(2 * ofA) / shrink(a), (2 * ofB) / shrink(b)];
    return scaled(mixed(a, p, b, q), 1 / (1 + p - ofA + q - ofB));
  }

  /** It is drawn as a sphere too, but its centre is not in the middle. */
  function sphere(centre: Vec, reach: number): Patch[] {
    const out = distance([0, 0, 0], centre);
    const [near, far] = [drawnAt(radius, out - reach), drawnAt(radius, out + reach)];
    const middle = scaled(unit(centre), (near + far) / 2);
    const edge = drawnAt(radius, extent);
    return [
      (direction) => {
        const at = mixed(middle, 1, direction, (far - near) / 2);
        return { at, margin: edge - norm(at) };
      },
    ];
  }

  return { distance, along, path: curved(along), sphere };
}
