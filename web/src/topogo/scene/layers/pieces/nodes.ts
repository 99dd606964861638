import { SHAPES } from "../../draw/atlas";
import { RANK } from "../../draw/labels";
import { keyOf } from "../../input/picking";
import type { Picture, PictureNode } from "../../picture";
import { siteText } from "../../tooltips";
import { dimmed, type Frame, frameFor, type Layer, tone } from "../frame";
import { dropShadow } from "../shadows";
import { braneTint, depthNote } from "../space/branes";
import { drawStores } from "./stores";

const RING_GAP = 3.2;
/** With more letters than this in all the names, they are in finer print. */
const MOST_LETTERS = 400;

/** Each Node's radius in pixels: greater for more value, and less on a crowded board. */
function radii({ nodes }: Picture): (node: PictureNode) => number {
  const richest = nodes.reduce((most, { value }) => Math.max(most, value), 0) || 1;
  const full = 10 * Math.min(1, Math.max(0.55, (50 / nodes.length) ** 0.3));
  return ({ value }) => full * Math.max(0.35, (Math.max(value, 0) / richest) ** 0.6);
}

/** Draws a Node's ball and rings, and returns their outer radius. */
function drawBody(frame: Frame, node: PictureNode, radius: number, highlighted: boolean): number {
  const { draw, screen, palette } = frame;
  const at = frame.chart.place(node.pos);
  const seen = screen.project(at);
  const [holder] = node.holders;
  const owned = node.shade === "plain" && holder !== undefined && node.holders.length === 1;
  const own = (node.shade === "plain" && braneTint(frame, node.pos)) || palette[node.shade];
  const colour = tone(frame, owned ? palette.side(holder) : own, seen, highlighted);
  if (node.shade === "unsafe") draw.marks.add(seen, SHAPES.barred, radius * 0.9, colour);
  else draw.balls.add(at, radius * seen.scale * screen.pixel(seen.depth), colour);
  let outer = radius;
  if (node.shade === "safe" && holder === undefined) {
    outer += RING_GAP;
    draw.marks.add(seen, SHAPES.ring, outer, colour);
  }
  for (const side of node.holders) {
    outer += RING_GAP;
    draw.marks.add(seen, SHAPES.band, outer, tone(frame, palette.side(side), seen, highlighted));
  }
  return outer;
}

export const nodes: Layer = (whole) => {
  const { picture, draw, screen, palette } = whole;
  const radiusOf = radii(picture);
  const letters = picture.nodes.reduce((sum, { name }) => sum + name.length, 0);
  const print = letters > MOST_LETTERS ? " fine" : "";
  picture.nodes.forEach((node, index) => {
    const frame = frameFor(whole, node);
    const target = { kind: "node", index } as const;
    const highlighted = node.selected || keyOf(target) === frame.hovered;
    const at = frame.chart.place(node.pos);
    const seen = screen.project(at);
    const size = radiusOf(node);
    const outer = drawBody(frame, node, size, highlighted);
    const radius = outer * seen.scale;
    dropShadow(frame, at, size * 0.7, highlighted ? palette.ink : undefined);
    if (node.selected) draw.topMarks.add(seen, SHAPES.brackets, outer + 5, palette.ink);
    frame.pickables.push({
      target,
      pos: node.pos,
      seen,
      radius,
      text: () => siteText(picture, node),
    });
    frame.layout.fix({ key: keyOf(target), at, seen, radius });
    draw.labels.avoid(seen, radius, node.selected ? 30 : 1);
    draw.labels.add({
      kind: "node",
      id: node.name,
      at,
      text: node.recedes ? "" : node.name,
      note: [node.recedes ? "" : depthNote(frame, node.pos), drawStores(frame, node, seen, outer)]
        .join(" ")
        .trim(),
      gap: radius + (node.selected ? 8 : 1),
      rank: node.selected
        ? RANK.focus
        : RANK.node + size / 10 + Number(node.shade === "safe" || Boolean(node.stores?.length)),
      look: node.selected ? "chip" : (dimmed(frame, highlighted) ? "dim" : node.shade) + print,
    });
  });
};
