import { Box3, Plane, Raycaster, Sphere, Vector2, Vector3 } from "three";
import type { Chart } from "./chart";
import { apart, type Lens, type Pixel, type Seen } from "./lens";
import type { Target, Vec } from "./types";

/** Something that can be picked, as it was last drawn. */
export interface Spot {
  target: Target;
  pos: Vec;
  seen: Seen;
  /** In pixels. */
  radius: number;
  /** The key of the spot that it stands beside, at a place that they share. */
  hub?: string;
  /** Its tooltip. */
  text: () => string;
}

export function keyOf(target: Target): string {
  if (target.kind === "node") return `node ${target.index}`;
  if (target.kind === "start") return `start ${target.side}`;
  if (target.kind === "piece") return `piece ${target.side} ${target.number}`;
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
 * off the board, the nearest point inside: still under the pointer, where there is such a one.
 */
export function pointAt(lens: Lens, chart: Chart, at: Pixel, anchor: Vec): Vec {
  const caster = new Raycaster();
  const pointer = new Vector2((at.x / lens.width) * 2 - 1, 1 - (at.y / lens.height) * 2);
  caster.setFromCamera(pointer, lens.camera);
  const { ray } = caster;
  const point = new Vector3(...chart.place(anchor));
  const facing = lens.camera.getWorldDirection(new Vector3());
  ray.intersectPlane(new Plane().setFromNormalAndCoplanarPoint(facing, point), point);
  const box = new Box3(new Vector3(), new Vector3(...chart.size));
  const ball = chart.shape === "ball" && new Sphere(box.getCenter(new Vector3()), box.max.x / 2);
  const enter = () => (ball ? ray.intersectSphere(ball, point) : ray.intersectBox(box, point));
  if (!(ball || box).containsPoint(point)) {
    ray.origin.copy(point);
    if (!enter()) {
      ray.direction.negate();
      enter();
    }
  }
  return chart.point(point.toArray(), anchor);
}
