import type { Space, Vec } from "../geometry/types";
import type { End, Target } from "../position";
import type { ShownCapture, ShownCrossing, ShownPiece, ShownSignal } from "../timeline";

/** The Resource that lies at a Node or a Starting Point. */
export interface PictureStores {
  stores?: { side: number; amount: number }[];
  /** What has piled up for the next holder. */
  pile?: number;
}

/** It stands for its own Node too, which is not listed with the others. */
export interface PictureStart extends PictureStores {
  side: number;
  pos: Vec;
  label: string;
  holders: number[];
  selected: boolean;
}

interface MayRecede {
  /** It has no bearing on what is selected, and is drawn faintly and without words. */
  recedes?: boolean;
}

export interface PictureNode extends PictureStores, MayRecede {
  name: string;
  pos: Vec;
  value: number;
  holders: number[];
  shade: "safe" | "unsafe" | "plain";
  selected: boolean;
}

export interface PicturePiece extends ShownPiece, MayRecede {
  /** Which of its stones is selected, if one is. */
  selected?: End;
  /** It is going to collapse. */
  threatened?: boolean;
}

export interface PictureDraft {
  side: number;
  /** The start, the waypoints and the goal. */
  points: Vec[];
  /** The index of the point being placed. */
  active: number | null;
  collapseAt: Vec | null;
  /** What its last point is called, if not the goal. */
  name?: string;
}

export interface PictureCycle {
  /** The edge from stone 2k to 2k + 1 is Red, and the edge on from there is Black. */
  stones: Vec[];
  red: number;
  black: number;
  predicted: boolean;
  /** The k of each Red Edge whose Pair survives, because another is lighter. */
  spared?: number[];
}

export interface PictureWell {
  pos: Vec;
  radius: number;
  depth: number;
}

/**
 * All that the board draws. It is never changed in place: hand over a new one. The board has no
 * clock, so whatever moves or fades does so from one Picture to the next.
 */
export interface Picture {
  space: Space;
  wells?: PictureWell[];
  starts: PictureStart[];
  nodes: PictureNode[];
  /** Each stone has its own Weight, and a Home is drawn even at a Starting Point. */
  heavyStones: boolean;
  pairs: PicturePiece[];
  /** All that are not Pairs. */
  pieces: PicturePiece[];
  signals: (ShownSignal & MayRecede)[];
  crossings: ShownCrossing[];
  captures: ShownCapture[];
  draft: PictureDraft | null;
  /** How far a Signal that is being planned would capture. */
  reach?: { side: number; origin: Vec; radius: number } | null;
  cycles: PictureCycle[];
  /** Where the guided game points. */
  spotlight?: Vec | null;
}

export interface BoardViewProps {
  picture: Picture;
  /** Whether a click places a point instead of picking a piece. */
  placing: boolean;
  /** While `placing`: whether points never snap to a piece, and a click on one still picks it. */
  free?: boolean;
  onPick: (target: Target) => void;
  /**
   * While `placing`: a click in space, or each step of a drag of the draft's active point. The
   * point is on the board, and in the bulk it has four coordinates.
   */
  onPlace: (point: Vec, snapped: Target | null) => void;
}
