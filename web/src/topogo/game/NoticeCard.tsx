import type { ComponentChildren } from "preact";
import type { GameEvent } from "../../api/types";
import { useLatest } from "../../shell/net/useLatest";
import { capital } from "../../shell/text";
import { Button, IconButton } from "../../shell/ui";
import { loadMenu } from "../api";
import { useGamePage } from "../context";
import { featuresOf } from "../features";
import { CycleSums } from "../orderForm/OrderPreview";
import { pieceOf } from "../position";
import {
  eventText,
  exactly,
  figure,
  forecastText,
  ordersText,
  pairsName,
  verbLabel,
} from "../text";
import { piecesLostIn, standingsAt, targetOf } from "../timeline";
import type { State } from "../types";
import { atStake, type Notice } from "./useNotice";

const TITLES: Record<string, string | undefined> = {
  collapse: "Collapse",
  captured: "Capture",
  lost: "Loss",
  fell: "A Capitol fell",
  offered: "An offer",
  allied: "Alliance",
  broken: "Alliance broken",
};

const ADVICE: Record<string, string | undefined> = {
  offered: "To accept it, go to Sides.",
  allied: "It holds for each stone from when the declaration reaches it.",
  broken: "Each stone stays allied until the break reaches it.",
  fell: "A side without its Capitol cannot win. It keeps its Fleets.",
  lost: "A Pair or a Forge is lost if its store can't keep up the least rate of payment.",
};

const DEFENCES = {
  fleet: "Move away, add Weight, or bring a Fleet as heavy as the attacker.",
  signal: "To resist a Signal, it needs both more Weight and more Information.",
  surrender: undefined,
};

/** What has just happened, or is about to, and why. */
export function NoticeCard({ notice }: { notice: Notice }) {
  const { state } = useGamePage();
  const { event, coming, dismiss } = notice;
  const { kind, time, means } = event;
  const title = TITLES[kind] ?? kind;
  const advice = coming && means ? DEFENCES[means] : adviceOn(state, event);
  return (
    <section
      class="tg-card"
      data-tone={kind === "offered" || kind === "allied" ? "gold" : "danger"}
      role={coming ? "alert" : "status"}
      aria-label={coming ? "Warning" : title}
    >
      <h2>
        {coming ? `Warning: a ${title.toLowerCase()}` : title} at Time {exactly(time)}
      </h2>
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
      {kind === "collapse" ? (
        <Collapse {...notice} />
      ) : (
        <p>{coming ? forecastText(state, event) : eventText(state, event)}.</p>
      )}
      {advice && <small>{advice}</small>}
      {coming && <Answer loss={event} />}
    </section>
  );
}

/** The cheapest answer that the server finds. It opens as an order, to be checked and given. */
function Answer({ loss }: { loss: GameEvent }) {
  const { state, playback, orders } = useGamePage();
  const [[side, number] = []] = atStake(loss, orders && !orders.unaided ? [orders.side] : []);
  const key = side === undefined || playback.playing ? null : `${number} ${state.revision}`;
  const { value, fresh } = useLatest(key, () =>
    loadMenu("goals", state.id, side ?? 0, { piece: number ?? 0 }),
  );
  if (!key || !orders || number === undefined) return null;
  const { verb = "", choices: [choice] = [] } = (fresh && value?.offers[0]) || {};
  const piece = { side: orders.side, number, kind: pieceOf(state, orders.side, number)?.kind };
  const open = () => orders.replan({ subject: targetOf(piece, "travel"), verb });
  const text = choice && ordersText(state, orders.side, [...(choice.before ?? []), choice.order]);
  return (
    <div class="row tg-answer">
      <p class="grow">
        {!fresh ? (
          "Looking for an answer…"
        ) : text ? (
          <b>{text}.</b>
        ) : (
          "No answer was found that you can pay for."
        )}{" "}
        {choice && <small>The cheapest answer found: it costs {figure(choice.cost ?? 0)}.</small>}
      </p>
      {choice && <Button label={verbLabel(verb)} tone="primary" onClick={open} />}
    </div>
  );
}

function adviceOn(state: State, { kind, time, side = -1, party = -1 }: GameEvent) {
  const isMutual = kind === "offered" && standingsAt(state, time)[party]?.offers.has(side);
  return isMutual
    ? "You have both offered. To begin it, send a Pair to one of their stones."
    : ADVICE[kind];
}

function Collapse({ event, coming }: Notice) {
  const { state } = useGamePage();
  const { heavyStones, velocity } = featuresOf(state.ruleset);
  const pairs = capital(pairsName(state, piecesLostIn(event)));
  const isAlone = heavyStones && piecesLostIn(event).length === 1;
  const outcome = coming
    ? "will close a cycle and be"
    : `closed a cycle and ${isAlone ? "was" : "were"}`;
  return (
    <>
      <p>
        {pairs} {outcome} destroyed.{sparing(state, event)}
      </p>
      <CycleSums collapse={event} />
      <small>
        {!coming
          ? `Red is ${state.ruleset.constants.red} of the Pairs' own lengths${velocity ? ", and more in motion" : ""}. Black is the gaps that join them into a loop.`
          : heavyStones
            ? "Only the lightest Pairs go, and a raider can still take Weight at the last moment."
            : "You can stop or reroute a Pair without Weight, or collapse the attacker sooner with a raid."}
      </small>
    </>
  );
}

function sparing(state: State, { cycles = [] }: GameEvent): ComponentChildren {
  const spared = new Map(cycles.flatMap((cycle) => cycle.spared ?? []).map((id) => [`${id}`, id]));
  return spared.size > 0 && ` Heavier, and spared: ${pairsName(state, [...spared.values()])}.`;
}
