import type { Mistake } from "../../api/types";
import { Button, ErrorText, Select, Toggle, useTask } from "../../shell/ui";
import { useGamePage } from "../context";
import { CycleSums } from "../orderForm/OrderPreview";
import { eventText, exactly, figure, nameOf, ordersText } from "../text";
import { startLine, usualPlayers } from "./Analysis";
import "./review.css";

/** A side's costliest orders. Choosing one shows it on the board. */
export function ReviewList() {
  const { state, review } = useGamePage();
  if (!review) return null;
  const { side, setSide, mistakes, judged, total, error, shown, show } = review;
  const sides = state.players.map((_, each) => [each, `Orders by ${nameOf(state, each)}`] as const);
  const isDone = judged === total;
  return (
    <div class="tg-review">
      <div class="row">
        <Select label="Whose orders" options={sides} value={side} onChange={setSide} />
        {!isDone && !error && (
          <progress aria-label="Review" max={(total ?? 9) + 1} value={total ? judged + 1 : 0} />
        )}
      </div>
      <ErrorText error={error} />
      <ol>
        {mistakes.map((mistake, n) => (
          <li key={JSON.stringify([mistake.time, mistake.order])}>
            <Toggle on={mistake === shown} onClick={() => show(mistake)}>
              <span class="tg-numeral">{n + 1}</span>
              <span>
                <b>Time {exactly(mistake.time)}</b> ·{" "}
                {mistake.order ? ordersText(state, side, [mistake.order]) : "No answer to a threat"}
              </span>
              <b>−{figure(mistake.loss, 0)}</b>
            </Toggle>
            {mistake === shown && <Details mistake={mistake} />}
          </li>
        ))}
      </ol>
      <p role="status">
        <small>
          {!isDone && !error && "Playing out the likeliest mistakes… "}
          {isDone && mistakes.length === 0 && "No clear mistake was found. "}
          The losses are estimates of the final lead, from a few games in which bots played on.
        </small>
      </p>
    </div>
  );
}

function Details({ mistake: { side, time, event, order, better, loss } }: { mistake: Mistake }) {
  const { state } = useGamePage();
  const [busy, run] = useTask();
  const play = () => run(() => startLine(state, time, usualPlayers(state, [side]), side, better));
  return (
    <div class="tg-details">
      <p>
        {event
          ? `It leads to this at Time ${exactly(event.time)}: ${eventText(state, event)}.`
          : "It gains too little for what it costs."}
      </p>
      {event && <CycleSums collapse={event} />}
      <p>
        <b>Better: {better.length > 0 ? ordersText(state, side, better) : "No order"}.</b> That
        gains about {figure(loss, 0)}.
      </p>
      <Button
        label={order && better.length === 0 ? "Play on without it" : "Try it"}
        tone="small"
        disabled={busy}
        onClick={play}
      />
    </div>
  );
}
