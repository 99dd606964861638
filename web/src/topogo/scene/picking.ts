import { Box3, MathUtils, Plane, Raycaster, Vector2, Vector3 } from "three";
import { apart, type Lens, type Pixel, type Seen } from "./lens";
import type { Target, Vec } from "./types";
import { eachAxis, tidy } from "./vectors";

/** Something that can be picked, as it was last drawn. */
export interface Spot {
  target: Target;
  pos: Vec;
  seen: Seen;
  /** In pixels. */
  radius: number;
  /** Its tooltip. */
  text: () => string;
}

export function keyOf(target: Target): string {
  if (target.kind === "node") return `node ${target.index}`;
  if (target.kind === "start") return `start ${target.side}`;
  return `${target.end} ${target.side} ${target.pair}`;
}

/** Of the spots within `slack` pixels of the pointer, the one whose centre is nearest. */
export function spotAt(spots: readonly Spot[], at: Pixel, slack: number): Spot | undefined {
  const within = (reach: number) =>
    spots.filter(({ seen, radius }) => seen.scale > 0 && apart(seen, at) <= radius + reach);
  const hit = within(0);
  const miss = ({ seen }: Spot) => Math.round(apart(seen, at));
  return (hit.length ? hit : within(slack)).sort(
    (a, b) => miss(a) - miss(b) || a.seen.depth - b.seen.depth,
  )[0];
}

/**
 * The point under the pointer on the plane through `anchor` that faces the camera. If that is
 * outside the box, the nearest point inside: still under the pointer, where there is such a one.
 */
export function pointAt(lens: Lens, size: Vec, at: Pixel, anchor: Vec): Vec {
  const caster = new Raycaster();
  const pointer = new Vector2((at.x / lens.width) * 2 - 1, 1 - (at.y / lens.height) * 2);
  caster.setFromCamera(pointer, lens.camera);
  const { ray } = caster;
  const point = new Vector3(...anchor);
  const facing = lens.camera.getWorldDirection(new Vector3());
  ray.intersectPlane(new Plane().setFromNormalAndCoplanarPoint(facing, point), point);
  const box = new Box3(new Vector3(), new Vector3(...size));
  if (!box.containsPoint(point)) {
    ray.origin.copy(point);
    if (!ray.intersectBox(box, point)) {
      ray.direction.negate();
      ray.intersectBox(box, point);
    }
  }
  // Round numbers are easier to read and to type again, and no finer than a pixel is needed.
  const step = 10 ** Math.floor(Math.log10(Math.max(...size) / 200));
  const round = (value: number) => tidy(Math.round(value / step) * step);
  return eachAxis((axis) => MathUtils.clamp(round(point.getComponent(axis)), 0, size[axis]));
}
