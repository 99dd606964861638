import type { Decider, Frame, Vector } from "../types";
import type { Marks } from "./Cells";

interface History {
  marks: Marks;
  memories: Record<string, string>;
  arrow?: { kind: "trail" | "decisive"; source: string; jump: Vector };
}

export interface Ending extends Decider {
  jump: Vector;
}

/** How the board shows what just happened: the last move, or the pair that decided the game. */
export function history({ move }: Frame, ply: number, ending?: Ending): History {
  if (ending && ply >= ending.ply) {
    const { cells, tokens, jump } = ending;
    const merged = ply > ending.ply;
    return {
      marks: { pair: cells },
      memories: merged ? { [cells[0]]: tokens[0], [cells[1]]: tokens[1] } : {},
      arrow: { kind: "decisive", source: cells[0], jump },
    };
  }
  return {
    marks: { last: [move?.source, move?.target] },
    memories: {},
    arrow: move ? { kind: "trail", source: move.source, jump: move.jump } : undefined,
  };
}
