import { useEffect, useState } from "preact/hooks";
import { load, save } from "../../shell/storage";
import type { Frame, View } from "../types";
import * as trees from "./tree";

const STORE = "aether.trees";
/** In characters. Older trees make way, so that the browser's storage never fills. */
const ROOM = 1_000_000;

interface Place {
  root: trees.Node;
  /** The line being followed. It goes on past `ply`, so that a step back can be retraced. */
  line: trees.Path;
  ply: number;
}

const stored = () => load<Record<string, Place | undefined>>(STORE, {});

function keep(key: string, place: Place): void {
  const others = Object.entries(stored()).filter(([other]) => other !== key);
  const own = place.root.children.length > 0 ? [[key, place] as const] : [];
  let room = ROOM - JSON.stringify(own).length;
  const fits = (entry: unknown) => {
    room -= JSON.stringify(entry).length;
    return room > 0;
  };
  save(STORE, Object.fromEntries([...others.reverse().filter(fits).reverse(), ...own]));
}

function placeAt(root: trees.Node, path: trees.Path, ply = path.length): Place {
  const line = trees.continued(root, path);
  return { root, line, ply: Math.max(0, Math.min(ply, trees.nodesOn(root, path).length - 1)) };
}

export const movesOf = (frames: Frame[]): string[] =>
  frames.flatMap(({ move }) => move?.text ?? []);

function opening(key: string, { frames }: View, ply?: number): Place {
  const [frame, ...rest] = frames;
  const old = stored()[key];
  const root = trees.grown(old?.root ?? { frame, children: [] }, [], rest);
  const played = movesOf(rest);
  if (old && ply === undefined) return placeAt(root, old.line, old.ply);
  return placeAt(trees.promoted(root, played), played, ply);
}

/** The variations on a view's moves, remembered under `key`. `ply` is a move of the view to open at. */
export function useTree(key: string, view: View, ply?: number) {
  const [place, setPlace] = useState(() => opening(key, view, ply));
  useEffect(() => keep(key, place), [place]);
  const { root, line } = place;
  const path = line.slice(0, place.ply);
  const nodes = trees.nodesOn(root, path);
  const seek = (to: (old: Place) => number) =>
    setPlace((old) => ({ ...old, ply: Math.max(0, Math.min(to(old), old.line.length)) }));

  return {
    root,
    path,
    node: nodes.at(-1) ?? root,
    parent: nodes.at(-2),
    onMainLine: trees.startsWith(trees.continued(root, []), path),
    replay: {
      ply: place.ply,
      last: line.length,
      goTo: (to: number) => seek(() => to),
      step: (plies: number) => seek((old) => old.ply + plies),
    },
    /** Follows a path, and shows the position at its end or after `at` of its moves. */
    visit: (to: trees.Path, at?: number) => setPlace((old) => placeAt(old.root, to, at)),
    /** Adds moves after a path, and shows the first of them. */
    add: (after: trees.Path, frames: Frame[]) =>
      setPlace((old) => {
        const to = [...after, ...movesOf(frames)];
        return placeAt(trees.grown(old.root, after, frames), to, after.length + 1);
      }),
    promote: () => setPlace({ ...place, root: trees.promoted(root, path) }),
    prune: () => setPlace(placeAt(trees.pruned(root, path), path.slice(0, -1))),
  };
}

export type Tree = ReturnType<typeof useTree>;
