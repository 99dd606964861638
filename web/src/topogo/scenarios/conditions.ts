/** What the scenarios ask of a game. */

import type { GameEvent, Order, Preview } from "../../api/types";
import type { Vec } from "../geometry/types";
import { samePlace } from "../position";
import type { State } from "../types";
import type { Step, StepText } from "./types";

export const [LEARNER, RIVAL] = [0, 1];

/** A Node by its name, or a side's Start by its number. */
export const positionOf = ({ ruleset }: State, at?: string | number): Vec | undefined =>
  typeof at === "number"
    ? ruleset.sides[at]?.start
    : ruleset.nodes.find(({ name }) => name === at)?.pos;

export function isAt(state: State, pos: Vec | undefined, at: string | number): boolean {
  const place = positionOf(state, at);
  return Boolean(pos && place && samePlace(pos, place));
}

export const hasHappened = (
  state: State,
  kind: string,
  test = (_: GameEvent) => true,
  side = LEARNER,
) => state.events.some((event) => event.kind === kind && event.side === side && test(event));

/** The route of each `send` that the learner has given to a Node. */
export const routesTo = (state: State, node: string) =>
  state.events.flatMap(({ kind, side, route = [] }) =>
    kind === "ordered" && side === LEARNER && isAt(state, route.at(-1), node) ? [route] : [],
  );

/** The learner's Pairs that are at a Node or bound for it. */
export const pairsFor = (state: State, node: string) =>
  state.position.pairs.filter(
    ({ side, route, travel }) => side === LEARNER && isAt(state, route.at(-1) ?? travel, node),
  );

export const piecesOf = ({ position }: State, kind: string, side = LEARNER) =>
  (position.pieces ?? []).filter((piece) => piece.side === side && piece.kind === kind);

/** An order about the learner's first piece of a kind, if there is one. */
export const orderFor = (kind: string, order: Order) => (state: State) => {
  const [piece] = piecesOf(state, kind);
  return piece && { ...order, piece: piece.number };
};

export const storeAt = ({ position, ruleset }: State, node: string) =>
  position.stores?.find(
    (store) => store.side === LEARNER && ruleset.nodes[store.node]?.name === node,
  );

/** Whether the Rival, who builds at Time 0, has no Pair left, or no piece of a kind. */
export function hasLost(state: State, kind?: string): boolean {
  const pairs = state.position.pairs.filter(({ side }) => side === RIVAL);
  return state.time > 0 && (kind ? piecesOf(state, kind, RIVAL) : pairs).length === 0;
}

/** Whether running Time would change anything of the learner's. */
export function hasActivity({ held, position, time }: State): boolean {
  const own = [...position.pairs, ...(position.pieces ?? [])].filter(
    ({ side }) => side === LEARNER,
  );
  return held.length > 0 || own.some(({ until, signals_at = 0 }) => until || signals_at > time);
}

/** Whether a Signal of the learner's is going to capture, if nobody gives another order. */
export const willCapture = ({ forecast }: State, piece?: string) =>
  forecast.some(
    (event) => event.side === LEARNER && event.means === "signal" && event.piece === piece,
  );

export const wouldCapture = ({ effects = [] }: Preview) =>
  effects.some(({ kind, side }) => kind === "captured" && side === LEARNER);

/** The Rival's one link. */
export const linkTo =
  (to: string) =>
  ({ time }: State): Order[] =>
    time === 0 ? [{ order: "send", to, weight: 2, home_weight: 1 }] : [];

/** The parts of a step in which the learner links a Node. */
export const linking = (
  node: string,
  words: StepText,
): Pick<Step, "at" | "done" | "wait" | "advice"> => ({
  at: node,
  done: (state) => storeAt(state, node) !== undefined,
  wait: {
    ...words,
    given: (state) => pairsFor(state, node).some(({ planned_weight }) => planned_weight),
  },
  advice: (state) =>
    pairsFor(state, node).length > 0 &&
    "A Pair holds a Node only with Weight. Go back, or let it arrive, choose it under Forces, and Weigh it.",
});
