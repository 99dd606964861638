import type { Vec } from "../../../geometry/types";
import { sideColour, sideStyle } from "../../../sides/styles";
import { amount } from "../../../text";
import type { ShownSignal } from "../../../timeline";
import { SHAPES } from "../../draw/atlas";
import { ORDER } from "../../draw/batches";
import { RANK } from "../../draw/labels";
import type { StrokeStyle } from "../../draw/strokes";
import { DASHES, SYMBOLS } from "../../symbols";
import { SIGNAL_NAMES } from "../../tooltips";
import type { Xyz } from "../../vectors";
import { contour, equatorOf, highestPoint } from "../contours";
import { cramped, dimmed, type Frame, type Layer, lineColour, project } from "../frame";
import { drawWraps, stroke, trace } from "../paths";

const styles = (width: number) =>
  Object.fromEntries(
    Object.entries(DASHES).map(([kind, dash]) => [kind, { width, dash, order: ORDER.foot }]),
  ) as Record<ShownSignal["kind"], StrokeStyle>;

const FRONT = styles(2);
const FAINT = styles(1);
const REACH = { width: 2.5, dash: [9, 6], order: ORDER.draft } as const;
/** Pixels between a front and the ripples behind it, which show the way that it goes. */
const RIPPLE = 4;

const fadedColour = (frame: Frame, side: number, fade: number) =>
  lineColour(frame, frame.palette.side(side).clone().lerp(frame.palette.wall, fade));

function name(frame: Frame, { side, kind }: ShownSignal, id: number, at: Xyz, gap: number) {
  if (dimmed(frame)) return;
  const text = `${sideStyle(side).glyph} ${SIGNAL_NAMES[kind]}`;
  const label = { kind: "signal", id, at, text, gap, look: "signal", colour: sideColour(side) };
  frame.draw.labels.add({ ...label, rank: RANK.node + 0.9 });
}

/** Fronts that have gone beyond where they capture are faint. */
function drawFronts(frame: Frame, signal: ShownSignal, id: number): void {
  const { side, kind, fronts, range } = signal;
  const tops = fronts.map(({ origin, radius }, n) => {
    const lines = contour(frame, origin, radius);
    if (radius > (range ?? radius)) {
      stroke(frame, FAINT[kind], lines, fadedColour(frame, side, 0.6));
      return highestPoint(frame, lines);
    }
    stroke(frame, FRONT[kind], lines, fadedColour(frame, side, 0.1));
    if (cramped(frame)) return highestPoint(frame, lines);
    const ripple = contour(frame, origin, Math.max(0, radius - RIPPLE * frame.screen.pixel()));
    const behind = n === 0 ? [...ripple, ...equatorOf(frame, origin, radius)] : ripple;
    stroke(frame, FAINT[kind], behind, fadedColour(frame, side, 0.6));
    return highestPoint(frame, lines);
  });
  const top = tops.find(Boolean);
  if (top) name(frame, signal, id, top, 1);
}

/** A narrowcast touches only its target, so it is a beam from the front that is nearest to that. */
function drawBeam(frame: Frame, signal: ShownSignal, id: number, target: Vec): void {
  const { geometry, draw, chart } = frame;
  const [front] = signal.fronts
    .map((each) => ({ ...each, length: geometry.distance(each.origin, target) }))
    .sort((a, b) => a.length - a.radius - (b.length - b.radius));
  if (!front) return;
  const { origin, radius, length } = front;
  const head = radius < length ? geometry.along(origin, target, radius / length) : target;
  const paint = fadedColour(frame, signal.side, radius > (signal.range ?? radius) ? 0.6 : 0);
  const colour = paint(chart.place(head));
  stroke(frame, FRONT.narrowcast, trace(frame, [origin, head]), paint);
  stroke(frame, FAINT.narrowcast, trace(frame, [head, target]), paint);
  drawWraps(frame, trace(frame, [origin, target]), colour);
  draw.topMarks.add(project(frame, head), SYMBOLS.bolt, 8, colour);
  draw.marks.add(project(frame, target), SYMBOLS.sight, 20, colour);
  name(frame, signal, id, chart.place(head), 9);
}

function drawReach(frame: Frame): void {
  const { picture, draw, palette } = frame;
  if (!picture.reach) return;
  const { side, origin, radius } = picture.reach;
  const lines = contour(frame, origin, radius);
  stroke(frame, REACH, lines, palette.side(side));
  stroke(frame, FAINT.counter, equatorOf(frame, origin, radius), fadedColour(frame, side, 0.2));
  // An outline can't tell what is inside it from what is in front or behind.
  for (const { target, pos, seen, radius: size } of frame.pickables) {
    const foreign = (target.kind === "stone" || target.kind === "piece") && target.side !== side;
    if (foreign && frame.geometry.distance(origin, pos) <= radius) {
      draw.topMarks.add(seen, SHAPES.ring, size / seen.scale + 4, palette.side(side));
    }
  }
  const at = highestPoint(frame, lines) ?? frame.chart.place(origin);
  const label = { kind: "reach", id: "", at, text: `Reach ${amount(radius)}`, look: "chip" };
  draw.labels.add({ ...label, gap: 3, rank: RANK.focus, colour: sideColour(side) });
}

/** Only the fronts that can still capture are drawn, faintly. A counter-Signal has none. */
function drawReceding(frame: Frame, { side, kind, fronts, range }: ShownSignal): void {
  for (const { origin, radius } of kind === "counter" ? [] : fronts) {
    if (radius > (range ?? radius)) continue;
    stroke(frame, FAINT[kind], contour(frame, origin, radius), fadedColour(frame, side, 0.5));
  }
}

/** Signals as they spread, and how far one that is being planned would capture. */
export const signals: Layer = (frame) => {
  frame.picture.signals.forEach((signal, id) => {
    if (signal.target) drawBeam(frame, signal, id, signal.target);
    else if (signal.recedes) drawReceding(frame, signal);
    else drawFronts(frame, signal, id);
  });
  drawReach(frame);
};
