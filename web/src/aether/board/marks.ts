import type { Decider, Frame, Vector } from "../types";
import type { Marks } from "./Cells";

interface Past {
  marks: Marks;
  memories: Record<string, string>;
  arrow?: { kind: "trail" | "decisive"; source: string; jump: Vector };
}

/** How the board shows what just happened: the last move, or the pair that decided the game. */
export function pastOf({ move }: Frame, decider?: Decider | null): Past {
  if (!move) return { marks: {}, memories: {} };
  const { source, target, jump } = move;
  if (!decider) {
    const marks = { last: [source, target] };
    return { marks, memories: {}, arrow: { kind: "trail", source, jump } };
  }
  return {
    marks: { pair: decider.cells },
    memories: { [source]: decider.tokens[0], [target]: decider.tokens[1] },
    arrow: { kind: "decisive", source, jump },
  };
}
