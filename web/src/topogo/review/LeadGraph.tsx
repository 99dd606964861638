import { clamp } from "../../shell/utils";
import { sideColour } from "../sides/styles";
import { signed } from "../text";
import type { Review } from "./useReview";

interface Props {
  review: Review;
  leads: NonNullable<Review["leads"]>;
  end: number;
}

/** The lead above and below a line of no lead, with each mistake's number at its Time. */
export function LeadGraph({ review: { side, mistakes }, leads, end }: Props) {
  // A conquest that is forecast for a moment would flatten all the rest.
  const sizes = leads.map(({ lead }) => Math.abs(lead)).sort((a, b) => a - b);
  const most = 1.2 * (sizes[Math.floor(0.85 * sizes.length)] || 1);
  const height = (lead: number) => 0.5 + clamp(lead / most, -1, 1) / 2;
  const steps = leads.map(({ time, lead }) => `H${time / end}V${1 - height(lead)}`).join("");
  const leadAt = (at: number) => leads.findLast(({ time }) => time <= at)?.lead ?? 0;
  const label = `The projected lead, which ends at ${signed(leadAt(end))}`;
  const colour = sideColour(side);
  return (
    <>
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label={label}>
        <path class="tg-lead" d={`M0 .5${steps}V.5Z`} style={{ stroke: colour, fill: colour }} />
      </svg>
      {mistakes.map(({ time }, n) => (
        <span
          key={n}
          class="tg-numeral"
          style={{ left: `${(100 * time) / end}%`, bottom: `${100 * height(leadAt(time))}%` }}
          aria-hidden="true"
        >
          {n + 1}
        </span>
      ))}
    </>
  );
}
