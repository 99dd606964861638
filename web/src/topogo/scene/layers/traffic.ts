import { RANK } from "../draw/labels";
import { sideColour, sideStyle } from "../sides";
import { BODIES, SIGNS } from "../signs";
import { dimmed, type Layer, see, tone } from "./frame";
import { drawSign } from "./pieces";
import { marksFor } from "./units";

/** What is on its way over a Red Edge. */
export const crossings: Layer = (frame) => {
  const marks = marksFor(frame, false);
  for (const { side, load, from, to, share } of frame.picture.crossings ?? []) {
    const seen = see(frame, frame.geometry.along(from, to, share));
    const colour = tone(frame, frame.palette.side(side), seen);
    if (load === "resource") frame.kit.marks.add(seen, BODIES.shipment.solid, 5, colour);
    else if (load === "signal") marks.add(seen, SIGNS.bolt, 8, colour);
    else drawSign(frame, marks, seen, { kind: load, side, size: 10, solid: true, colour });
  }
};

/** A burst in the captor's colour where something was taken. It spreads as it fades. */
export const captures: Layer = (frame) => {
  const { picture, chart, kit, palette } = frame;
  picture.captures?.forEach(({ side, pos, age }, id) => {
    if (age >= 1 || dimmed(frame, false)) return;
    const colour = palette
      .side(side)
      .clone()
      .lerp(palette.wall, age ** 2);
    const [seen, size] = [see(frame, pos), 22 + 12 * age];
    kit.topMarks.add(seen, SIGNS.burst, size, colour);
    const text = `${sideStyle(side).glyph} captures`;
    const label = { kind: "capture", id, text, look: "signal", colour: sideColour(side) };
    kit.labels.add({ ...label, at: chart.place(pos), gap: 26 * seen.scale, rank: RANK.always - 1 });
  });
};
