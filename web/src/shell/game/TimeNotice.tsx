import { useEffect, useState } from "preact/hooks";
import { useTimeout } from "../hooks";
import type { LiveGame } from "../net/useGame";
import { Clock } from "./Clock";

const OUTAGE_MS = 8000;
const URGENT_SECONDS = 120;

/** What the clocks don't show: the time left for one's first move, or an outage just past. */
export function TimeNotice({ game }: { game: LiveGame }) {
  const { start_within, outage, you, to_act } = game.state;
  const [told, tell] = useState<number | null>(null);
  useTimeout(() => tell(outage), OUTAGE_MS, [outage]);
  const [isUrgent, setUrgent] = useState(false);
  const untilUrgent = start_within === null ? undefined : 1000 * (start_within - URGENT_SECONDS);
  useEffect(() => setUrgent(untilUrgent !== undefined && untilUrgent <= 0), [untilUrgent]);
  useTimeout(() => setUrgent(true), untilUrgent, [untilUrgent]);
  if (outage && outage !== told) {
    return (
      <p class="banner" role="status">
        The server was down for {outage} s. No clock ran meanwhile.
      </p>
    );
  }
  if (start_within === null || !isUrgent || !to_act.some((seat) => you.includes(seat))) return null;
  return (
    <p class="banner">
      Begin within <Clock left={start_within} running game={game} />
    </p>
  );
}
