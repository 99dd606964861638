import { Clock } from "../../shell/game/Clock";
import { useGamePage } from "../context";
import { useShownTime } from "../playback/playhead";
import { SeatStatus } from "../players/SeatStatus";
import { hasRemotePlayers } from "../seats";
import { SideMark } from "../sides/SideMark";
import { exactly, nameOf } from "../text";
import { accountsAt, type Standing, standingsAt } from "../timeline";

export function Scores({ running }: { running: boolean }) {
  const { game, state, seats, playback } = useGamePage();
  const { clock } = state;
  const time = useShownTime(playback.head);
  const standings = standingsAt(state, time);
  return (
    <div class="tg-scores" data-many={state.players.length > 2}>
      {accountsAt(state, time).map(({ score, resource, income }, side) => (
        <section
          key={side}
          aria-label={nameOf(state, side)}
          data-own={side === seats.me}
          data-won={time === state.time && state.outcome?.winners.includes(side)}
        >
          <SideMark side={side} />
          <b class="clipped">{nameOf(state, side)}</b>
          <b class="tg-score" title="Score: all the Resource earned">
            {score.toFixed(1)}
          </b>
          <ResourceInHand {...standings[side]} resource={resource} time={time} />
          <small title="Income for each unit of Time">+{exactly(income)}</small>
          {clock && (
            <Clock
              left={clock.remaining[side] ?? 0}
              running={clock.running !== null && state.to_act.includes(side)}
              game={game}
            />
          )}
          {hasRemotePlayers(state) && <SeatStatus side={side} running={running} />}
        </section>
      ))}
    </div>
  );
}

function ResourceInHand(props: Partial<Standing> & { resource: number; time: number }) {
  const { gone, outAt, resource, time } = props;
  return outAt === undefined || gone ? (
    <small class="clipped" title="Resource in hand">
      {gone ?? `${Math.max(resource, 0).toFixed(resource < 1000 ? 1 : 0)} to spend`}
    </small>
  ) : (
    <small class="clipped" data-exiled title="It has lost its Capitol, and must retake it in time">
      Out in {Math.ceil(outAt - time)}
    </small>
  );
}
