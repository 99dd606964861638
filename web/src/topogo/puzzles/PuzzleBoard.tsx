/** A puzzle on the parts of a game's page. It is no stored game, and its orders are not quoted. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Order, TopoGoPuzzle } from "../../api/types";
import type { LiveGame } from "../../shell/net/useGame";
import { Button, useTask } from "../../shell/ui";
import { GamePageContext } from "../context";
import { Board } from "../game/Board";
import { NoticeCard } from "../game/NoticeCard";
import { TimeBar } from "../game/TimeBar";
import { useNotice } from "../game/useNotice";
import { Lists, type Tab } from "../lists/Lists";
import { OrderBar } from "../orderForm/OrderBar";
import { OrderCard } from "../orderForm/OrderCard";
import { useOrders } from "../orders/useOrders";
import { usePlayback } from "../playback/usePlayback";
import { pairOf, sitePlace, type Target } from "../position";
import { sideStyle } from "../sides/styles";
import { orderText, placeName, siteName } from "../text";
import type { State } from "../types";
import "../game/layout.css";

/** How long a whole game would take to replay. */
const SECONDS = 16;

export interface Attempt {
  order: Order;
  result: TopoGoPuzzle;
  /** Whether it is the reader's answer, as opposed to a solution that was asked for. */
  isOwn: boolean;
}

interface Props {
  puzzle: TopoGoPuzzle;
  attempt?: Attempt;
  answer(order: Order): Promise<void>;
  reveal(): Promise<void>;
  retry(): void;
  next(): void;
  /** The heading, and the choice of a puzzle. */
  children: ComponentChildren;
}

/** The keys of a stored game that the page's parts read. */
function stateOf({ view, ruleset, side, verdict }: TopoGoPuzzle): State {
  const players = [0, 1].map((each) => ({ kind: each === side ? "person" : "bot", name: null }));
  const seating = { players, you: [side], seat: side, to_act: verdict ? [] : [side] };
  return { ...view, ...seating, ruleset, id: "", outcome: null, clock: null } as State;
}

function taskOf(state: State, { kind, side, target }: TopoGoPuzzle) {
  if (kind === "reach") {
    return {
      title: `Reach ${siteName(state, target)} without a collapse`,
      text: "The straight route would close a cycle. Choose the Node, press Edit route, and add a waypoint.",
      spotlight: sitePlace(state.ruleset, target),
    };
  }
  const spotlight = pairOf(state, kind === "raid" ? 1 - side : side, target)?.travel;
  const place = spotlight && placeName(state, spotlight);
  return kind === "raid"
    ? {
        title: `Destroy ${sideStyle(1 - side).name}'s Pair at ${place}`,
        text: "Press Raid, and aim it so that it closes a cycle with that Pair. It must cost you nothing but raiders, or Pairs that are lost anyway.",
        spotlight,
      }
    : {
        title: `Save your Pair at ${place}`,
        text: "A raider is on its way. Press Raid, and collapse it first, at no cost to your other Pairs.",
        spotlight,
      };
}

const FAILURES = {
  reach: "Your Pair does not come to hold the Node.",
  raid: "The Pair survives.",
  save: "Your Pair still collapses.",
};

export function PuzzleBoard({ puzzle, attempt, answer, reveal, retry, next, children }: Props) {
  const { side } = puzzle;
  const start = useMemo(() => stateOf(puzzle), [puzzle]);
  const state = useMemo(() => (attempt ? stateOf(attempt.result) : start), [attempt, start]);
  const game: LiveGame<State> = {
    state,
    receivedAt: 0,
    act: (_, body) => answer((body as { orders: [Order] }).orders[0]),
    watch() {},
  };
  const playback = usePlayback(game, { seconds: SECONDS, mayRun: false, interruptions: [] });
  useLayoutEffect(() => (attempt ? playback.replay : playback.seek)(start.time), [attempt]);
  const orders = useOrders(game, attempt ? null : side, playback, true);
  const notice = useNotice(state, !attempt && puzzle.kind === "save" ? [side] : [], playback);
  const [tab, setTab] = useState<Tab>();
  const [busy, run] = useTask();

  const task = taskOf(start, puzzle);
  const lesson = { ...task, progress: "", mayRun: false };
  const seats = { people: [side], me: side, take() {}, guided: false };
  const pick = (target: Target) => orders?.pick(target);
  const verdict = playback.playing ? undefined : attempt?.result.verdict;
  const isSolved = verdict === "solved";
  const failure = verdict === "own_loss" ? "It costs you a Pair." : FAILURES[puzzle.kind];
  return (
    <GamePageContext.Provider value={{ game, state, seats, playback, orders, lesson, pick }}>
      <div class="tg-game" data-ordering={Boolean(orders?.plan)}>
        <div class="tg-panel">
          <div class="tg-head tg-puzzle">
            {children}
            <section
              class="tg-card"
              data-tone={verdict && !isSolved ? "danger" : "guide"}
              aria-label="Task"
              aria-live="polite"
            >
              <h2>
                {!verdict
                  ? task.title
                  : !isSolved
                    ? "Not yet"
                    : attempt?.isOwn
                      ? "Solved"
                      : "A solution"}
              </h2>
              <p>
                {attempt
                  ? `The order was: ${orderText(start, side, attempt.order)}. ${verdict && !isSolved ? failure : ""}`
                  : `${task.text} You are ${sideStyle(side).name}, with one order.`}
              </p>
            </section>
          </div>
          <div class="tg-body">
            <div class="tg-board-area">
              <Board notice={attempt || notice?.coming ? notice : undefined} />
              <TimeBar />
            </div>
            <Lists chosen={tab} choose={setTab} />
            <div class="actions">
              <Button icon="bulb" label="Solution" disabled={busy} onClick={() => run(reveal)} />
              {!isSolved && <Button icon="right" label="Skip" onClick={next} />}
            </div>
          </div>
          <div class="tg-dock">
            {orders?.plan ? (
              <OrderCard plan={orders.plan} />
            ) : (
              <>
                {verdict && notice && <NoticeCard notice={notice} />}
                {orders && playback.live && <OrderBar />}
                {(attempt || !playback.live) && (
                  <div class="actions">
                    <Button
                      icon="undo"
                      label={attempt ? "Another try" : "Back to the puzzle"}
                      tone={isSolved ? "" : "primary"}
                      onClick={attempt ? retry : playback.stop}
                    />
                    {isSolved && <Button label="Next puzzle" tone="primary" onClick={next} />}
                  </div>
                )}
              </>
            )}
          </div>
        </div>
      </div>
    </GamePageContext.Provider>
  );
}
