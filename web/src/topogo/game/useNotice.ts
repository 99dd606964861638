/** Events that deserve a word: losses that are coming, and what has just happened. */

import { useEffect, useMemo, useState } from "preact/hooks";
import type { GameEvent, PairId } from "../../api/types";
import { useShown } from "../playback/playhead";
import type { Playback } from "../playback/usePlayback";
import { pairOf } from "../position";
import { piecesLostIn, proposedWinners, standingsAt } from "../timeline";
import type { State } from "../types";

/** An event stays on show for this share of the game. */
const LINGER = 0.02;
const LAST_CALL_STEPS = 3;

export interface Notice {
  event: GameEvent;
  coming: boolean;
  dismiss(): void;
}

function keyOf(event: GameEvent, coming: boolean): string {
  const { kind, side, party, time } = event;
  const about = piecesLostIn(event).join(" ") || `${side} ${party}`;
  return coming ? `coming ${kind} ${about}` : `past ${kind} ${about} ${time}`;
}

/** The pieces of `sides` that a loss takes, and then those that it spares for being heavier. */
export const atStake = (loss: GameEvent, sides: number[]): PairId[] =>
  [...piecesLostIn(loss), ...(loss.cycles ?? []).flatMap(({ spared = [] }) => spared)].filter(
    ([side]) => sides.includes(side),
  );

const isLastCall = ({ alerts, time, step }: State, loss: GameEvent): boolean =>
  loss.time <= time + LAST_CALL_STEPS * step &&
  alerts.some((alert) => alert.reason === "last_call" && alert.time <= time);

/** A raider is sent to be lost, so its owner needs no warning until it could take Weight. */
function threatsTo(state: State, sides: number[]): GameEvent[] {
  const isRaider = (side: number, number: number) => {
    const pair = pairOf(state, side, number);
    return pair && !pair.weight && !pair.planned_weight && pair.route.length > 0;
  };
  return state.forecast.filter((loss) => {
    if (isLastCall(state, loss)) return atStake(loss, sides).length > 0;
    const pairs = piecesLostIn(loss);
    const raided = pairs.some(([side, pair]) => !sides.includes(side) && isRaider(side, pair));
    return pairs.some(([side, pair]) => sides.includes(side) && (raided || !isRaider(side, pair)));
  });
}

/** A Capitol's fall, or what one of `sides` has lost or been told by another side. */
function isNews({ kind, side = -1, party = -1, means }: GameEvent, sides: number[]): boolean {
  if (kind === "lost" || kind === "allied") return sides.includes(side);
  if (kind === "captured") return means !== "surrender" && sides.includes(party);
  return kind === "fell" || ((kind === "offered" || kind === "broken") && sides.includes(party));
}

/** News of an offer or an Alliance ends when that does, or the game. */
function stillHolds(state: State, { kind, side = -1, party = -1 }: GameEvent, now: number) {
  if (kind !== "offered" && kind !== "allied") return true;
  if (state.outcome && now >= state.time) return false;
  return standingsAt(state, now)[side]?.[kind === "offered" ? "offers" : "allies"].has(party);
}

/** What Time always stops for: news of Capitols and Alliances, and a proposal of a winner. */
export function reasonsToPause(state: State, sides: number[]): string[] {
  const news = state.events.filter(
    (event) => isNews(event, sides) && piecesLostIn(event).length === 0,
  );
  const namedAt = (winner: number) =>
    state.events.findLast(({ kind, amount }) => kind === "agreed" && amount === winner)?.time;
  return [
    ...news.map((event) => keyOf(event, false)),
    ...proposedWinners(state)
      .filter(([, backers]) => !backers.some((side) => sides.includes(side)))
      .map(([winner]) => `winner ${winner} ${namedAt(winner)}`),
  ];
}

export function useNotice(state: State, sides: number[], playback: Playback): Notice | undefined {
  const { head, live, playing } = playback;
  const [dismissed, setDismissed] = useState<string[]>([]);
  const threats = live ? threatsTo(state, sides) : [];
  // A warning that was dismissed comes back at the last call.
  const keyFor = ({ event, coming }: Omit<Notice, "dismiss">) =>
    keyOf(event, coming) + (coming && isLastCall(state, event) ? " now" : "");
  const threatKeys = threats.map((event) => keyFor({ event, coming: true }));
  // Playing on is an answer to a warning.
  useEffect(() => {
    if (playing) setDismissed((old) => [...old, ...threatKeys]);
  }, [playing]);
  useEffect(() => {
    if (!live) setDismissed((old) => old.filter((key) => key.startsWith("coming")));
  }, [live]);

  // A Capitol's fall speaks for its capture.
  const news = useMemo(
    () =>
      state.events.filter(
        (event) => event.kind === "collapse" || (event.piece !== "capitol" && isNews(event, sides)),
      ),
    [state, sides.join()],
  );
  const linger = state.ruleset.time_limit * LINGER;
  const recent = useShown(head, (now) => {
    const fresh = news.filter(({ time }) => time <= now && now <= time + linger);
    return fresh.findLast(({ kind }) => kind === "fell") ?? fresh.at(-1);
  });
  const isCurrent = useShown(head, (now) => recent && stillHolds(state, recent, now));
  const candidates = [
    ...threats.map((event) => ({ event, coming: true })),
    ...(recent && isCurrent ? [{ event: recent, coming: false }] : []),
  ];
  const shown = candidates.find((each) => !dismissed.includes(keyFor(each)));
  if (!shown) return undefined;
  const dismiss = () => setDismissed([...dismissed, keyFor(shown)]);
  return { ...shown, dismiss };
}
