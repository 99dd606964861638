import { useRef, useState } from "preact/hooks";
import type { Followed } from "../../shell/net/useGame";
import { useTask } from "../../shell/ui/useTask";
import { previewOrder, surveyNodes } from "../api";
import { hasCompany } from "../company/seating";
import type { Playback } from "../game/usePlayback";
import { pairOf, sitePlace } from "../moment";
import type { Target, Vec } from "../scene/types";
import type { Order, Preview, Quote, State } from "../types";
import { type Draft, type Journey, orderOf, origin, picked, type Route, raiding } from "./draft";
import { type Plan, planAfter, planRaid, type Selected, siteOf, unitOf } from "./plan";
import { type Latest, useLatest } from "./useLatest";
import { type OpenPlan, usePlan } from "./usePlan";

/** While Time runs at level 1, the Nodes are shaded afresh this often. Above, it costs too much. */
const SURVEY_SECONDS = 2;

export interface Orders {
  side: number;
  /** Level 1's order in the making. */
  draft: Draft | null;
  /** Changes the draft, which stops Time. With `null`, it closes a plan too. */
  edit(draft: Draft | null): void;
  /** From level 2: what is selected, what can be done with it, and what is chosen so far. */
  plan?: OpenPlan;
  /** Changes the plan, which stops Time. */
  replan(plan: Plan): void;
  /** Whether there is a draft or a plan. */
  open: boolean;
  selected?: Selected;
  /** The places to mark: the goal, and a Node that is selected. */
  marked: Vec[];
  route?: Journey;
  reroute(route: Route): void;
  pick(target: Target): void;
  raid(): void;
  /** The draft or the plan as an order, once it is complete. */
  order?: Order;
  preview: Latest<Preview>;
  /** What a plain order to each Node would do. */
  survey: Latest<(Quote | null)[]>;
  /** Whether an order can be given this instant. */
  ready: boolean;
  give(order: Order): void;
  /** Drops one of the held batches, at no cost. */
  withdraw(index: number): void;
  /** Names a winner, or nobody, and plays on: the others hear of it only once Time runs. */
  nominate(winner?: number): void;
}

/** Everything for giving `side`'s orders; nothing if it can give none. */
export function useOrders(
  { state, act }: Followed<State>,
  seat: number | null,
  playback: Playback,
): Orders | undefined {
  const { id, time, held } = state;
  const side = seat !== null && !state.outcome && state.position.playing.includes(seat) ? seat : -1;
  const [busy, run] = useTask();
  // A draft or a plan belongs to one side and one pause.
  const [kept, keep] = useState<{ side: number; draft?: Draft; plan?: Plan }>();
  const paused = side >= 0 && playback.live && !playback.playing;
  const own = paused && kept?.side === side ? kept : undefined;
  const isGone = own?.draft?.pair && !pairOf(state, side, own.draft.pair);
  const draft = isGone ? null : (own?.draft ?? null);
  // An order that is being given is not quoted again, as if it were a second one.
  const quoted = useRef("");
  if (!busy) quoted.current = JSON.stringify([side, time, held]);
  const stamp = quoted.current;
  const plan = usePlan(state, side, own?.plan, stamp);
  const open = Boolean(draft ?? plan);
  if (kept && !open) keep(undefined);

  const order = draft ? orderOf(state, draft) : plan?.form?.order;
  const preview = useLatest(order ? stamp + JSON.stringify(order) : null, async () =>
    previewOrder(id, side, order as Order),
  );
  const selected: Selected | undefined = draft?.pair
    ? { side, number: draft.pair }
    : plan && unitOf(plan.subject);
  const pair = selected?.side === side ? pairOf(state, side, selected.number) : undefined;
  const mover = pair && pair.weight === (pair.home_weight ?? 0) ? pair.pair : undefined;
  const isBasic = state.ruleset.level === 1;
  const moment = useRef("");
  const isAsked = !playback.playing && (playback.still || open || !moment.current);
  if (isAsked) moment.current = `${stamp} ${mover}`;
  else if (isBasic && playback.playing)
    moment.current = `${Math.floor(time / (playback.rate * SURVEY_SECONDS))}`;
  const survey = useLatest(side >= 0 && playback.live ? moment.current : null, () =>
    surveyNodes(id, side, mover),
  );
  if (side < 0) return undefined;

  const hold = (orders: Order[]) => act("orders", { seat: side, time, orders, ready: false });
  const edit = (next: Draft | null) => {
    if (next) playback.stop();
    keep(next ? { side, draft: next } : undefined);
  };
  const replan = (next: Plan) => {
    playback.stop();
    keep({ side, plan: next });
  };
  const route = draft ? { ...draft, origin: origin(state, side, draft) } : plan?.form?.route;
  const reroute = ({ points, active }: Route) => {
    if (draft) edit({ ...draft, points, active });
    else if (plan) replan({ ...plan, route: { points, active } });
  };
  const pick = (target: Target) =>
    isBasic
      ? edit(picked(state, side, draft, target))
      : replan(planAfter(state, side, plan, target));
  const raid = () => (isBasic ? edit(raiding(state, side, null)) : replan(planRaid(state, side)));
  const site = plan && siteOf(state, plan.subject);
  const marked = [
    ...(route?.points.slice(-1) ?? []),
    ...(site === undefined ? [] : [sitePlace(state.ruleset, site)]),
  ];
  const give = (given: Order) =>
    run(async () => {
      await hold([given]);
      keep(undefined);
    });
  const withdraw = (index: number) =>
    run(async () => {
      if (!state.to_act.includes(side)) await hold([]);
      for (const _ of held.slice(index)) await act("takeback", { seat: side });
      for (const batch of held.slice(index + 1)) await hold(batch);
    });
  const nominate = (winner?: number) =>
    run(async () => {
      await hold([{ order: "agree", winner }]);
      playback.play();
    });
  // Among other people, an order ends its side's wait.
  const ready = paused && (playback.still || hasCompany(state)) && !busy;
  const making = { draft, edit, plan, replan, open, selected, marked, route, reroute, pick, raid };
  return { side, ...making, order, preview, survey, ready, give, withdraw, nominate };
}
