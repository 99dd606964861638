import type { Color } from "three";
import type { Geometry } from "../../geometry/types";
import type { Chart } from "../chart";
import type { Kit } from "../draw/kit";
import type { Fan } from "../fan";
import type { Lens, Seen } from "../lens";
import type { Palette } from "../palette";
import type { Spot } from "../picking";
import type { Picture, Vec } from "../types";
import type { Xyz } from "../vectors";

/** Pixels of the board's width for each piece of a row, if they all stood in a square. */
const ELBOW = 42;

/** What a layer is given to draw one frame. */
export interface Frame {
  picture: Picture;
  geometry: Geometry;
  chart: Chart;
  kit: Kit;
  lens: Lens;
  palette: Palette;
  /** The key of the spot under the mouse, or the keyboard's cursor. */
  hovered: string | undefined;
  /** Where a click would place a point. */
  aim: Vec | null;
  /** Layers add what can be picked. */
  spots: Spot[];
  /** Layers seat their pieces in it, round the Nodes and Starting Points. */
  fan: Fan;
}

export type Layer = (frame: Frame) => void;

export const see = ({ lens, chart }: Frame, point: Vec): Seen => lens.see(chart.place(point));

const spanOf = ({ lens, chart }: Frame): number => Math.max(...chart.size) / lens.pixel();

/** From level 2: how much of the room that they need the stones and pieces have, up to 1. */
export function elbowRoom(frame: Frame): number {
  const { pairs, pieces } = frame.picture;
  const crowd = pieces ? 2 * pairs.length + pieces.length : 0;
  return Math.min(1, spanOf(frame) / (ELBOW * Math.sqrt(crowd)));
}

/** Whether the board is so small, or so full, that details would bury it. Zooming in helps. */
export const cramped = (frame: Frame): boolean => spanOf(frame) < 300 || elbowRoom(frame) < 1;

/** Whether a piece steps back, as all but the `stressed` do while a cycle is shown. */
export const dimmed = ({ picture }: Frame, stressed: boolean): boolean =>
  picture.cycles.length > 0 && !stressed;

/** A colour as it looks through the haze, and dimmed if need be. */
export function tone(frame: Frame, colour: Color, { haze }: Seen, stressed = false): Color {
  const fade = dimmed(frame, stressed) ? 0.68 : stressed ? 0 : 0.35 * haze * haze;
  return colour.clone().lerp(frame.palette.wall, fade);
}

/** The same for each point of a line. */
export const toned =
  (frame: Frame, colour: Color, stressed = false) =>
  (at: Xyz) =>
    tone(frame, colour, frame.lens.see(at), stressed);
