import { gap } from "../../../geometry/points";
import { ENDS, type End } from "../../../position";
import { sideColour } from "../../../sides/styles";
import { stoneOf, targetOf } from "../../../timeline";
import { SHAPES, sideShape } from "../../draw/atlas";
import { RANK } from "../../draw/labels";
import { keyOf } from "../../input/picking";
import type { PicturePiece } from "../../picture";
import { type Frame, frameFor, type Layer, lineColour } from "../frame";
import { drawWraps, stroke, trace } from "../paths";
import { castShadow } from "../shadows";
import { bearing, placePiece } from "./placement";

const EDGE = { width: 3 };
const THIN_EDGE = { width: 1.8 };
const BOLD_EDGE = { width: 5.5 };
const STONE = 7;
const LIGHT_STONE = 5.5;
/** With more Pairs than this, lines are thinner and cast no shadows. */
const MANY = 50;
/** Points this near to each other are drawn as one place. */
const NEAR = 1;

function drawRedEdge(frame: Frame, pair: PicturePiece): void {
  const { picture, palette, chart, hovered } = frame;
  const bold = Boolean(pair.selected) || ENDS.some((end) => keyOf(targetOf(pair, end)) === hovered);
  const thin = picture.pairs.length > MANY || picture.pieces.length > 0;
  const paint = lineColour(frame, palette.side(pair.side), bold);
  const colour = paint(chart.place(pair.pos));
  const edge = trace(frame, [pair.home, pair.pos]);
  stroke(frame, bold ? BOLD_EDGE : thin ? THIN_EDGE : EDGE, edge, paint);
  drawWraps(frame, edge, colour, bold ? `${pair.side}-${pair.number}` : undefined);
  if (bold || !thin) castShadow(frame, edge, colour);
}

/** At a shared place, a stone stands on the side of the Pair's other stone, or of its goal. */
function drawStone(frame: Frame, pair: PicturePiece, end: End): void {
  const { picture, draw, palette } = frame;
  const { side, number } = pair;
  const { pos, route, weight } = stoneOf(pair, end);
  const other = end === "home" ? pair.pos : pair.home;
  const goal = gap(pos, other) < NEAR ? route[0] : other;
  const faces = goal ? bearing(frame, pos, goal) : { x: 0, y: 1 };
  const light = picture.heavyStones ? LIGHT_STONE : STONE;
  const size = weight ? STONE + 0.4 * Math.min(weight - 1, 8) : light;
  const { seen, front, marks, paint } = placePiece(frame, pair, end, size, faces);
  marks.add(front, sideShape(side, weight > 0), size, paint(palette.side(side)));

  const selected = pair.selected === end;
  const threatened = pair.threatened && end === (pair.selected ?? "travel");
  if (threatened) draw.topMarks.add(seen, SHAPES.band, STONE + 5, palette.red);
  const name = `Pair ${number}${end === "home" ? " Home" : ""}`;
  draw.labels.add({
    kind: end === "home" ? "home" : "stone",
    id: `${side}-${number}`,
    at: frame.screen.back(seen),
    text: threatened ? `${name} at risk` : selected ? name : "",
    gap: (STONE + 9) * seen.scale,
    rank: selected ? RANK.focus : RANK.always - 1,
    look: threatened ? "chip alarm" : "chip",
    colour: sideColour(side),
  });
}

/** Pairs: the Red Edge in its side's colour, the stones, and the routes ahead. */
export const pairs: Layer = (whole) => {
  const { heavyStones, starts } = whole.picture;
  for (const pair of whole.picture.pairs) {
    const frame = frameFor(whole, pair);
    drawRedEdge(frame, pair);
    // A Starting Point stands for all the Homes on it, unless they can move or have Weight.
    const isHomeDrawn = heavyStones || !starts.some(({ pos }) => gap(pos, pair.home) < NEAR);
    if (isHomeDrawn) drawStone(frame, pair, "home");
    drawStone(frame, pair, "travel");
  }
};
