import type { Color } from "three";
import { sideShape } from "../draw/atlas";
import { RANK } from "../draw/labels";
import type { Marks } from "../draw/marks";
import type { Seen } from "../lens";
import { keyOf } from "../picking";
import { sideColour } from "../sides";
import { BODIES, SIGNS } from "../signs";
import type { PicturePiece } from "../types";
import { amount, pieceName, pieceText } from "../words";
import { ground } from "./depth";
import { cramped, dimmed, type Frame, type Layer, tone } from "./frame";
import { drawRoute } from "./paths";
import { bearing, bracket, corner, marksFor, raised, settle } from "./units";

/** Each kind's radius, and where it stands at a shared place. The first get the best berths. */
const KINDS = {
  capitol: { size: 11, faces: { x: 0, y: -1 } },
  forge: { size: 10, faces: { x: -0.87, y: -0.5 } },
  fleet: { size: 9, faces: { x: 0.87, y: -0.5 } },
  shipment: { size: 7.5, faces: { x: 1, y: 0 } },
};

/** A kind's sign, with a side's shape in it: cut out of a solid one, and solid in a hollow one. */
export function drawSign(
  { palette }: Frame,
  marks: Marks,
  seen: Seen,
  sign: { kind: PicturePiece["kind"]; side: number; size: number; solid: boolean; colour: Color },
): void {
  const { kind, side, size, solid, colour } = sign;
  marks.add(seen, BODIES[kind][solid ? "solid" : "hollow"], size, colour);
  marks.add(
    seen,
    sideShape(side, true),
    size * (solid ? 0.4 : 0.46),
    solid ? palette.backdrop : colour,
  );
}

function drawBody(frame: Frame, piece: PicturePiece, seen: Seen, size: number, stressed: boolean) {
  const { palette } = frame;
  const { kind, side, founder, partners = [], cargo } = piece;
  const marks = marksFor(frame, stressed);
  const paint = (colour: Color) => tone(frame, colour, seen, stressed);
  const fallen = founder !== undefined;
  const colour = paint(fallen ? palette.ink : palette.side(side));
  const solid = !fallen && piece.weight >= 1;
  drawSign(frame, marks, seen, { kind, side: founder ?? side, size, solid, colour });
  if (fallen) marks.add(seen, SIGNS.struck, size, paint(palette.side(side)));
  (fallen ? [side] : partners).forEach((other, n) => {
    const at = corner(seen, size, -0.95 - 0.7 * n, -0.7);
    marks.add(at, sideShape(other, true), 4.5, paint(palette.side(other)));
  });
  if (cargo && kind === "fleet") {
    marks.add(corner(seen, size, -0.95, 0.8), BODIES.shipment.solid, 4.5, paint(palette.ink));
  }
}

function drawPiece(frame: Frame, piece: PicturePiece): void {
  const { picture, kit, lens, palette, chart } = frame;
  const { kind, side, number, pos, weight, information, selected, cargo, route = [] } = piece;
  const target = { kind: "piece", side, number } as const;
  const stressed = selected || keyOf(target) === frame.hovered;
  const size = KINDS[kind].size + (kind === "fleet" ? Math.min(weight, 10) * 0.35 : 0);
  const faces = route[0] ? bearing(frame, pos, route[0]) : KINDS[kind].faces;
  const text = () => pieceText(picture, piece);
  const body = { target, unit: piece, pos, size, weight, information, faces, stressed, text };
  const { seen, hub } = settle(frame, body);
  drawRoute(frame, side, pos, route, stressed);
  drawBody(frame, piece, raised(seen, stressed), size, stressed);
  if (stressed || !hub)
    ground(frame, chart.place(pos), 4, stressed ? palette.side(side) : undefined);
  if (selected) bracket(frame, seen, size);
  if (hub || route.length === 0) kit.labels.avoid(seen, (size + 2) * seen.scale, 3);
  const load =
    cargo && (selected || !(hub || cramped(frame) || dimmed(frame, stressed)))
      ? `+${amount(cargo)}`
      : "";
  kit.labels.add({
    kind: "piece",
    id: `${side}-${number}`,
    at: lens.back(seen),
    text: selected ? `${pieceName(piece)} ${load}`.trim() : load,
    gap: (size + (selected ? 9 : 1)) * seen.scale,
    rank: selected ? RANK.focus : RANK.node,
    look: selected ? "chip" : "cargo",
    colour: sideColour(side),
  });
}

/** Capitols, Forges, Fleets and shipments. */
export const pieces: Layer = (frame) => {
  for (const kind of Object.keys(KINDS)) {
    for (const piece of frame.picture.pieces ?? [])
      if (piece.kind === kind) drawPiece(frame, piece);
  }
};
