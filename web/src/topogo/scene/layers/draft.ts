import { gap } from "../../geometry/points";
import type { Vec } from "../../geometry/types";
import { sideColour } from "../../sides/styles";
import { SHAPES, sideShape } from "../draw/atlas";
import { ORDER } from "../draw/batches";
import { RANK } from "../draw/labels";
import type { PictureDraft } from "../picture";
import { pointText } from "../vectors";
import type { Frame, Layer } from "./frame";
import { drawWraps, stroke, trace } from "./paths";
import { castShadow, dropShadow, locate } from "./shadows";

const CASING = { width: 7, order: ORDER.draftGlow };
const ROUTE = { width: 3.5, dash: [9, 6], order: ORDER.draft } as const;

function drawPoint(frame: Frame, { side, points, active, ...own }: PictureDraft, n: number): void {
  const { draw, screen, palette, picture, chart } = frame;
  const point = points[n] as Vec;
  const at = chart.place(point);
  const colour = palette.side(side);
  const seen = screen.project(at);
  const goal = n === points.length - 1;
  const onNode = picture.nodes.some(({ pos }) => gap(pos, point) === 0);
  if (!onNode) draw.topMarks.add(seen, goal ? sideShape(side, false) : SHAPES.hoop, 6.5, colour);
  if (n === active) {
    draw.topMarks.add(seen, SHAPES.ring, 17, colour);
    locate(frame, at, colour);
  } else dropShadow(frame, at, 4, colour);
  const name = goal ? (own.name ?? "Goal") : `Waypoint ${n}`;
  draw.labels.add({
    kind: "draft",
    id: n,
    at,
    text: n === active ? `${name}: ${pointText(point)}` : onNode && !own.name ? "" : name,
    gap: (n === active ? 20 : 10) * seen.scale,
    rank: RANK.focus,
    look: "chip",
    colour: sideColour(side),
  });
}

/** The route being planned, and where it would collapse. */
export const draft: Layer = (frame) => {
  const { draw, screen, palette } = frame;
  const { draft } = frame.picture;
  if (!draft?.points.length) return;
  const colour = palette.side(draft.side);
  const glow = colour.clone().lerp(palette.wall, 0.78);
  const lines = trace(frame, draft.points);
  stroke(frame, CASING, lines, glow);
  stroke(frame, ROUTE, lines, colour);
  drawWraps(frame, lines, colour, "draft");
  castShadow(frame, lines, colour);
  for (let n = 1; n < draft.points.length; n++) drawPoint(frame, draft, n);
  if (!draft.collapseAt) return;
  const at = frame.chart.place(draft.collapseAt);
  // Nearer than anything else at that place, so that it is drawn last.
  draw.topMarks.add({ ...screen.project(at), depth: 0 }, SHAPES.cross, 9, palette.red);
  const text = { text: "Collapse here", look: "chip alarm" };
  draw.labels.add({ kind: "collapse", id: "", at, gap: 14, rank: RANK.focus, ...text });
};
