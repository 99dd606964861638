import { useEffect, useRef, useState } from "preact/hooks";
import { post } from "../../api/client";
import type { Attempt, Study } from "../../api/types";
import { useLoaded } from "../../shell/net/useLoaded";
import { wantsMotion } from "../../shell/theme";
import { useTask } from "../../shell/ui";
import { sleep } from "../../shell/utils";
import { type Drawing, endsOf, labelled } from "../board/drawing";
import { WRAPPING_JUMP_MS } from "../board/useMoveAnimation";
import { studyOf } from "../coach/api";
import { REFUTATION } from "../coach/judgements";

/** Long enough for a move to land and be seen, before it is answered. */
const PAUSE_MS = WRAPPING_JUMP_MS + 150;

interface Progress {
  moves: string[];
  /** The position after each of the moves. */
  studies: Study[];
  attempt?: Attempt;
  /** First only the token is given away, and then the whole move. */
  hint?: { move: string; whole: boolean };
}

const FRESH: Progress = { moves: [], studies: [] };

function drawingOf({ attempt, hint }: Progress): Drawing | undefined {
  if (attempt?.status === "wrong") return labelled([attempt.reply, REFUTATION]);
  if (!hint) return undefined;
  const arrow = labelled([hint.move, { look: "info", text: "?", meaning: "the hint lands here" }]);
  return { chosen: endsOf(hint.move).source, ...(hint.whole && arrow) };
}

/** A puzzle or a lesson's step, whose moves the server judges. A new `id` starts afresh. */
export function useExercise(
  kind: "puzzles" | "lessons",
  id: string,
  position: string,
  solved: () => void,
) {
  const start = useLoaded(() => studyOf(position), position);
  const [kept, keep] = useState({ id, ...FRESH });
  const progress = kept.id === id ? kept : FRESH;
  useEffect(() => keep({ id, ...FRESH }), [id]);
  const shown = useRef(id);
  shown.current = id;
  const setProgress = (next: Progress) => shown.current === id && keep({ ...next, id });
  const [busy, run] = useTask();
  const { moves, studies, attempt, hint } = progress;
  const ready = start.value?.position === position;
  const study = studies.at(-1) ?? start.value;
  const judge = (played: string[]) =>
    post(`/aether/${kind}/{id}/attempt`, { id, body: { moves: played } });

  const after = async (from: Progress, move: string): Promise<Progress> => {
    const next = await studyOf(from.studies.at(-1)?.position ?? position, undefined, move);
    const text = next.frames[1]?.move?.text ?? move;
    return { moves: [...from.moves, text], studies: [...from.studies, next] };
  };

  const play = async (move: string) => {
    const own = await after(progress, move);
    const seen = sleep(wantsMotion() ? PAUSE_MS : 0);
    setProgress({ ...own, attempt });
    try {
      const verdict = await judge(own.moves);
      setProgress({ ...own, attempt: verdict });
      if (verdict.status === "solved") solved();
      if (verdict.status !== "continue" || !verdict.reply) return;
      const [answered] = await Promise.all([after(own, verdict.reply), seen]);
      setProgress({ ...answered, attempt: verdict });
    } catch (error) {
      setProgress(progress);
      throw error;
    }
  };

  const askHint = async () => {
    const move = hint?.move ?? attempt?.hint ?? (await judge(moves)).hint;
    if (move) setProgress({ ...progress, hint: { move, whole: Boolean(hint) } });
  };

  const status: Attempt["status"] | "fresh" = attempt?.status ?? "fresh";
  return {
    study,
    error: start.error,
    ply: moves.length,
    status,
    text: attempt?.text,
    hint,
    busy: busy || !(ready || start.error),
    open: ready && !busy && (status === "fresh" || status === "continue"),
    drawing: drawingOf(progress),
    /** Fails if the move is not legal. */
    check: (move: string) => after(progress, move),
    play: (move: string) => run(() => play(move)),
    askHint: () => run(askHint),
    /** Takes back a wrong move, or else starts again. */
    retry: () =>
      setProgress(
        status === "wrong" ? { moves: moves.slice(0, -1), studies: studies.slice(0, -1) } : FRESH,
      ),
  };
}

export type Exercise = ReturnType<typeof useExercise>;
