import { Vector3 } from "three";
import { RANK } from "../draw/labels";
import { apart, heading, type Pixel } from "../lens";
import type { Vec } from "../types";
import { AXES, type Axis, centreOf, corners, moved } from "../vectors";
import { ticks } from "./box";
import type { Frame, Layer } from "./frame";

/** The middle of the edge along an axis that is lowest on the screen, or else furthest left. */
function outerEdge({ picture: { size }, lens }: Frame, axis: Axis): { at: Vec; out: Pixel } {
  const see = (point: Vec) => lens.see(point);
  const centre = centreOf(size);
  const { x, y } = heading(see(moved(centre, axis, 0)), see(moved(centre, axis, size[axis])));
  const upright = Math.abs(y) > 0.95;
  const sign = Math.sign(upright ? y : x);
  const out = { x: -y * sign, y: x * sign };
  const reach = (point: Vec) => see(point).x * out.x + see(point).y * out.y;
  const edges = corners(size).map((corner) => moved(corner, axis, centre[axis]));
  return { at: edges.reduce((best, edge) => (reach(edge) > reach(best) ? edge : best)), out };
}

/** The name and some coordinates of each axis that is not seen end on. */
export const axes: Layer = (frame) => {
  const { picture, kit, lens } = frame;
  const sight = lens.camera.getWorldDirection(new Vector3());
  for (const axis of AXES.filter((each) => Math.abs(sight.getComponent(each)) < 0.95)) {
    const { at, out } = outerEdge(frame, axis);
    const name = "xyz".charAt(axis);
    const shift = { x: Math.round(out.x * 16), y: Math.round(out.y * 11) };
    const label = { kind: "axis", gap: 0, shift };
    const marks = ticks(picture.size, axis);
    const seen = (tick = 0) => lens.see(moved(at, axis, tick));
    // The name goes between two numbers, near the middle.
    const middle = Math.floor((marks.length - 1) / 2);
    const named = ((marks[middle] ?? 0) + (marks[middle + 1] ?? picture.size[axis])) / 2;
    const title = { id: name, text: name, look: "axis name", rank: RANK.axis + 0.5 };
    kit.labels.add({ ...label, ...title, at: moved(at, axis, named) });
    const sparse = apart(seen(marks[0]), seen(marks[1])) < 40;
    for (const tick of new Set([picture.size[axis], ...(sparse ? [0] : marks)])) {
      const text = { id: name + tick, text: String(tick), look: "axis", rank: RANK.axis };
      kit.labels.add({ ...label, ...text, at: moved(at, axis, tick) });
    }
  }
};
