import { useRef, useState } from "preact/hooks";
import type { Order, Preview, Quote } from "../../api/types";
import type { LiveGame } from "../../shell/net/useGame";
import { type Latest, useLatest } from "../../shell/net/useLatest";
import { useTask } from "../../shell/ui";
import { previewOrder, quoteNodes } from "../api";
import { featuresOf } from "../features";
import type { Vec } from "../geometry/types";
import type { Playback } from "../playback/usePlayback";
import { pairOf, sitePlace, type Target } from "../position";
import { hasRemotePlayers } from "../seats";
import type { State } from "../types";
import { type Plan, planAfter, planRaid, type Selected, selectedPiece, siteOf } from "./plan";
import type { AnchoredRoute, Route } from "./route";
import { type OpenPlan, usePlan } from "./usePlan";

/** While Time runs, the Nodes are quoted afresh this often. With stores that costs too much. */
const REQUOTE_SECONDS = 2;

export interface Orders {
  side: number;
  /** Whether orders go unquoted, as in a puzzle. */
  unaided: boolean;
  /** What is selected, what can be done with it, and what is chosen so far. */
  plan?: OpenPlan;
  /** Whether a plan is put aside while the past is on show. */
  suspended: boolean;
  /** Changes the plan, which stops Time. */
  replan(plan: Plan): void;
  close(): void;
  selected?: Selected;
  /** The places to mark: the goal, the point being placed, and a Node that is selected. */
  marked: Vec[];
  route?: AnchoredRoute;
  reroute(route: Route): void;
  pick(target: Target): void;
  raid(): void;
  /** The plan as an order, once it is complete. */
  order?: Order;
  preview: Latest<Preview>;
  /** What a plain order to each Node would do. */
  quotes: Latest<(Quote | null)[]>;
  /** Whether an order can be given this instant. */
  ready: boolean;
  /** Gives an order, after any that must come `before` it. */
  give(order: Order, before?: Order[]): void;
  /** Drops one of the held batches, at no cost. */
  withdraw(index: number): void;
  /** Names a winner, or nobody, and plays on: the others hear of it only once Time runs. */
  proposeWinner(winner?: number): void;
}

/** Everything for giving `side`'s orders; nothing if it can give none. */
export function useOrders(
  { state, act }: LiveGame<State>,
  seat: number | null,
  playback: Playback,
  unaided = false,
): Orders | undefined {
  const { id, time, held } = state;
  const side = seat !== null && !state.outcome && state.position.playing.includes(seat) ? seat : -1;
  const [busy, run] = useTask();
  // A plan belongs to one side, and lasts until the game is played on.
  const [kept, keep] = useState<{ side: number; plan: Plan }>();
  const paused = side >= 0 && playback.live && !playback.playing;
  const own = kept?.side === side && (paused || !playback.live) ? kept.plan : undefined;
  // An order that is being given is not quoted again, as if it were a second one.
  const quoted = useRef("");
  if (!busy) quoted.current = JSON.stringify([side, time, held]);
  const stamp = quoted.current;
  const drafted = usePlan(state, side, own, stamp, unaided);
  if (kept && !drafted) keep(undefined);
  const plan = playback.live ? drafted : undefined;

  const { order, route, choice } = plan?.form ?? {};
  const asked = order && !unaided ? stamp + JSON.stringify([choice?.before, order]) : null;
  const preview = useLatest(asked, () => previewOrder(id, side, order as Order, choice?.before));
  const selected = plan && selectedPiece(plan.subject);
  const pair = selected?.side === side ? pairOf(state, side, selected.number) : undefined;
  const mover = pair && pair.weight === (pair.home_weight ?? 0) ? pair.pair : undefined;
  const moment = useRef("");
  const isAsked = !playback.playing && (playback.still || plan || !moment.current);
  if (isAsked) moment.current = `${stamp} ${mover}`;
  else if (playback.playing && !featuresOf(state.ruleset).stores)
    moment.current = `${Math.floor(time / (playback.rate * REQUOTE_SECONDS))}`;
  const quotes = useLatest(side >= 0 && playback.live && !unaided ? moment.current : null, () =>
    quoteNodes(id, side, mover),
  );
  if (side < 0) return undefined;

  const hold = (orders: Order[]) => act("orders", { seat: side, time, orders, ready: false });
  const close = () => keep(undefined);
  const replan = (next: Plan) => {
    playback.stop();
    keep({ side, plan: next });
  };
  const reroute = ({ points, active }: Route) =>
    plan && replan({ ...plan, route: { points, active } });
  const pick = (target: Target) => replan(planAfter(state, side, drafted, target));
  const raid = () => replan(planRaid(state, side));
  const site = plan && siteOf(state, plan.subject);
  const marked = [
    ...(route?.points.filter((_, n, { length }) => n === route.active || n === length - 1) ?? []),
    ...(site === undefined ? [] : [sitePlace(state.ruleset, site)]),
  ];
  const give = (given: Order, before: Order[] = []) =>
    run(async () => {
      await hold([...before, given]);
      close();
    });
  const withdraw = (index: number) =>
    run(async () => {
      if (!state.to_act.includes(side)) await hold([]);
      for (const _ of held.slice(index)) await act("takeback", { seat: side });
      for (const batch of held.slice(index + 1)) await hold(batch);
    });
  const proposeWinner = (winner?: number) =>
    run(async () => {
      await hold([{ order: "agree", winner }]);
      playback.play();
    });
  // Among other people, an order ends its side's wait.
  const ready = paused && (playback.still || hasRemotePlayers(state)) && !busy;
  const suspended = drafted !== plan;
  const making = { plan, suspended, replan, close, selected, marked, route, reroute, pick, raid };
  return { side, unaided, ...making, order, preview, quotes, ready, give, withdraw, proposeWinner };
}
