import { SHAPES } from "../draw/atlas";
import { RANK } from "../draw/labels";
import { keyOf } from "../picking";
import { pointText } from "../vectors";
import { ground } from "./depth";
import type { Layer } from "./frame";

/** The guided game's spotlight, the tooltip, and the point that a click would place. */
export const hints: Layer = (frame) => {
  const { picture, chart, kit, lens, palette, aim } = frame;
  const tip = { kind: "tip", id: "", rank: RANK.tip, look: "tip" };
  if (picture.spotlight) {
    const at = chart.place(picture.spotlight);
    kit.labels.add({ kind: "spotlight", id: "", at, text: "", gap: 0, rank: 0 });
  }
  const spot = frame.hovered && frame.spots.find(({ target }) => keyOf(target) === frame.hovered);
  if (spot) {
    kit.topMarks.add(spot.seen, SHAPES.ring, spot.radius / spot.seen.scale + 4, palette.ink);
    kit.labels.add({ ...tip, at: lens.back(spot.seen), text: spot.text(), gap: spot.radius + 18 });
  } else if (aim) {
    const at = chart.place(aim);
    kit.topMarks.add(lens.see(at), SHAPES.hoop, 4, palette.plain);
    ground(frame, at, 4, palette.plain);
    kit.labels.add({ ...tip, at, text: pointText(aim), gap: 18 });
  }
};
