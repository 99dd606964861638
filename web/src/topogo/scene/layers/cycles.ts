import { SHAPES } from "../draw/atlas";
import { ORDER } from "../draw/kit";
import { RANK } from "../draw/labels";
import { apart } from "../lens";
import type { PictureCycle, Vec } from "../types";
import { between } from "../vectors";
import { sums } from "../words";
import type { Frame, Layer } from "./frame";

const CASING = { width: 9, order: ORDER.casing };
const PAST = { width: 5.5, order: ORDER.cycle };
const PREDICTED = { ...PAST, dash: [11, 5] } as const;

function drawCycle(frame: Frame, cycle: PictureCycle, index: number): void {
  const { kit, lens, palette } = frame;
  const { stones, predicted } = cycle;
  const edges = stones.map((from, n): [Vec, Vec] => [
    from,
    stones[(n + 1) % stones.length] ?? from,
  ]);
  const length = ([from, to]: [Vec, Vec]) => apart(lens.see(from), lens.see(to));
  const totals = sums(cycle);
  for (const [parity, colour] of (["red", "black"] as const).entries()) {
    const own = edges.filter((_, n) => n % 2 === parity);
    const casing = colour === "black" ? palette.casing : palette.backdrop;
    for (const edge of own) {
      kit.strokes(CASING).add(edge, () => casing);
      kit.strokes(predicted ? PREDICTED : PAST).add(edge, () => palette[colour]);
    }
    const [longest] = own.sort((a, b) => length(b) - length(a));
    if (!longest) continue;
    kit.labels.add({
      kind: "sum",
      id: `${index}-${colour}`,
      at: between(...longest),
      text: totals[colour],
      gap: 12,
      rank: RANK.cycle,
      look: `chip sum ${colour}${predicted ? " predicted" : ""}`,
    });
  }
  for (const stone of stones) {
    const seen = lens.see(stone);
    kit.topMarks.add({ ...seen, depth: seen.depth * 1.001 }, SHAPES.hoop, 5, palette.red);
  }
  // Labels keep off the edges, which are the point of the picture.
  for (const [from, to] of edges) {
    const [a, b] = [lens.see(from), lens.see(to)];
    for (let part = 0; part <= 1; part += 1 / 16) {
      kit.labels.avoid({ x: a.x + (b.x - a.x) * part, y: a.y + (b.y - a.y) * part }, 6, 10);
    }
  }
}

/** Cycles that break rule 16: solid if they did, and dashed if they will. */
export const cycles: Layer = (frame) => {
  for (const [index, cycle] of frame.picture.cycles.entries()) drawCycle(frame, cycle, index);
};
