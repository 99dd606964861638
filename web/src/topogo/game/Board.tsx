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
  const active = orders?.draft?.active ?? null;
  const place = (point: Vec, snapped: Target | null) => {
    if (!orders?.draft || active === null) return;
    orders.edit(withPoint(orders.draft, active, (snapped && placeOf(state, snapped)) ?? point));
  };
  return (
    <div class="tg-board card">
      <BoardView
        picture={pictureAt(sources, time)}
        placing={active !== null}
        onPick={pick}
        onPlace={place}
      />
    </div>
  );
}
