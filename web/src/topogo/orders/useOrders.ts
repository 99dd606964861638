import { useState } from "preact/hooks";
import type { Followed } from "../../shell/net/useGame";
import { useTask } from "../../shell/ui/useTask";
import { previewOrder, surveyNodes } from "../api";
import type { Playback } from "../game/usePlayback";
import { pairOf } from "../moment";
import type { Order, Preview, Quote, State } from "../types";
import { type Draft, orderOf } from "./draft";
import { type Latest, useLatest } from "./useLatest";

/** While Time runs, the Nodes are shaded afresh this often. */
const SURVEY_SECONDS = 2;

export interface Orders {
  side: number;
  draft: Draft | null;
  /** Changes the draft, which stops Time. */
  edit(draft: Draft | null): void;
  /** The draft as an order, once it has a goal. */
  order?: Order;
  preview: Latest<Preview>;
  /** What a plain order to each Node would do. */
  survey: Latest<(Quote | null)[]>;
  /** Whether an order can be given this instant. */
  ready: boolean;
  give(order: Order): void;
  /** Drops one of the held batches, at no cost. */
  withdraw(index: number): void;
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
  // A draft belongs to one side and one pause.
  const [kept, keep] = useState<{ side: number; draft: Draft | null }>();
  const paused = side >= 0 && playback.live && !playback.playing;
  const own = paused && kept?.side === side ? kept.draft : null;
  const draft = own && (own.pair === null || pairOf(state, side, own.pair)) ? own : null;
  if (kept && !draft) keep(undefined);

  const order = draft ? orderOf(state, draft) : undefined;
  const stamp = JSON.stringify([side, time, held]);
  const preview = useLatest(order ? stamp + JSON.stringify(order) : null, async () =>
    previewOrder(id, side, order as Order),
  );
  const selected = pairOf(state, side, draft?.pair ?? null);
  const mover = selected && !selected.weight ? selected.pair : undefined;
  const moment = playback.playing ? Math.floor(time / (playback.rate * SURVEY_SECONDS)) : stamp;
  const survey = useLatest(side >= 0 && playback.live ? `${moment} ${mover}` : null, () =>
    surveyNodes(id, side, mover),
  );
  if (side < 0) return undefined;

  const hold = (orders: Order[]) => act("orders", { seat: side, time, orders, ready: false });
  const edit = (next: Draft | null) => {
    if (next) playback.stop();
    keep({ side, draft: next });
  };
  const give = (given: Order) =>
    run(async () => {
      await hold([given]);
      keep(undefined);
    });
  const withdraw = (index: number) =>
    run(async () => {
      for (const _ of held.slice(index)) await act("takeback", { seat: side });
      for (const batch of held.slice(index + 1)) await hold(batch);
    });
  const ready = paused && playback.still && !busy;
  return { side, draft, edit, order, preview, survey, ready, give, withdraw };
}
