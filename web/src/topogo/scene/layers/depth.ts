import type { Color } from "three";
import { ORDER } from "../draw/kit";
import type { Vec } from "../types";
import { moved, onFloor } from "../vectors";
import { farWalls } from "./box";
import { dimmed, type Frame } from "./frame";

const FAINT = { width: 1, order: ORDER.shadow };
const SHADOW = { width: 2, order: ORDER.shadow };
const STRONG = { width: 1.5, dash: [3, 3] } as const;
/** With more pieces than this, faint drop lines would be a thicket. */
const THICKET = 120;

/** Ties a piece to the floor by a shadow and a drop line, which are strong if given a colour. */
export function ground(frame: Frame, at: Vec, radius: number, strong?: Color): void {
  const { kit, lens, palette, picture } = frame;
  const foot = onFloor(at);
  const { depth, scale } = lens.see(foot);
  const shade = strong?.clone().lerp(palette.floor, 0.35) ?? palette.shadow;
  kit.shadows.add(foot, radius * scale * lens.pixel(depth), shade);
  if (strong) kit.strokes(STRONG).add([at, foot], () => strong);
  else if (!dimmed(frame, false) && picture.nodes.length + picture.pairs.length <= THICKET) {
    kit.strokes(FAINT).add([at, foot], (end) => (end === at ? palette.shadow : palette.grid));
  }
}

export function castShadow({ kit, palette }: Frame, path: readonly Vec[], colour: Color): void {
  const shade = palette.floor.clone().lerp(colour, 0.2);
  kit.strokes(SHADOW).add(path.map(onFloor), () => shade);
}

/** Ties a point to the floor and the far walls, so that all three coordinates can be read. */
export function locate(frame: Frame, at: Vec, colour: Color): void {
  ground(frame, at, 5, colour);
  const walls = farWalls(frame);
  const faint = colour.clone().lerp(frame.palette.wall, 0.6);
  for (const axis of [0, 1] as const) {
    const foot = moved(at, axis, walls[axis]);
    frame.kit.strokes(FAINT).add([at, foot, onFloor(foot), onFloor(at)], () => faint);
  }
}
