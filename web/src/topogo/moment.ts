/** Any moment of a game, read off the keyframes that the server sends. */

import type { Vec } from "./scene/types";
import type { Account, GameEvent, PairId, Ruleset, State, Track } from "./types";

export const samePlace = (a: Vec, b: Vec): boolean => a.every((x, axis) => x === b[axis]);

export function between(a: Vec, b: Vec, share: number): Vec {
  const part = (axis: 0 | 1 | 2) => a[axis] + (b[axis] - a[axis]) * share;
  return [part(0), part(1), part(2)];
}

export const nodeAt = ({ nodes }: Ruleset, pos: Vec) =>
  nodes.find((node) => samePlace(node.pos, pos));

export const isOnBoard = ({ built, destroyed }: Track, time: number): boolean =>
  built <= time && (destroyed === null || time < destroyed);

/** Where a Travel stone is, and the points still ahead of it. */
export function travelAt(track: Track, time: number): { travel: Vec; route: Vec[] } {
  const leg = track.legs.findLast(([[start]]) => start <= time) ?? [[time, track.home]];
  const [left, from] = leg.findLast(([at]) => at <= time) ?? leg[0];
  const ahead = leg.filter(([at]) => at > time);
  const [next] = ahead;
  return {
    travel: next ? between(from, next[1], (time - left) / (next[0] - left)) : from,
    route: ahead.map(([, pos]) => pos),
  };
}

/** Each side's account. */
export function accountsAt({ accounts }: State, time: number): Account[] {
  return accounts.map((frames) => {
    const frame = frames.findLast((each) => each.time <= time) ?? frames[0];
    const earned = frame.income * (time - frame.time);
    return { ...frame, time, score: frame.score + earned, resource: frame.resource + earned };
  });
}

/** For each Node, the sides that hold it. */
export function holdersAt(state: State, time: number): number[][] {
  const holders = state.ruleset.nodes.map((): number[] => []);
  accountsAt(state, time).forEach(({ nodes }, side) => {
    for (const node of nodes) holders[node]?.push(side);
  });
  return holders;
}

export function destroyedBy({ cycles = [] }: GameEvent): PairId[] {
  const unique = new Map(cycles.flatMap(({ pairs }) => pairs).map((id) => [id.join(), id]));
  return [...unique.values()].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

export const destroys = (collapse: GameEvent, side: number, pair: number | null): boolean =>
  collapse.cycles?.some(({ pairs }) => pairs.some(([s, p]) => s === side && p === pair)) ?? false;

/** The collapse that will take a Pair, if nobody gives another order. */
export const fateOf = (state: State, side: number, pair: number | null) =>
  state.forecast.find((collapse) => destroys(collapse, side, pair));

export const pairOf = ({ position }: State, side: number | null, pair: number | null) =>
  position.pairs.find((each) => each.side === side && each.pair === pair);
