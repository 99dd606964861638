import { axes } from "./axes";
import { ball } from "./ball";
import { box } from "./box";
import { branes } from "./branes";
import { cycles } from "./cycles";
import { draft } from "./draft";
import type { Layer } from "./frame";
import { hints } from "./hints";
import { nodes } from "./nodes";
import { pairs } from "./pairs";
import { pieces } from "./pieces";
import { seams } from "./seams";
import { signals } from "./signals";
import { starts } from "./starts";
import { captures, crossings } from "./traffic";
import { wells } from "./wells";

/** In order: stones dock at the spots of the layers before them, and hints know every spot. */
export const LAYERS: readonly Layer[] = [
  box,
  ball,
  branes,
  seams,
  axes,
  wells,
  nodes,
  starts,
  pieces,
  pairs,
  crossings,
  signals,
  captures,
  draft,
  cycles,
  hints,
];
