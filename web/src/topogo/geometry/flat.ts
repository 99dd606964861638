import { gap, inset, mapped, mixed } from "./points";
import type { Geometry, Size } from "./types";

/** Straight lines, within a box if it has a size. */
export const flat = (size?: Size): Geometry => ({
  distance: gap,
  along: (a, b, share) => mapped(a, (from, axis) => from + ((b[axis] ?? 0) - from) * share),
  path: (a, b) => [[a, b]],
  sphere: (centre, radius) => [
    (direction) => {
      const at = mixed(centre, 1, direction, radius);
      return { at, margin: size ? inset(at, size) : radius };
    },
  ],
});
