import { useEffect } from "preact/hooks";
import { wantsMotion } from "../../shell/theme";
import { placeOf, withPoint } from "../orders/draft";
import { BoardView } from "../scene/BoardView";
import type { Target, Vec } from "../scene/types";
import { pictureAt, type Sources } from "./picture";
import { type Playhead, useShownTime } from "./playhead";

interface Props extends Sources {
  head: Playhead;
  pick: (target: Target) => void;
}

export function Board({ head, pick, ...sources }: Props) {
  const { state, orders } = sources;
  const time = useShownTime(head);
  const picture = pictureAt(sources, time);
  // On a phone the board may have been scrolled away, just when it has something to explain.
  const sight = [picture.cycles[0]?.red, picture.spotlight].join("");
  useEffect(() => {
    if (sight) scrollTo({ top: 0, behavior: wantsMotion() ? "smooth" : "instant" });
  }, [sight]);
  const active = orders?.route?.active ?? null;
  const place = (point: Vec, snapped: Target | null) => {
    if (!orders?.route || active === null) return;
    orders.reroute(withPoint(orders.route, active, (snapped && placeOf(state, snapped)) ?? point));
  };
  return (
    <div class="tg-board card">
      <BoardView picture={picture} placing={active !== null} onPick={pick} onPlace={place} />
    </div>
  );
}
