/** The game at one Time, as the scene wants it. */

import type { GameEvent } from "../../api/types";
import type { GamePageContext } from "../context";
import { featuresOf } from "../features";
import { distance } from "../geometry";
import type { Space, Vec } from "../geometry/types";
import { nodeStatuses } from "../orders/nodeStatus";
import { samePlace } from "../position";
import { betterRoute } from "../review/betterRoute";
import { focused } from "../scene/focus";
import type { Picture, PictureCycle, PicturePiece, PictureStores } from "../scene/picture";
import { nameOf } from "../text";
import {
  capturesAt,
  crossingsAt,
  forecastLoss,
  holdersAt,
  isAmong,
  piecesAt,
  signalsAt,
  storesAt,
} from "../timeline";
import type { Notice } from "./useNotice";

type Sources = GamePageContext & { notice?: Notice };

export const pictureAt = (sources: Sources, time: number): Picture =>
  focused(wholePicture(sources, time));

function wholePicture(sources: Sources, time: number): Picture {
  const {
    state,
    playback: { live },
    orders,
    lesson,
    review,
  } = sources;
  const { route, preview, selected } = orders ?? {};
  const pieces = piecesAt(state, time, live).map((piece): PicturePiece => {
    const { side, number } = piece;
    const isSelected = selected?.side === side && selected.number === number;
    const threatened = live && forecastLoss(state, side, number)?.kind === "collapse";
    return { ...piece, selected: isSelected ? (selected.end ?? "travel") : undefined, threatened };
  });
  const capture =
    review?.shown?.event ??
    (sources.notice?.coming && !orders?.plan ? sources.notice.event : undefined);
  const reach = preview?.value?.reach;
  return {
    space: state.ruleset.space,
    wells: state.ruleset.wells,
    heavyStones: featuresOf(state.ruleset).heavyStones,
    ...sitesAt(sources, time),
    pairs: pieces.filter(({ kind }) => !kind),
    pieces: pieces.filter(({ kind }) => kind),
    signals: signalsAt(state, time, pieces),
    crossings: crossingsAt(state, time),
    captures: capturesAt(state, time),
    draft:
      orders && route?.points.length
        ? {
            side: orders.side,
            points: [route.origin, ...route.points],
            active: route.active === null ? null : route.active + 1,
            collapseAt: preview?.value?.collapses[0]?.at ?? null,
          }
        : betterRoute(state, review?.shown),
    reach: orders && reach && { side: orders.side, ...reach },
    cycles: cyclesOf(sources),
    spotlight:
      (live && lesson?.spotlight) || (capture && struckPlace(capture, pieces, state.ruleset.space)),
  };
}

/** A capture names both of a Pair's stones. The one that is struck is where a Fleet is bound. */
function struckPlace({ side, route = [] }: GameEvent, pieces: PicturePiece[], space: Space) {
  const fleets = pieces.filter((piece) => piece.side === side && piece.kind === "fleet");
  const gap = (place: Vec) =>
    Math.min(...fleets.map((fleet) => distance(space, fleet.route.at(-1) ?? fleet.pos, place)));
  return route.toReversed().sort((a, b) => gap(a) - gap(b) || 0)[0];
}

function sitesAt({ state, orders }: Sources, time: number): Pick<Picture, "nodes" | "starts"> {
  const { nodes, sides } = state.ruleset;
  const holders = holdersAt(state, time);
  const routes = nodeStatuses(state, holders, orders);
  const held: PictureStores[] = [];
  for (const { node, side, amount } of storesAt(state, time)) {
    const { stores = [], pile } = held[node] ?? {};
    held[node] =
      side === null ? { stores, pile: amount } : { stores: [...stores, { side, amount }], pile };
  }
  const site = (index: number, pos: Vec) => ({
    ...held[index],
    holders: holders[index] ?? [],
    selected: orders?.marked.some((place) => samePlace(place, pos)) ?? false,
  });
  return {
    nodes: nodes.map((node, index) => {
      const route = routes[index];
      const shade = route === "safe" ? "safe" : route === "collapses" ? "unsafe" : "plain";
      return { ...node, ...site(index, node.pos), shade };
    }),
    starts: sides.map(({ start }, side) => ({
      side,
      pos: start,
      label: nameOf(state, side),
      ...site(nodes.length + side, start),
    })),
  };
}

/** Those of whichever card is on show. */
function cyclesOf({ state, orders, notice, review }: Sources): PictureCycle[] {
  const { order, plan, selected, preview } = orders ?? {};
  let collapse = review?.shown?.event ?? notice?.event;
  if (order) collapse = preview?.value?.collapses[0];
  else if (plan) collapse = selected && forecastLoss(state, selected.side, selected.number);
  return (collapse?.cycles ?? []).map(({ pairs, spared, ...cycle }) => ({
    ...cycle,
    predicted: Boolean(plan || notice?.coming || review?.shown),
    spared: pairs.flatMap((id, k) => (isAmong(spared, ...id) ? [k] : [])),
  }));
}
