import type { Color } from "three";
import type { Geometry, Vec } from "../../geometry/types";
import type { Projected, Projection } from "../camera/projection";
import type { Chart } from "../chart";
import type { Batches } from "../draw/batches";
import type { PieceLayout } from "../draw/pieceLayout";
import type { Pickable } from "../input/picking";
import type { Palette } from "../palette";
import type { Picture } from "../picture";
import type { Xyz } from "../vectors";

/** Pixels of the board's width for each piece of a row, if they all stood in a square. */
const PIECE_SPACING = 42;

/** What a layer is given to draw one frame. */
export interface Frame {
  picture: Picture;
  geometry: Geometry;
  chart: Chart;
  draw: Batches;
  screen: Projection;
  palette: Palette;
  /** The key of the pickable under the mouse, or the keyboard's cursor. */
  hovered: string | undefined;
  /** Where a click would place a point. */
  aim: Vec | null;
  /** Layers add what can be picked. */
  pickables: Pickable[];
  /** Layers place their pieces in it, round the Nodes and Starting Points. */
  layout: PieceLayout;
  /** Whether what is being drawn recedes. */
  receding?: boolean;
}

/** The frame in which to draw one Node or piece. */
export const frameFor = (frame: Frame, { recedes }: { recedes?: boolean }): Frame =>
  recedes ? { ...frame, receding: true } : frame;

export type Layer = (frame: Frame) => void;

export const project = ({ screen, chart }: Frame, point: Vec): Projected =>
  screen.project(chart.place(point));

const spanOf = ({ screen, chart }: Frame): number => Math.max(...chart.size) / screen.pixel();

/** How much of the room that they need the stones and pieces have, up to 1. */
export function roomShare(frame: Frame): number {
  const { pairs, pieces, heavyStones } = frame.picture;
  const crowd = heavyStones ? 2 * pairs.length + pieces.length : 0;
  return Math.min(1, spanOf(frame) / (PIECE_SPACING * Math.sqrt(crowd)));
}

/** Whether the board is so small, or so full, that details would bury it. Zooming in helps. */
export const cramped = (frame: Frame): boolean => spanOf(frame) < 300 || roomShare(frame) < 1;

/** Whether a piece is faded, as all but the `highlighted` do while a cycle is shown. */
export const dimmed = ({ picture, receding }: Frame, highlighted = false): boolean =>
  (picture.cycles.length > 0 || Boolean(receding)) && !highlighted;

/** A colour as it looks through the haze, and dimmed if need be. */
export function tone(frame: Frame, colour: Color, { haze }: Projected, highlighted = false): Color {
  const fade = dimmed(frame, highlighted) ? 0.68 : highlighted ? 0 : 0.35 * haze * haze;
  return colour.clone().lerp(frame.palette.wall, fade);
}

/** The same for each point of a line. */
export const lineColour =
  (frame: Frame, colour: Color, highlighted = false) =>
  (at: Xyz) =>
    tone(frame, colour, frame.screen.project(at), highlighted);
