import { useState } from "preact/hooks";
import { useInterval } from "../hooks";
import type { LiveGame } from "../net/useGame";

const LOW_SECONDS = 10;
const TICK_MS = 100;

function face(seconds: number): string {
  if (seconds < LOW_SECONDS) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

interface Props {
  left: number;
  running: boolean;
  game: Pick<LiveGame, "receivedAt" | "lostAt">;
}

/** Counts down from `left` seconds. Only the server decides that time has run out. */
export function Clock({ left, running, game: { receivedAt, lostAt } }: Props) {
  const [, tick] = useState(0);
  useInterval(() => tick(performance.now()), running ? TICK_MS : undefined);
  const used = running ? ((lostAt ?? performance.now()) - receivedAt) / 1000 : 0;
  const seconds = Math.max(0, left - used);
  return (
    <span class="clock" role="timer" data-running={running} data-low={seconds < LOW_SECONDS}>
      {face(seconds)}
    </span>
  );
}
