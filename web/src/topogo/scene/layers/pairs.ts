import { gap } from "../../geometry/points";
import { SHAPES, sideShape } from "../draw/atlas";
import { RANK } from "../draw/labels";
import { heading, type Seen, shifted } from "../lens";
import { keyOf, type Spot } from "../picking";
import { sideColour } from "../sides";
import type { PicturePair } from "../types";
import { pairText } from "../words";
import { castShadow, ground } from "./depth";
import { type Frame, type Layer, see, tone, toned } from "./frame";
import { stroke, trace } from "./paths";

const EDGE = { width: 3 };
const THIN_EDGE = { width: 1.8 };
const BOLD_EDGE = { width: 5.5 };
const ROUTE = { width: 1.5, dash: [6, 5] } as const;
const BOLD_ROUTE = { width: 2.5, dash: [6, 5] } as const;
const STONE = 7;
/** With more Pairs than this, lines are thinner and cast no shadows. */
const MANY = 50;
/** A stone this near to a Node or a Starting Point is drawn as being at it. */
const NEAR = 1;
/** Turning by this again and again spreads things evenly round a circle. */
const GOLDEN_ANGLE = 2.4;

/**
 * Where a Travel stone is drawn. At a Node it docks on the rim, facing its Home, and at home it
 * stands beside the Starting Point, so that neither hides the other.
 */
function berth(frame: Frame, pair: PicturePair, docks: readonly Spot[]): Seen {
  const seen = see(frame, pair.travel);
  const goal = pair.route.at(-1) ?? pair.travel;
  const atHome = gap(pair.home, pair.travel) < NEAR;
  const dock = docks.find(({ pos }) => gap(pos, atHome ? pair.home : goal) < NEAR);
  if (!dock) return seen;
  const angle = pair.number * GOLDEN_ANGLE;
  const way = atHome
    ? { x: Math.sin(angle), y: -Math.cos(angle) }
    : heading(seen, see(frame, pair.home));
  const clear = gap(dock.pos, pair.travel) / frame.lens.pixel(seen.depth);
  return shifted(seen, way, Math.max(0, dock.radius + 0.5 * STONE * seen.scale - clear));
}

function drawLines(frame: Frame, pair: PicturePair, stressed: boolean): void {
  const { kit, palette } = frame;
  const many = frame.picture.pairs.length > MANY;
  const colour = palette.side(pair.side);
  const paint = toned(frame, colour, stressed);
  const edge = trace(frame, [pair.home, pair.travel]);
  stroke(frame, stressed ? BOLD_EDGE : many ? THIN_EDGE : EDGE, edge, paint);
  stroke(frame, stressed ? BOLD_ROUTE : ROUTE, trace(frame, [pair.travel, ...pair.route]), paint);
  if (stressed || !many) castShadow(frame, edge, paint(frame.chart.place(pair.travel)));
  for (const point of pair.route)
    kit.marks.add(see(frame, point), SHAPES.dot, 2, paint(frame.chart.place(point)));
}

function drawStone(frame: Frame, pair: PicturePair, end: "home" | "travel", seen: Seen): void {
  const target = { kind: "stone", side: pair.side, pair: pair.number, end } as const;
  const stressed = pair.selected || keyOf(target) === frame.hovered;
  const colour = frame.palette.side(pair.side);
  const size = stressed ? STONE * 1.25 : STONE;
  const marks = stressed ? frame.kit.topMarks : frame.kit.marks;
  marks.add(seen, sideShape(pair.side, pair.weighted), size, tone(frame, colour, seen, stressed));
  if (stressed || !pair.weighted)
    ground(frame, frame.chart.place(pair[end]), 3.5, stressed ? colour : undefined);
  const text = () => pairText(frame.picture, pair, end);
  frame.spots.push({ target, pos: pair[end], seen, radius: STONE * seen.scale, text });
}

function drawTag(frame: Frame, pair: PicturePair, seen: Seen): void {
  const { kit, palette } = frame;
  const { side, number, selected, threatened, travel } = pair;
  if (selected) kit.topMarks.add(seen, SHAPES.brackets, STONE + 7, palette.ink);
  if (threatened) kit.topMarks.add(seen, SHAPES.band, STONE + 5, palette.red);
  // Labels would flit about if they made way for moving stones.
  if (pair.weighted) kit.labels.avoid(seen, STONE * seen.scale);
  const place = see(frame, travel);
  kit.labels.add({
    kind: "stone",
    id: `${side}-${number}`,
    at: frame.chart.place(travel),
    shift: { x: Math.round(seen.x - place.x), y: Math.round(seen.y - place.y) },
    text: threatened ? `Pair ${number} at risk` : selected ? `Pair ${number}` : "",
    gap: (STONE + 9) * seen.scale,
    rank: selected ? RANK.focus : RANK.always - 1,
    look: threatened ? "chip alarm" : "chip",
    colour: sideColour(side),
  });
}

/** Pairs: the Red Edge in its side's colour, the stones, and the route ahead. */
export const pairs: Layer = (frame) => {
  const docks = [...frame.spots];
  for (const pair of frame.picture.pairs) {
    const key = keyOf({ kind: "stone", side: pair.side, pair: pair.number, end: "travel" });
    drawLines(frame, pair, pair.selected || key === frame.hovered);
    const seen = berth(frame, pair, docks);
    drawStone(frame, pair, "travel", seen);
    drawTag(frame, pair, seen);
    // A Starting Point stands for all the Homes on it.
    if (!frame.picture.starts.some(({ pos }) => gap(pos, pair.home) < NEAR)) {
      drawStone(frame, pair, "home", see(frame, pair.home));
    }
  }
};
