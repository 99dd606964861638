import { SeatStatus } from "../company/SeatStatus";
import { hasCompany } from "../company/seating";
import { type Playhead, useShownTime } from "../game/playhead";
import { accountsAt } from "../moment";
import { SideMark } from "../scene/SideMark";
import type { State } from "../types";
import { exactly, nameOf } from "../words";
import { type Standing, standingsAt } from "./standings";

interface Props {
  state: State;
  head: Playhead;
  me: number | null;
  running: boolean;
}

export function Scores({ state, head, me, running }: Props) {
  const time = useShownTime(head);
  const standings = standingsAt(state, time);
  return (
    <div class="tg-scores" data-many={state.players.length > 2}>
      {accountsAt(state, time).map(({ score, resource, income }, side) => (
        <section
          key={side}
          aria-label={nameOf(state, side)}
          data-own={side === me}
          data-won={time === state.time && state.outcome?.winners.includes(side)}
        >
          <SideMark side={side} />
          <b class="clipped">{nameOf(state, side)}</b>
          <b class="tg-score" title="Score: all the Resource earned">
            {score.toFixed(1)}
          </b>
          <Purse {...standings[side]} resource={resource} time={time} />
          <small title="Income for each unit of Time">+{exactly(income)}</small>
          {hasCompany(state) && <SeatStatus state={state} side={side} running={running} />}
        </section>
      ))}
    </div>
  );
}

function Purse(props: Partial<Standing> & { resource: number; time: number }) {
  const { gone, outAt, resource, time } = props;
  return outAt === undefined || gone ? (
    <small class="clipped" title="Resource in hand">
      {gone ?? `${Math.max(resource, 0).toFixed(1)} to spend`}
    </small>
  ) : (
    <small class="clipped" data-exiled title="It has lost its Capitol, and must retake it in time">
      Fallen: out in {Math.ceil(outAt - time)}
    </small>
  );
}
