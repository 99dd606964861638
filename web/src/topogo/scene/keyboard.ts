import { keyName } from "../../shell/keys";
import { nextHere, nextPlace } from "./cursor";
import type { Stage } from "./stage";
import type { View } from "./views";

export const ZOOM_STEP = 1.35;
const TURN = Math.PI / 18;
const SLIDE = 30;

export const KEYS_HELP =
  "Arrows turn the board, Shift and arrows slide it, + and − zoom, 1 to 5 choose a view, 0 resets. " +
  "J and K go from place to place, H through the pieces there, and Enter chooses.";

/** Acts on a key pressed while the board has the focus. Other keys are left to the page. */
export function steer(event: KeyboardEvent, stage: Stage, nextStart: View): void {
  const { rig } = stage;
  const { controls } = rig;
  const actions: Record<string, () => void> = {
    ArrowLeft: () => controls.rotateLeft(-TURN),
    ArrowRight: () => controls.rotateLeft(TURN),
    ArrowUp: () => controls.rotateUp(-TURN),
    ArrowDown: () => controls.rotateUp(TURN),
    "Shift+ArrowLeft": () => controls.pan(-SLIDE, 0),
    "Shift+ArrowRight": () => controls.pan(SLIDE, 0),
    "Shift+ArrowUp": () => controls.pan(0, -SLIDE),
    "Shift+ArrowDown": () => controls.pan(0, SLIDE),
    "+": () => rig.zoomBy(ZOOM_STEP),
    "=": () => rig.zoomBy(ZOOM_STEP),
    "-": () => rig.zoomBy(1 / ZOOM_STEP),
    0: () => stage.show("overview"),
    1: () => stage.show("overview"),
    2: () => stage.show("top"),
    3: () => stage.show("front"),
    4: () => stage.show("side"),
    5: () => stage.show(nextStart),
    j: () => stage.point((spots, from) => nextPlace(spots, from, 1)),
    k: () => stage.point((spots, from) => nextPlace(spots, from, -1)),
    h: () => stage.point(nextHere),
    ...(stage.pointed && { Enter: () => stage.choose() }),
  };
  const action = actions[keyName(event)];
  if (!action) return;
  event.preventDefault();
  action();
}
