import { useEffect, useState } from "preact/hooks";
import { Spectators } from "../../shell/friends/Presence";
import type { LiveGame } from "../../shell/net/useGame";
import { useTitle } from "../../shell/router";
import { Button, report } from "../../shell/ui";
import { GamePageContext } from "../context";
import { useLesson } from "../guide/useLesson";
import { Lists, type Tab } from "../lists/Lists";
import { OrderBar } from "../orderForm/OrderBar";
import { OrderCard } from "../orderForm/OrderCard";
import { useOrders } from "../orders/useOrders";
import { usePlayback } from "../playback/usePlayback";
import { useTimeMoving } from "../playback/useTimeMoving";
import { useTurnTimeout } from "../playback/useTurnTimeout";
import { useWaking, WakingButton } from "../playback/Waking";
import { Offers } from "../players/Offers";
import { Turns } from "../players/OneScreen";
import { TurnCard } from "../players/TurnCard";
import type { Target } from "../position";
import { LineCard, useOriginal } from "../review/Analysis";
import { useReview } from "../review/useReview";
import { scenarioOf } from "../scenarios";
import { RIVAL } from "../scenarios/conditions";
import { hasRemotePlayers, type Seats, useSeats } from "../seats";
import { exactly, nameOf, rulesetName, verdict } from "../text";
import { unansweredOffers } from "../timeline";
import type { State } from "../types";
import { Actions } from "./Actions";
import { Board } from "./Board";
import { GuideCard } from "./GuideCard";
import { NoticeCard } from "./NoticeCard";
import { Result } from "./Result";
import { Scores } from "./Scores";
import { TimeBar } from "./TimeBar";
import { reasonsToPause, useNotice } from "./useNotice";
import "./layout.css";

/** How long a whole game lasts at normal speed, not counting pauses. */
const SECONDS = { ordinary: 160, guided: 28 };

export function GamePage({ game }: { game: LiveGame<State> }) {
  const seats = useSeats(game);
  return seats && <Game liveGame={game} seats={seats} />;
}

function Game({ liveGame, seats }: { liveGame: LiveGame<State>; seats: Seats }) {
  const { me, people, guided } = seats;
  const { game, timedOutAt } = useTurnTimeout(liveGame, me);
  const { state } = game;
  const hasRemote = hasRemotePlayers(state);
  const timeMoving = useTimeMoving(state.time);
  const scenario = guided ? scenarioOf(state.ruleset) : undefined;
  const [lesson, lookAt] = useLesson(state, scenario);
  const shared = people.length > 1;
  const inPrivate = shared && me !== null;
  const isPlaying = people.some((side) => state.position.playing.includes(side));
  const waking = useWaking(state, people, guided);
  const [tab, setTab] = useState<Tab>();

  const playback = usePlayback(game, {
    seconds: guided ? SECONDS.guided : SECONDS.ordinary,
    mayRun: isPlaying && !inPrivate && (lesson?.mayRun ?? true),
    interruptions: [
      ...waking.due,
      ...reasonsToPause(state, people),
      ...(lesson ? [lesson.title] : []),
    ],
    wakeAt: waking.next,
    timedOutAt,
    script: scenario && ((seat) => (seat === RIVAL ? scenario.rival(state) : [])),
  });
  const { live, stop } = playback;
  const orders = useOrders(game, me, playback);
  const review = useReview(state, playback, tab === "Review");
  const original = useOriginal(state);
  const news = useNotice(state, me === null ? people : [me], playback);
  // An offer that awaits its answer has a card of its own.
  const offering = live && orders ? unansweredOffers(state, orders.side) : [];
  const isAsking = news?.event.kind === "offered" && offering.includes(news.event.side ?? -1);
  const notice = isAsking || review?.shown ? undefined : news;
  const running = timeMoving && (playback.playing || !playback.still);
  const isChoosingSide = shared && !inPrivate && isPlaying && !state.outcome;
  const isDue = me !== null && state.to_act.includes(me) && !(playback.playing && timeMoving);
  const turn = isDue ? `${hasRemote ? "● " : ""}Your turn · ` : "";
  useTitle(state.outcome ? verdict(state, state.you) : `${turn}TopoGo`);
  const pick = (target: Target) => {
    if (orders) orders.pick(target);
    else if (isChoosingSide) report("First choose who is giving orders.");
  };

  useEffect(() => void lookAt(orders?.order));

  return (
    <GamePageContext.Provider
      value={{ game, state, seats, playback, orders, lesson, review, original, pick }}
    >
      <div class="tg-game" data-ordering={Boolean(orders?.plan)} data-reviewing={Boolean(review)}>
        <div class="tg-panel">
          <div class="tg-head">
            <h1 class="label clipped">
              {inPrivate
                ? `${nameOf(state, me)}'s hidden orders`
                : `TopoGo · ${rulesetName(state.ruleset)}`}
              {!isPlaying && (people.length === 0 || !state.outcome) && " · watching"}
              {state.spectators > 0 && " · "}
              <Spectators state={state} />
            </h1>
            <Scores running={running} />
            {lesson && <GuideCard lesson={lesson} />}
            {state.origin && <LineCard origin={state.origin} />}
            {state.outcome && <Result openReview={() => setTab("Review")} />}
          </div>
          <div class="tg-body">
            <div class="tg-board-area">
              <Board notice={notice} />
              <TimeBar done={inPrivate ? () => seats.take(null) : undefined} />
            </div>
            {hasRemote && !state.outcome && (
              <TurnCard timeMoving={timeMoving} timedOutAt={timedOutAt} />
            )}
            {state.notice && (
              <p class="warning" role="status">
                {state.notice}
              </p>
            )}
            <Lists chosen={tab} choose={setTab} />
            <Actions waking={<WakingButton {...waking} onOpen={stop} />} />
          </div>
          <div class="tg-dock">
            {live && orders && <Offers />}
            {orders?.plan ? (
              <OrderCard plan={orders.plan} />
            ) : (
              <>
                {notice && <NoticeCard notice={notice} />}
                {live && orders && <OrderBar />}
                {live && isChoosingSide && <Turns />}
                {!live && !state.outcome && (
                  <div class="row tg-bar">
                    <small class="grow">
                      A replay. The game is at Time {exactly(state.time)}.
                      {orders?.suspended && " Your order is kept."}
                    </small>
                    <Button label="Back to the game" onClick={stop} />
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
