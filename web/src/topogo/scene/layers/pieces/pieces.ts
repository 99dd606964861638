import type { Color } from "three";
import type { PieceKind } from "../../../../api/types";
import { sideColour } from "../../../sides/styles";
import { amount, pieceLabel } from "../../../text";
import type { Projected } from "../../camera/projection";
import { sideShape } from "../../draw/atlas";
import { RANK } from "../../draw/labels";
import type { Marks } from "../../draw/marks";
import type { PicturePiece } from "../../picture";
import { PIECE_SHAPES, SYMBOLS } from "../../symbols";
import { cramped, dimmed, type Frame, frameFor, type Layer } from "../frame";
import { bearing, corner, placePiece } from "./placement";

/** Each kind's radius, and where it stands at a shared place. The first get the best places. */
const KINDS = {
  capitol: { size: 11, faces: { x: 0, y: -1 } },
  forge: { size: 10, faces: { x: -0.87, y: -0.5 } },
  fleet: { size: 9, faces: { x: 0.87, y: -0.5 } },
  shipment: { size: 7.5, faces: { x: 1, y: 0 } },
};

/** A kind's shape, with a side's shape in it: cut out of a solid one, and solid in a hollow one. */
export function drawPieceShape(
  { palette }: Frame,
  marks: Marks,
  seen: Projected,
  shape: { kind: PieceKind; side: number; size: number; solid: boolean; colour: Color },
): void {
  const { kind, side, size, solid, colour } = shape;
  const inner = solid ? palette.backdrop : colour;
  marks.add(seen, PIECE_SHAPES[kind][solid ? "solid" : "hollow"], size, colour);
  marks.add(seen, sideShape(side, true), size * (solid ? 0.4 : 0.46), inner);
}

function drawPiece(frame: Frame, piece: PicturePiece, kind: PieceKind): void {
  const { draw, screen, palette } = frame;
  const { side, number, pos, weight, selected, cargo, route, founder, partners = [] } = piece;
  const size = KINDS[kind].size + (kind === "fleet" ? Math.min(weight, 10) * 0.35 : 0);
  const faces = route[0] ? bearing(frame, pos, route[0]) : KINDS[kind].faces;
  const placed = placePiece(frame, piece, "travel", size, faces);
  const { seen, front, marks, paint } = placed;

  const fallen = founder !== undefined;
  const colour = paint(fallen ? palette.ink : palette.side(side));
  const solid = !fallen && weight >= 1;
  drawPieceShape(frame, marks, front, { kind, side: founder ?? side, size, solid, colour });
  if (fallen) marks.add(front, SYMBOLS.fallen, size, paint(palette.side(side)));
  (fallen ? [side] : partners).forEach((other, n) => {
    const at = corner(front, size, -0.95 - 0.7 * n, -0.7);
    marks.add(at, sideShape(other, true), 4.5, paint(palette.side(other)));
  });
  if (cargo && kind === "fleet") {
    marks.add(
      corner(front, size, -0.95, 0.8),
      PIECE_SHAPES.shipment.solid,
      4.5,
      paint(palette.ink),
    );
  }

  const hasRoom = !(placed.isBeside || cramped(frame) || dimmed(frame, placed.highlighted));
  const load = cargo && (selected || hasRoom) ? `+${amount(cargo)}` : "";
  draw.labels.add({
    kind: "piece",
    id: `${side}-${number}`,
    at: screen.back(seen),
    text: selected ? `${pieceLabel(kind, number)} ${load}`.trim() : load,
    gap: (size + (selected ? 9 : 1)) * seen.scale,
    rank: selected ? RANK.focus : RANK.node,
    look: selected ? "chip" : "cargo",
    colour: sideColour(side),
  });
}

/** Capitols, Forges, Fleets and shipments. */
export const pieces: Layer = (frame) => {
  for (const kind of Object.keys(KINDS) as PieceKind[]) {
    for (const piece of frame.picture.pieces)
      if (piece.kind === kind) drawPiece(frameFor(frame, piece), piece, kind);
  }
};
