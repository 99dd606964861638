/** A point in board units: the board runs from the origin to its size, and z points up. */
export type Vec = readonly [number, number, number];

export type Target =
  | { kind: "node"; index: number }
  | { kind: "stone"; side: number; pair: number; end: "home" | "travel" }
  | { kind: "start"; side: number };

export interface PictureStart {
  side: number;
  pos: Vec;
  label: string;
}

export interface PictureNode {
  name: string;
  pos: Vec;
  value: number;
  holders: number[];
  shade: "safe" | "unsafe" | "plain";
  selected: boolean;
}

export interface PicturePair {
  side: number;
  number: number;
  home: Vec;
  travel: Vec;
  weighted: boolean;
  /** The waypoints and the goal still ahead of the Travel stone. */
  route: Vec[];
  selected: boolean;
  threatened: boolean;
}

export interface PictureDraft {
  side: number;
  /** The start, the waypoints and the goal. */
  points: Vec[];
  /** The index of the point being placed. */
  active: number | null;
  collapseAt: Vec | null;
}

export interface PictureCycle {
  /** The edge from stone 2k to 2k + 1 is Red, and the edge on from there is Black. */
  stones: Vec[];
  red: number;
  black: number;
  predicted: boolean;
}

/** All that the board draws. It is never changed in place: hand over a new one. */
export interface Picture {
  size: Vec;
  starts: PictureStart[];
  nodes: PictureNode[];
  pairs: PicturePair[];
  draft: PictureDraft | null;
  cycles: PictureCycle[];
  /** Where the guided game points. */
  spotlight?: Vec | null;
}

export interface BoardViewProps {
  picture: Picture;
  /** Whether a click places a point instead of picking a piece. */
  placing: boolean;
  onPick: (target: Target) => void;
  /** While `placing`: a click in space, or each step of a drag of the draft's active point. */
  onPlace: (point: Vec, snapped: Target | null, dragged?: boolean) => void;
}
