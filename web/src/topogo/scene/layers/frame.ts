import type { Color } from "three";
import type { Kit } from "../draw/kit";
import type { Lens, Seen } from "../lens";
import type { Palette } from "../palette";
import type { Spot } from "../picking";
import type { Picture, Vec } from "../types";

/** What a layer is given to draw one frame. */
export interface Frame {
  picture: Picture;
  kit: Kit;
  lens: Lens;
  palette: Palette;
  /** The key of the spot under the mouse. */
  hovered: string | undefined;
  /** Where a click would place a point. */
  aim: Vec | null;
  /** Layers add what can be picked. */
  spots: Spot[];
}

export type Layer = (frame: Frame) => void;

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
  (point: Vec) =>
    tone(frame, colour, frame.lens.see(point), stressed);
