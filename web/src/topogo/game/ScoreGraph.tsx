import { useMemo } from "preact/hooks";
import { useGamePage } from "../context";
import { useShownTime } from "../playback/playhead";
import { LeadGraph } from "../review/LeadGraph";
import { SideMark } from "../sides/SideMark";
import { sideColour } from "../sides/styles";
import { exactly } from "../text";
import { accountsAt } from "../timeline";
import type { State } from "../types";

const percent = (share: number) => `${100 * share}%`;

/** The score graph, which is also the scrubber. During a review it shows the projected lead. */
export function ScoreGraph() {
  const { state, playback, review, original } = useGamePage();
  const time = useShownTime(playback.head);
  const end =
    (state.outcome ? Math.max(state.time, original?.time ?? 0) : state.ruleset.time_limit) || 1;
  const top = Math.max(...state.position.scores, ...(original?.position.scores ?? []), 1);
  const graph = useMemo(() => <Graph {...{ state, original, end, top }} />, [state, original]);
  const leads = review?.leads;
  const scrub = (input: HTMLInputElement) => {
    playback.seek(input.valueAsNumber);
    input.valueAsNumber = playback.head.time;
  };
  return (
    <div class="tg-timeline">
      <small>{leads ? "Projected lead" : "Score"}</small>
      <div>
        {leads ? <LeadGraph review={review} leads={leads} end={end} /> : graph}
        <i class="tg-cursor" style={{ left: percent(time / end) }} />
        {(leads ? [] : accountsAt(state, time)).map(({ score }, side) => (
          <span key={side} style={{ left: percent(time / end), bottom: percent(score / top) }}>
            <SideMark side={side} />
          </span>
        ))}
      </div>
      <input
        type="range"
        class="invisible-input"
        aria-label="Time on show"
        aria-valuetext={`Time ${exactly(time)}`}
        min={0}
        max={end}
        step={Number.isInteger(end) && end >= 100 ? 1 : state.step}
        value={time}
        onInput={(event) => scrub(event.currentTarget)}
      />
    </div>
  );
}

/** The lines of the `original` game, if there is one, are dashed. */
function Graph(props: { state: State; original?: State; end: number; top: number }) {
  const { state, original, end, top } = props;
  const linesOf = (game: State, dashes?: string) =>
    game.accounts.map((frames, side) => {
      const points = [...frames, { time: game.time, score: game.position.scores[side] ?? 0 }]
        .map(({ time, score }) => `${time / end},${1 - score / top}`)
        .join(" ");
      const style = { stroke: sideColour(side), strokeDasharray: dashes };
      return <polyline key={side} points={points} style={style} />;
    });
  const losses = state.events.filter(({ kind }) => kind === "collapse" || kind === "captured");
  return (
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label="Score graph">
      <rect width={state.time / end} height="1" />
      <path d={losses.map(({ time }) => `M${time / end} 1v-.16`).join("")} />
      {original && linesOf(original, "3 4")}
      {linesOf(state)}
    </svg>
  );
}
