import { blend, curved } from "./curves";
import { dot, gap, mixed, norm, scaled, unit } from "./points";
import type { Geometry, Patch, Spaces, Vec } from "./types";

/** Within this angle of the antipode, a step across it is a leap from rim to rim. */
const RIM = 0.12;

/** The 3-sphere, in a ball: a point is as far from the centre as it is from the pole. */
export function sphere({ radius }: Spaces["sphere"]): Geometry {
  /** A point as a unit vector in four dimensions, with the pole at w = 1. */
  function lift(point: Vec): Vec {
    const angle = norm(point) / radius;
    const [x, y, z] = scaled(unit(point), Math.sin(angle));
    return [x, y, z, Math.cos(angle)];
  }

  const drop = ([x, y, z, w = 0]: Vec): Vec =>
    scaled(unit([x, y, z]), radius * Math.atan2(norm([x, y, z]), w));

  const arc = (p: Vec, q: Vec) => 2 * Math.atan2(gap(p, q), norm(mixed(p, 1, q, 1)));

  function along(a: Vec, b: Vec, share: number): Vec {
    const [p, q] = [lift(a), lift(b)];
    const [ofP, ofQ] = blend(Math.sin, arc(p, q), share);
    return drop(mixed(p, ofP, q, ofQ));
  }

  function about(centre: Vec, reach: number): Patch[] {
    const [from, out, tilt] = [lift(centre), unit(centre), norm(centre) / radius];
    const angle = reach / radius;
    const patch: Patch = (direction) => {
      const outward = dot(direction, out);
      const [x, y, z] = mixed(direction, 1, out, outward * (Math.cos(tilt) - 1));
      const heading: Vec = [x, y, z, -outward * Math.sin(tilt)];
      const at = drop(mixed(from, Math.cos(angle), heading, Math.sin(angle)));
      return { at, margin: (Math.PI - RIM) * radius - norm(at) };
    };
    return angle < Math.PI ? [patch] : [];
  }

  /** A path right through the far pole leaves by the rim, and comes back opposite. */
  function path(a: Vec, b: Vec): Vec[][] {
    const points = curved(along)(a, b).flat();
    const isRim = (point: Vec) => norm(point) > (Math.PI - RIM) * radius;
    const lines: Vec[][] = [[]];
    points.forEach((point, n) => {
      const last = points[n - 1] ?? point;
      if (isRim(last) && isRim(point) && gap(last, point) > radius) lines.push([]);
      lines.at(-1)?.push(point);
    });
    return lines.filter((line) => line.length > 1);
  }

  const distance = (a: Vec, b: Vec) => radius * arc(lift(a), lift(b));
  return { distance, along, path, sphere: about };
}
