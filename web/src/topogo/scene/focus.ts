/** On a crowded board, what has no bearing on the selection recedes. */

import { distance } from "../geometry";
import type { Vec } from "../geometry/types";
import type { Picture, PicturePiece } from "./picture";

/** A board is crowded with more than this many Nodes, Pairs and pieces together. */
const CROWD = 50;
/** The neighbourhood of a selected place reaches as far as this many other Nodes. */
const NEIGHBOURS = 4;

const placesOf = ({ pos, home, route }: PicturePiece): Vec[] => [pos, home, ...route.slice(-1)];

export function focused(picture: Picture): Picture {
  const { space, nodes, starts, pairs, pieces, draft, spotlight } = picture;
  if (nodes.length + pairs.length + pieces.length <= CROWD) return picture;
  const centres = [
    ...[...nodes, ...starts].filter(({ selected }) => selected).map(({ pos }) => pos),
    ...[...pairs, ...pieces].filter(({ selected }) => selected).flatMap(placesOf),
    ...(draft?.points ?? []),
    ...(spotlight ? [spotlight] : []),
  ];
  // With nothing to look at in particular, what matters is the network and what moves on it.
  const isRoutine = ({ kind }: PicturePiece) => kind === "forge";
  const signals = picture.signals.map((signal) => ({ ...signal, recedes: true }));
  if (centres.length === 0) {
    const faded = pieces.map((piece) => ({ ...piece, recedes: isRoutine(piece) }));
    return { ...picture, pieces: faded, signals };
  }
  const reaches = centres.map((centre) => {
    const gaps = nodes.map(({ pos }) => distance(space, centre, pos)).sort((a, b) => a - b);
    return gaps[NEIGHBOURS] ?? Infinity;
  });
  const isNear = (pos: Vec) =>
    centres.some((centre, n) => distance(space, centre, pos) <= (reaches[n] ?? 0));
  const judged = (piece: PicturePiece) => ({
    ...piece,
    recedes: !piece.threatened && !placesOf(piece).some(isNear),
  });
  return {
    ...picture,
    nodes: nodes.map((node) => ({ ...node, recedes: !isNear(node.pos) })),
    pairs: pairs.map(judged),
    pieces: pieces.map(judged),
    signals,
  };
}
