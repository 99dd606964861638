import type { Color } from "three";
import { ORDER } from "../draw/kit";
import { centreOf, moved, onFloor, type Xyz } from "../vectors";
import { farWalls } from "./box";
import { cramped, dimmed, type Frame } from "./frame";
import { stroke, type Trace } from "./paths";

const FAINT = { width: 1, order: ORDER.shadow };
const SHADOW = { width: 2, order: ORDER.shadow };
const STRONG = { width: 1.5, dash: [3, 3] } as const;
/** With more pieces than this, faint drop lines would be a thicket. */
const THICKET = 120;
/** The same for Nodes alone, from level 2. */
const GROVE = 40;

function isThicket(frame: Frame): boolean {
  const { nodes, pairs, pieces } = frame.picture;
  if (pieces?.length && (cramped(frame) || nodes.length > GROVE)) return true;
  return nodes.length + pairs.length > THICKET;
}

/** Ties a piece to the floor by a shadow and a drop line, which are strong if given a colour. */
export function ground(frame: Frame, at: Xyz, radius: number, strong?: Color): void {
  const { kit, lens, palette } = frame;
  const foot = frame.chart.foot(at);
  const { depth, scale } = lens.see(foot);
  const shade = strong?.clone().lerp(palette.floor, 0.35) ?? palette.shadow;
  kit.shadows.add(foot, radius * scale * lens.pixel(depth), shade);
  if (strong) kit.strokes(STRONG).add([at, foot], () => strong);
  else if (!dimmed(frame, false) && !isThicket(frame)) {
    kit.strokes(FAINT).add([at, foot], (end) => (end === at ? palette.shadow : palette.grid));
  }
}

export function castShadow(frame: Frame, lines: Trace, colour: Color): void {
  const { chart, palette } = frame;
  if (chart.shape === "branes") return;
  const shade = palette.floor.clone().lerp(colour, 0.2);
  const shadows = lines.map((line) => line.map(chart.foot));
  stroke(frame, SHADOW, shadows, () => shade);
}

/** Ties a point to the floor and the far walls or the centre, so that its place can be read. */
export function locate(frame: Frame, at: Xyz, colour: Color): void {
  ground(frame, at, 5, colour);
  const { chart, kit } = frame;
  const faint = colour.clone().lerp(frame.palette.wall, 0.6);
  if (chart.shape === "ball") {
    kit.strokes(FAINT).add([at, centreOf(chart.size), chart.foot(at)], () => faint);
    return;
  }
  const walls = farWalls(frame);
  for (const axis of [0, 1] as const) {
    const foot = moved(at, axis, walls[axis]);
    kit.strokes(FAINT).add([at, foot, onFloor(foot), onFloor(at)], () => faint);
  }
}
