/** The game at one Time, as the scene wants it. */

import { destroys, fateOf, holdersAt, isOnBoard, pairOf, samePlace, travelAt } from "../moment";
import { origin } from "../orders/draft";
import { reaches } from "../orders/reach";
import type { Orders } from "../orders/useOrders";
import type { Picture, PictureCycle, PictureNode, PicturePair, Vec } from "../scene/types";
import type { State } from "../types";
import { nameOf } from "../words";
import type { Notice } from "./useNotice";

export interface Sources {
  state: State;
  live: boolean;
  orders?: Orders;
  notice?: Notice;
  spotlight: Vec | null;
}

export function pictureAt(sources: Sources, time: number): Picture {
  const { state, orders, spotlight } = sources;
  const { space, sides } = state.ruleset;
  const draft = orders?.draft;
  return {
    space,
    starts: sides.map(({ start }, side) => ({ side, pos: start, label: nameOf(state, side) })),
    nodes: nodesAt(sources, time),
    pairs: pairsAt(sources, time),
    draft:
      orders && draft?.points.length
        ? {
            side: orders.side,
            points: [origin(state, orders.side, draft), ...draft.points],
            active: draft.active === null ? null : draft.active + 1,
            collapseAt: orders.preview.value?.collapses[0]?.at ?? null,
          }
        : null,
    cycles: cyclesOf(sources),
    spotlight,
  };
}

function nodesAt({ state, orders }: Sources, time: number): PictureNode[] {
  const holders = holdersAt(state, time);
  const routes = reaches(state, holders, orders);
  const goal = orders?.draft?.points.at(-1);
  return state.ruleset.nodes.map((node, index) => {
    const owners = holders[index] ?? [];
    const route = routes[index];
    const shade = route === "safe" ? "safe" : route === "collapses" ? "unsafe" : "plain";
    const selected = goal !== undefined && samePlace(goal, node.pos);
    return { ...node, holders: owners, shade, selected };
  });
}

/** The present also shows the routes that are ordered but not begun. */
function pairsAt({ state, live, orders }: Sources, time: number): PicturePair[] {
  const marks = (side: number, number: number) => ({
    side,
    number,
    selected: side === orders?.side && number === orders.draft?.pair,
    threatened: live && state.forecast.some((collapse) => destroys(collapse, side, number)),
  });
  const built = state.tracks
    .filter((track) => isOnBoard(track, time))
    .map((track) => {
      const { side, pair, home, weighted } = track;
      const { travel, route } = travelAt(track, time);
      const planned = live && route.length === 0 ? pairOf(state, side, pair)?.route : undefined;
      const heavy = weighted !== null && weighted <= time;
      return { ...marks(side, pair), home, travel, weighted: heavy, route: planned ?? route };
    });
  const ordered = (live ? state.position.pairs : [])
    .filter(({ side, pair }) => !built.some((each) => each.side === side && each.number === pair))
    .map(({ side, pair, home, route }) => ({
      ...marks(side, pair),
      home,
      travel: home,
      weighted: false,
      route,
    }));
  return [...built, ...ordered];
}

/** Those of whichever card is on show. */
function cyclesOf({ state, orders, notice }: Sources): PictureCycle[] {
  let collapse = notice?.collapse;
  if (orders?.order) collapse = orders.preview.value?.collapses[0];
  else if (orders?.draft) collapse = fateOf(state, orders.side, orders.draft.pair);
  const predicted = Boolean(orders?.draft ?? notice?.coming);
  return (collapse?.cycles ?? []).map((cycle) => ({ ...cycle, predicted }));
}
