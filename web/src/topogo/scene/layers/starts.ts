import { SHAPES, sideShape } from "../draw/atlas";
import { RANK } from "../draw/labels";
import { keyOf } from "../picking";
import { sideColour, sideStyle } from "../sides";
import { startText } from "../words";
import { depthNote } from "./branes";
import { ground } from "./depth";
import type { Layer } from "./frame";
import { drawStock } from "./stock";

const RADIUS = 16;
const RING_GAP = 3;

/** Starting Points: each side's shape on a plate. They are never dimmed, as cycles turn on them. */
export const starts: Layer = (frame) => {
  const { kit, lens, palette } = frame;
  for (const start of frame.picture.starts) {
    const { side, pos, label } = start;
    const target = { kind: "start", side } as const;
    const at = frame.chart.place(pos);
    const seen = lens.see(at);
    const radius = RADIUS * seen.scale;
    const colour = palette.side(side);
    kit.topMarks.add(seen, SHAPES.plate, RADIUS, colour);
    kit.topMarks.add(seen, sideShape(side, true), RADIUS * 0.58, colour);
    const faint = colour.clone().lerp(palette.floor, 0.4);
    ground(frame, at, RADIUS * 0.6, keyOf(target) === frame.hovered ? colour : faint);
    const guests = start.holders?.filter((holder) => holder !== side) ?? [];
    guests.forEach((guest, n) => {
      kit.topMarks.add(seen, SHAPES.ring, RADIUS + RING_GAP * (n + 1), palette.side(guest));
    });
    if (start.selected) kit.topMarks.add(seen, SHAPES.brackets, RADIUS + 5, palette.ink);
    frame.spots.push({ target, pos, seen, radius, text: () => startText(frame.picture, start) });
    frame.fan.fix({ key: keyOf(target), at, seen, radius: radius + RING_GAP * guests.length });
    kit.labels.avoid(seen, radius, 30);
    kit.labels.add({
      kind: "start",
      id: side,
      at,
      text: label || sideStyle(side).name,
      note: [depthNote(frame, pos), drawStock(frame, start, seen, RADIUS)].join(" ").trim(),
      gap: radius + 1,
      rank: RANK.start,
      look: "start",
      colour: sideColour(side),
    });
  }
};
