import type { Mistake } from "../../api/types";
import { pointsOf } from "../orders/route";
import { sitePlace } from "../position";
import type { PictureDraft } from "../scene/picture";
import { piecesAt } from "../timeline";
import type { State } from "../types";

/** The route of the order that would have been better, if it has one. */
export function betterRoute(state: State, mistake?: Mistake): PictureDraft | null {
  const order = mistake?.better.find(({ to }) => to !== undefined);
  if (!mistake || !order) return null;
  const { side, time } = mistake;
  const mover = piecesAt(state, time, false).find(
    (piece) => piece.side === side && piece.number === (order.pair ?? order.piece),
  );
  const site = typeof order.at === "number" ? order.at : state.ruleset.nodes.length + side;
  const points = [mover?.pos ?? sitePlace(state.ruleset, site), ...pointsOf(state, order)];
  return { side, points, active: null, collapseAt: null, name: "Better" };
}
