/**
 * Running Time. The server is asked for a short stretch at a time, and the page plays out each
 * stretch while it fetches the next, so what is on show is always a little behind the game.
 */

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { hasStatus } from "../../shell/net/api";
import type { Followed } from "../../shell/net/useGame";
import { useStored } from "../../shell/storage";
import { wantsMotion } from "../../shell/theme";
import { report } from "../../shell/ui/Toasts";
import type { Order, State } from "../types";
import { Playhead } from "./playhead";

export const SPEEDS = [0.5, 1, 2, 4, 8, 16];
const STRETCH_SECONDS = 0.4;
const GLIDE_MS = 250;
const LONGEST_FRAME_MS = 500;
/** With no event ahead, "next event" stops after this share of the game. */
const LONGEST_SKIP = 0.1;

interface Options {
  /** How long the whole game lasts at normal speed. */
  seconds: number;
  /** Whether this page may move the game on, as opposed to replaying it. */
  mayRun: boolean;
  /** Reasons to pause. Each pauses once, when it first appears. */
  interruptions: string[];
  /** Orders that the page gives for a seat by itself. */
  script?: (seat: number) => Order[];
}

export interface Playback {
  head: Playhead;
  playing: boolean;
  /** The present is on show, or is being played towards. Otherwise it is a replay. */
  live: boolean;
  /** Time is standing still on the server, so orders can be given. */
  still: boolean;
  canPlay: boolean;
  /** Units of Time for each second. */
  rate: number;
  speed: number;
  setSpeed(speed: number): void;
  toggle(): void;
  /** Pauses at the present. */
  stop(): void;
  seek(time: number): void;
  skip(direction: 1 | -1): void;
}

const awakeSeats = ({ to_act, you }: State) => to_act.filter((seat) => you.includes(seat));

/** Ends are multiples of one length, so that the seats of one screen keep in step. */
function stretchEnd({ time, step, ruleset }: State, rate: number): number {
  const unit = ruleset.time_limit >= 200 ? 1 : step;
  const length = Math.max(1, Math.round((rate * STRETCH_SECONDS) / unit)) * unit;
  return (Math.floor((time + step / 2) / length) + 1) * length;
}

/** One seat's wait is enough to stop Time. The others sleep until something concerns them. */
async function letRun({ state, act }: Followed<State>, until: number, script: Options["script"]) {
  const seats = awakeSeats(state);
  const limit = state.ruleset.time_limit;
  for (const seat of seats) {
    const wait = seat === seats.at(-1) ? Math.min(until, limit) : limit;
    await act("orders", { seat, time: state.time, orders: script?.(seat) ?? [], until: wait });
  }
}

export function usePlayback(game: Followed<State>, options: Options): Playback {
  const { state } = game;
  const head = useMemo(() => new Playhead(state.time), []);
  const [{ playing, live }, setMode] = useState({ playing: false, live: true });
  const [asking, setAsking] = useState(false);
  const [stored, setSpeed] = useStored("topogo.speed", 1);
  const speed = SPEEDS.includes(stored) ? stored : 1;
  const rate = (speed * state.ruleset.time_limit) / options.seconds;
  const mayRun = options.mayRun && !state.outcome;
  const still = !asking && awakeSeats(state).length > 0;
  const stop = () => setMode({ playing: false, live: true });

  const ask = async (until: number) => {
    setAsking(true);
    try {
      await letRun(game, until, options.script);
    } catch (error) {
      stop();
      // Another tab has moved the game on, and its state is on the way.
      if (!hasStatus(error, 409)) report(error);
    }
    setAsking(false);
  };

  const seen = useMemo(() => new Set(options.interruptions), []);
  const interrupted = options.interruptions.some((reason) => !seen.has(reason));
  const halted = playing && live && (interrupted || !mayRun);
  useLayoutEffect(() => {
    for (const reason of options.interruptions) seen.add(reason);
    if (halted) stop();
  });

  const frame = useRef((_seconds: number) => {});
  frame.current = (seconds) => {
    if (!playing || halted) return;
    head.move(Math.min(head.time + rate * seconds, state.time));
    if (!live && head.time === state.time) stop();
    if (live && still && state.time - head.time < rate * STRETCH_SECONDS) {
      ask(stretchEnd(state, rate));
    }
  };
  useEffect(() => {
    if (playing) return animate((ms) => frame.current(Math.min(ms, LONGEST_FRAME_MS) / 1000));
  }, [playing]);
  useLayoutEffect(() => {
    if (live && !playing) return glide(head, state.time);
  }, [live, playing, state.time]);

  const seek = (time: number) => {
    head.move(Math.max(0, Math.min(time, state.time)));
    setMode({ playing: false, live: time >= state.time });
  };
  const toggle = () => {
    if (playing || !live || mayRun) return setMode({ playing: !playing, live });
    if (!state.outcome) return;
    head.move(0);
    setMode({ playing: true, live: false });
  };
  const skip = (direction: 1 | -1) => {
    const times = state.events.map(({ time }) => time);
    if (direction < 0) return seek(times.findLast((time) => time < head.time) ?? 0);
    if (!live) return seek(times.find((time) => time > head.time) ?? state.time);
    stop();
    if (mayRun && still) ask(state.time + state.ruleset.time_limit * LONGEST_SKIP);
  };
  const canPlay = !live || mayRun || state.outcome !== null;
  return { head, playing, live, still, canPlay, rate, speed, setSpeed, toggle, stop, seek, skip };
}

/** Calls `step` with each frame's milliseconds until it returns false, or is cancelled. */
function animate(step: (ms: number) => unknown): () => void {
  let last = performance.now();
  const next = () => {
    const now = performance.now();
    if (step(now - last) !== false) request = requestAnimationFrame(next);
    last = now;
  };
  let request = requestAnimationFrame(next);
  return () => cancelAnimationFrame(request);
}

function glide(head: Playhead, to: number): (() => void) | undefined {
  const from = head.time;
  if (from === to || !wantsMotion()) return void head.move(to);
  let share = 0;
  return animate((ms) => {
    share += ms / GLIDE_MS;
    head.move(share < 1 ? from + (to - from) * share : to);
    return share < 1;
  });
}
