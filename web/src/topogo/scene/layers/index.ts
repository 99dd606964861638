import { axes } from "./axes";
import { box } from "./box";
import { cycles } from "./cycles";
import { draft } from "./draft";
import type { Layer } from "./frame";
import { hints } from "./hints";
import { nodes } from "./nodes";
import { pairs } from "./pairs";
import { starts } from "./starts";

/** In order: stones dock at the spots of the layers before them, and hints know every spot. */
export const LAYERS: readonly Layer[] = [box, axes, nodes, starts, pairs, draft, cycles, hints];
