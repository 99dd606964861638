import type { Seen } from "../lens";
import { sideStyle } from "../sides";
import { PILES, type Shape } from "../signs";
import type { PictureStock } from "../types";
import { dimmed, type Frame, tone } from "./frame";
import { corner } from "./units";

/** A pile's sign gains a layer at each of these amounts. */
const HEAPS = [50, 200];
/** Piles are given in figures once the board is so large that each Node has this many pixels². */
const ROOMY = 14000;

/** Draws the pile at a place of some radius, and returns what its label should say of Resource. */
export function drawStock(frame: Frame, stock: PictureStock, seen: Seen, size: number): string {
  const { picture, kit, lens, palette } = frame;
  const { stores = [], pile = 0 } = stock;
  const figures = stores
    .filter(({ amount }) => amount >= 1)
    .map(({ side, amount }) => sideStyle(side).glyph + Math.floor(amount));
  if (pile >= 1) {
    const sign = PILES[HEAPS.filter((heap) => pile >= heap).length] as Shape;
    const at = corner(seen, size + 3, -0.85, 0.55);
    kit.marks.add(at, sign, 4.2, tone(frame, palette.pile, seen));
    if ((frame.chart.size[0] / lens.pixel()) ** 2 > ROOMY * picture.nodes.length)
      figures.push(`+${Math.floor(pile)}`);
  }
  return dimmed(frame, false) ? "" : figures.join(" ");
}
