import { SHAPES, sideShape } from "../draw/atlas";
import { RANK } from "../draw/labels";
import { heading, type Seen, shifted } from "../lens";
import { keyOf, type Spot } from "../picking";
import { sideColour } from "../sides";
import type { PicturePair } from "../types";
import { distance } from "../vectors";
import { pairText } from "../words";
import { castShadow, ground } from "./depth";
import { type Frame, type Layer, tone, toned } from "./frame";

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
function berth({ lens }: Frame, pair: PicturePair, docks: readonly Spot[]): Seen {
  const seen = lens.see(pair.travel);
  const goal = pair.route.at(-1) ?? pair.travel;
  const atHome = distance(pair.home, pair.travel) < NEAR;
  const dock = docks.find(({ pos }) => distance(pos, atHome ? pair.home : goal) < NEAR);
  if (!dock) return seen;
  const angle = pair.number * GOLDEN_ANGLE;
  const way = atHome
    ? { x: Math.sin(angle), y: -Math.cos(angle) }
    : heading(seen, lens.see(pair.home));
  const clear = distance(dock.pos, pair.travel) / lens.pixel(seen.depth);
  return shifted(seen, way, Math.max(0, dock.radius + 0.5 * STONE * seen.scale - clear));
}

function drawLines(frame: Frame, pair: PicturePair, stressed: boolean): void {
  const { kit, palette } = frame;
  const many = frame.picture.pairs.length > MANY;
  const colour = palette.side(pair.side);
  const paint = toned(frame, colour, stressed);
  const edge = [pair.home, pair.travel];
  kit.strokes(stressed ? BOLD_EDGE : many ? THIN_EDGE : EDGE).add(edge, paint);
  kit.strokes(stressed ? BOLD_ROUTE : ROUTE).add([pair.travel, ...pair.route], paint);
  if (stressed || !many) castShadow(frame, edge, paint(pair.travel));
  for (const point of pair.route) kit.marks.add(frame.lens.see(point), SHAPES.dot, 2, paint(point));
}

function drawStone(frame: Frame, pair: PicturePair, end: "home" | "travel", seen: Seen): void {
  const target = { kind: "stone", side: pair.side, pair: pair.number, end } as const;
  const stressed = pair.selected || keyOf(target) === frame.hovered;
  const colour = frame.palette.side(pair.side);
  const size = stressed ? STONE * 1.25 : STONE;
  const marks = stressed ? frame.kit.topMarks : frame.kit.marks;
  marks.add(seen, sideShape(pair.side, pair.weighted), size, tone(frame, colour, seen, stressed));
  if (stressed || !pair.weighted) ground(frame, pair[end], 3.5, stressed ? colour : undefined);
  const text = () => pairText(frame.picture, pair, end);
  frame.spots.push({ target, pos: pair[end], seen, radius: STONE * seen.scale, text });
}

function drawTag({ kit, lens, palette }: Frame, pair: PicturePair, seen: Seen): void {
  const { side, number, selected, threatened, travel } = pair;
  if (selected) kit.topMarks.add(seen, SHAPES.brackets, STONE + 7, palette.ink);
  if (threatened) kit.topMarks.add(seen, SHAPES.band, STONE + 5, palette.red);
  // Labels would flit about if they made way for moving stones.
  if (pair.weighted) kit.labels.avoid(seen, STONE * seen.scale);
  const place = lens.see(travel);
  kit.labels.add({
    kind: "stone",
    id: `${side}-${number}`,
    at: travel,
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
    if (!frame.picture.starts.some(({ pos }) => distance(pos, pair.home) < NEAR)) {
      drawStone(frame, pair, "home", frame.lens.see(pair.home));
    }
  }
};
