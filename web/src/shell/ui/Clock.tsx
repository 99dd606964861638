import { useEffect, useState } from "preact/hooks";
import type { ClockState, TimeControl } from "../net/types";

const LOW_SECONDS = 10;
const TICK_MS = 100;

/** `5+3`: minutes at the start, and seconds added each move. */
export const timeControlName = ({ initial, increment }: TimeControl): string =>
  `${Number((initial / 60).toFixed(2))}+${increment}`;

function face(seconds: number): string {
  if (seconds < LOW_SECONDS) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

interface Props {
  clock: ClockState;
  seat: number;
  receivedAt: number;
}

/** Counts down between the server's replies. Only the server decides that time has run out. */
export function Clock({ clock, seat, receivedAt }: Props) {
  const running = clock.running === seat;
  const [, tick] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => tick(performance.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [running]);
  const used = running ? (performance.now() - receivedAt) / 1000 : 0;
  const seconds = Math.max(0, (clock.remaining[seat] ?? 0) - used);
  return (
    <span class="clock" role="timer" data-running={running} data-low={seconds < LOW_SECONDS}>
      {face(seconds)}
    </span>
  );
}
