import { useEffect, useState } from "preact/hooks";
import { get } from "../../api/client";
import type { Mistake } from "../../api/types";
import { useLatest } from "../../shell/net/useLatest";
import { useShown } from "../playback/playhead";
import type { Playback } from "../playback/usePlayback";
import type { State } from "../types";

const MOST_MISTAKES = 3;

export interface Review {
  side: number;
  setSide(side: number): void;
  /** At each Time with orders: how far ahead the side would have ended, had nobody given another. */
  leads?: { time: number; lead: number }[];
  /** Those found so far, the costliest first. */
  mistakes: Mistake[];
  /** How many of the suspects have been played out, and how many there are. */
  judged: number;
  total?: number;
  error?: unknown;
  /** The mistake that is drawn on the board. */
  shown?: Mistake;
  show(mistake: Mistake): void;
}

/** The review of a finished game, which the server works out a suspect at a time while `isOpen`. */
export function useReview(state: State, playback: Playback, isOpen: boolean): Review | undefined {
  const { id } = state;
  const [side, setSide] = useState(state.you[0] ?? 0);
  const [found, setFound] = useState<Record<number, (Mistake | null)[] | undefined>>({});
  const [chosen, choose] = useState<Mistake>();
  const survey = useLatest(isOpen ? id : null, () => get("/games/{id}/survey", { id }));
  const [verdicts, total] = [found[side] ?? [], survey.value?.suspects[side]];
  const index = verdicts.length;
  const next = useLatest(isOpen && index < (total ?? 0) ? `${side} ${index}` : null, () =>
    get("/games/{id}/suspect", { id, query: { side, index } }),
  );
  useEffect(() => {
    if (next.fresh && next.value) setFound({ ...found, [side]: [...verdicts, next.value.mistake] });
  }, [next.value, next.fresh]);
  const isAtChosen = useShown(playback.head, (time) => time === chosen?.time);
  if (!isOpen || !state.outcome) return undefined;

  return {
    side,
    setSide,
    leads: survey.value?.projections.map(({ time, scores }) => ({
      time,
      lead: (scores[side] ?? 0) - Math.max(...scores.toSpliced(side, 1)),
    })),
    mistakes: verdicts
      .filter((mistake) => mistake !== null)
      .sort((a, b) => b.loss - a.loss)
      .slice(0, MOST_MISTAKES),
    judged: index,
    total,
    error: survey.error ?? next.error,
    shown: isAtChosen && chosen?.side === side ? chosen : undefined,
    show(mistake) {
      playback.seek(mistake.time);
      choose(mistake);
    },
  };
}
