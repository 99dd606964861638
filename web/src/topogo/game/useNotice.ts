/** Collapses that deserve a word: those that are coming, and the one that has just happened. */

import { useEffect, useState } from "preact/hooks";
import { destroyedBy, pairOf } from "../moment";
import type { GameEvent, State } from "../types";
import { useShown } from "./playhead";
import type { Playback } from "./usePlayback";

/** A collapse stays on show for this share of the game. */
const LINGER = 0.02;

export interface Notice {
  collapse: GameEvent;
  coming: boolean;
  dismiss(): void;
}

const keyOf = (collapse: GameEvent, coming: boolean) =>
  `${coming ? "coming" : "past"} ${destroyedBy(collapse).join(" ")}`;

/** A raider is sent to be lost, so its owner needs no warning. */
function threatsTo(state: State, sides: number[]): GameEvent[] {
  const isRaider = (side: number, number: number) => {
    const pair = pairOf(state, side, number);
    return pair && !pair.weight && !pair.planned_weight && pair.route.length > 0;
  };
  return state.forecast.filter((collapse) => {
    const pairs = destroyedBy(collapse);
    const raided = pairs.some(([side, pair]) => !sides.includes(side) && isRaider(side, pair));
    return pairs.some(([side, pair]) => sides.includes(side) && (raided || !isRaider(side, pair)));
  });
}

/** What Time should stop for: a new threat to one of `sides`, or the loss of a weighted Pair. */
export function alarms(state: State, sides: number[]): string[] {
  const lost = state.tracks.filter(
    ({ side, weighted, destroyed }) => sides.includes(side) && weighted !== null && destroyed,
  );
  return [
    ...threatsTo(state, sides).map((collapse) => keyOf(collapse, true)),
    ...lost.map(({ side, pair }) => `lost ${side} ${pair}`),
  ];
}

export function useNotice(state: State, sides: number[], playback: Playback): Notice | undefined {
  const { head, live, playing } = playback;
  const [dismissed, setDismissed] = useState<string[]>([]);
  const threats = live ? threatsTo(state, sides) : [];
  const threatKeys = threats.map((threat) => keyOf(threat, true));
  // Playing on is an answer to a warning.
  useEffect(() => {
    if (playing) setDismissed((old) => [...old, ...threatKeys]);
  }, [playing]);
  useEffect(() => {
    if (!live) setDismissed((old) => old.filter((key) => key.startsWith("coming")));
  }, [live]);

  const collapses = state.events.filter(({ kind }) => kind === "collapse");
  const linger = state.ruleset.time_limit * LINGER;
  const recent = useShown(head, (now) =>
    collapses.findLast(({ time }) => time <= now && now <= time + linger),
  );
  const candidates = [
    ...threats.map((collapse) => ({ collapse, coming: true })),
    ...(recent ? [{ collapse: recent, coming: false }] : []),
  ];
  const shown = candidates.find((each) => !dismissed.includes(keyOf(each.collapse, each.coming)));
  if (!shown) return undefined;
  const dismiss = () => setDismissed([...dismissed, keyOf(shown.collapse, shown.coming)]);
  return { ...shown, dismiss };
}
