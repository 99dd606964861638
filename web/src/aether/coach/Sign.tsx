import type { Badge } from "../board/drawing";

/** A badge of the board, in a line of text. */
export function Sign({ badge: { look, text } }: { badge: Badge }) {
  return (
    <span class={`coach-sign look-${look}`} aria-hidden="true">
      {text}
    </span>
  );
}
