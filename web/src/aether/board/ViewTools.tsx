import { useKeys } from "../../shell/keys";
import { IconButton } from "../../shell/ui/Icon";
import { ARROWS, ORIGIN } from "./geometry";
import type { ViewControls } from "./useViewport";

const DIRECTIONS = [
  ["ArrowLeft", "west", "left"],
  ["ArrowUp", "north", "up"],
  ["ArrowDown", "south", "down"],
  ["ArrowRight", "east", "right"],
] as const;

export function ViewTools({ viewport, panBy, panTo, toggleGhosts }: ViewControls) {
  const slide = (arrow: string) => () => panBy(ARROWS[arrow] ?? ORIGIN);
  const reset = () => panTo(ORIGIN);
  useKeys({
    ...Object.fromEntries(DIRECTIONS.map(([arrow]) => [`Shift+${arrow}`, slide(arrow)])),
    0: reset,
    g: toggleGhosts,
  });
  return (
    <fieldset class="view-tools" aria-label="View">
      <small aria-hidden="true">Pan</small>
      {DIRECTIONS.map(([arrow, icon, word]) => (
        <IconButton key={arrow} icon={icon} label={`Pan ${word}`} onClick={slide(arrow)} />
      ))}
      <IconButton
        icon="centre"
        label="Reset the view"
        disabled={viewport.pan.every((n) => n % viewport.size === 0)}
        onClick={reset}
      />
      <button
        type="button"
        class="ghosts"
        aria-pressed={viewport.margin > 0}
        onClick={toggleGhosts}
      >
        Ghost edges
      </button>
    </fieldset>
  );
}
