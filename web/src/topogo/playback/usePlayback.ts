/**
 * Running Time. The server is asked for a short interval at a time, and the page plays out each
 * interval while it fetches the next, so what is on show is always a little behind the game. Other
 * people's pages do the same, so Time runs while all of them play, at the slowest one's speed.
 */

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { hasStatus } from "../../api/client";
import type { Order } from "../../api/types";
import type { LiveGame } from "../../shell/net/useGame";
import { useStored } from "../../shell/storage";
import { wantsMotion } from "../../shell/theme";
import { report } from "../../shell/ui";
import { clamp } from "../../shell/utils";
import { hasRemotePlayers } from "../seats";
import type { State } from "../types";
import { Playhead } from "./playhead";
import { useInterrupt } from "./useInterrupt";

export const SPEEDS = [0.5, 1, 2, 4, 8, 16];
const INTERVAL_SECONDS = 0.4;
const EASE_MS = 250;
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
  /** The next Time at which a reason to pause is due. */
  wakeAt?: number;
  /** The Time at which the player's turn timer last ran out. Playing doesn't outlast that. */
  timedOutAt?: number;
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
  /** The interruptions that last stopped Time, until it runs again. */
  pausedFor: string[];
  /** Units of Time for each second. */
  rate: number;
  speed: number;
  setSpeed(speed: number): void;
  toggle(): void;
  /** Plays on from the present. */
  play(): void;
  /** Tells the server that the player is here and not ready, and pauses at the present. */
  recall(): void;
  /** Pauses at the present. Among other people, that holds Time for them too. */
  stop(): void;
  seek(time: number): void;
  /** Plays the past from a Time. */
  replay(from: number): void;
  skip(direction: 1 | -1): void;
}

const seatsToAct = ({ to_act, you }: State) => to_act.filter((seat) => you.includes(seat));

function intervalLength({ step, ruleset }: State, rate: number): number {
  const unit = ruleset.time_limit >= 200 ? 1 : step;
  return Math.max(1, Math.round((rate * INTERVAL_SECONDS) / unit)) * unit;
}

/** Ends are multiples of one length, so that the seats keep in step. */
function intervalEnd(state: State, rate: number): number {
  const length = intervalLength(state, rate);
  return (Math.floor((state.time + state.step / 2) / length) + 1) * length;
}

/**
 * Among other people, a page that is far `behind` hurries, since its turn may be running out. One
 * that waits for a slower page eases off, and so doesn't move in jerks.
 */
function sharedRate(state: State, behind: number, rate: number, speed: number): number {
  const closing = behind / INTERVAL_SECONDS;
  if (behind > 2 * intervalLength(state, rate)) return Math.max(closing, rate);
  return Math.min(rate, Math.max(closing, rate / speed / 2));
}

/** One seat's wait is enough to stop Time. The others sleep until something concerns them. */
async function letRun({ state, act }: LiveGame<State>, until: number, script: Options["script"]) {
  const seats = seatsToAct(state);
  const limit = state.ruleset.time_limit;
  for (const seat of seats) {
    const wait = seat === seats.at(-1) ? Math.min(until, limit) : limit;
    await act("orders", { seat, time: state.time, orders: script?.(seat) ?? [], until: wait });
  }
}

export function usePlayback(game: LiveGame<State>, options: Options): Playback {
  const { state } = game;
  const head = useMemo(() => new Playhead(state.time), []);
  const [{ playing, live }, setMode] = useState({ playing: false, live: true });
  const [asking, setAsking] = useState(false);
  const [stored, setSpeed] = useStored("topogo.speed", 1);
  const speed = SPEEDS.includes(stored) ? stored : 1;
  const rate = (speed * state.ruleset.time_limit) / options.seconds;
  const mayRun = options.mayRun && !state.outcome;
  const still = !asking && seatsToAct(state).length > 0;
  const hasRemote = hasRemotePlayers(state);
  const pause = () => setMode({ playing: false, live: true });
  const interrupt = useInterrupt(game, hasRemote && mayRun, asking);
  const stop = () => {
    pause();
    if (!still) interrupt.begin();
  };
  const recall = () => {
    pause();
    interrupt.begin();
  };
  const play = () => {
    interrupt.cancel();
    setMode({ playing: true, live: true });
  };
  useLayoutEffect(() => {
    if (options.timedOutAt !== undefined && live) pause();
  }, [options.timedOutAt]);

  const ask = async (until: number) => {
    setAsking(true);
    try {
      await letRun(game, until, options.script);
    } catch (error) {
      pause();
      // Another tab or the turn timer has moved the game on, and its state is on the way.
      if (!hasStatus(error, 409)) report(error);
    }
    setAsking(false);
  };

  const seen = useMemo(() => new Set(options.interruptions), []);
  const unseen = options.interruptions.filter((reason) => !seen.has(reason));
  const halted = playing && live && (unseen.length > 0 || !mayRun);
  const lastPause = useRef({ time: -1, reasons: unseen });
  if (halted) lastPause.current = { time: state.time, reasons: unseen };
  const pausedFor = lastPause.current.time === state.time ? lastPause.current.reasons : [];
  useLayoutEffect(() => {
    for (const reason of options.interruptions) seen.add(reason);
    if (halted) stop();
  });

  const frame = useRef((_seconds: number) => {});
  frame.current = (seconds) => {
    if (!playing || halted) return;
    const pace = hasRemote && live ? sharedRate(state, state.time - head.time, rate, speed) : rate;
    head.move(Math.min(head.time + pace * seconds, state.time));
    if (!live && head.time === state.time) pause();
    if (live && still && state.time - head.time < rate * INTERVAL_SECONDS) {
      ask(Math.min(intervalEnd(state, rate), options.wakeAt ?? Infinity));
    }
  };
  useEffect(() => {
    if (playing) return animate((ms) => frame.current(Math.min(ms, LONGEST_FRAME_MS) / 1000));
  }, [playing]);
  useLayoutEffect(() => {
    if (live && !playing) return easeTo(head, state.time);
  }, [live, playing, state.time]);

  const seek = (time: number) => {
    head.move(clamp(time, 0, state.time));
    setMode({ playing: false, live: time >= state.time });
  };
  const replay = (from: number) => {
    head.move(from);
    setMode({ playing: true, live: false });
  };
  const toggle = () => {
    if (!live) return setMode({ playing: !playing, live });
    if (playing) return stop();
    if (mayRun) return play();
    if (state.outcome) replay(0);
  };
  const skip = (direction: 1 | -1) => {
    const times = state.events.map(({ time }) => time);
    if (direction < 0) return seek(times.findLast((time) => time < head.time) ?? 0);
    if (!live) return seek(times.find((time) => time > head.time) ?? state.time);
    pause();
    interrupt.cancel();
    if (mayRun && still) ask(state.time + state.ruleset.time_limit * LONGEST_SKIP);
  };
  const canPlay = !live || mayRun || state.outcome !== null;
  const controls = { setSpeed, toggle, play, recall, stop, seek, replay, skip };
  return { head, playing, live, still, canPlay, pausedFor, rate, speed, ...controls };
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

function easeTo(head: Playhead, to: number): (() => void) | undefined {
  const from = head.time;
  if (from === to || !wantsMotion()) return void head.move(to);
  let share = 0;
  return animate((ms) => {
    share += ms / EASE_MS;
    head.move(share < 1 ? from + (to - from) * share : to);
    return share < 1;
  });
}
