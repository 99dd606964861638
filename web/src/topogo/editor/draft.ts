/** Changes to a ruleset that is being edited. With `symmetric`, each is made to all twins alike. */

import type { Ruleset } from "../../api/types";
import { range } from "../../shell/utils";
import { gap, mapped, withAxis } from "../geometry/points";
import type { Vec } from "../geometry/types";
import { chartOf } from "../scene/chart";

export type List = "nodes" | "sides" | "wells";

/** A Node, a Starting Point or a well. A Starting Point has its `start` as its `pos`. */
export interface Item {
  pos: Vec;
  name?: string;
  [figure: string]: unknown;
}

export interface Selection {
  list: List;
  index: number;
}

export function itemsOf(ruleset: Ruleset, list: List): Item[] {
  if (list === "sides") return ruleset.sides.map(({ start, ...side }) => ({ ...side, pos: start }));
  return ruleset[list] ?? [];
}

function withItems(ruleset: Ruleset, list: List, items: Item[]): Ruleset {
  const sides = items.map(({ pos, ...side }) => ({ ...side, start: pos }));
  return { ...ruleset, [list]: list === "sides" ? sides : items };
}

/**
 * A place and its twins, one for each side. Two sides face each other through the board's centre,
 * and more stand round its upright axis.
 */
function imagesOf({ space, sides }: Ruleset, pos: Vec): Vec[] {
  const [cx, cy, cz] = chartOf(space, []).middle;
  const [x, y, z] = [pos[0] - cx, pos[1] - cy, pos[2] - cz];
  return range(0, sides.length).map((n) => {
    const angle = (2 * Math.PI * n) / sides.length;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const height = cz + (sides.length === 2 && n ? -z : z);
    const turned = [cx + x * cos - y * sin, cy + x * sin + y * cos, height];
    return mapped(pos, (depth, axis) => Math.round((turned[axis] ?? depth) * 1000) / 1000);
  });
}

/** The indices of an item and its twins, in the order of `imagesOf`. A missing twin has −1. */
function twinsOf(ruleset: Ruleset, { list, index }: Selection, symmetric: boolean): number[] {
  const items = itemsOf(ruleset, list);
  const own = items[index];
  const images = own && symmetric ? imagesOf(ruleset, own.pos).slice(1) : [];
  const twinAt = (at: Vec) => items.findIndex(({ pos }, n) => n !== index && gap(pos, at) < 0.01);
  return [index, ...images.map(twinAt)];
}

export function changed(
  ruleset: Ruleset,
  selection: Selection,
  { pos, name, ...figures }: Partial<Item>,
  symmetric: boolean,
): Ruleset {
  const twins = twinsOf(ruleset, selection, symmetric);
  const images = pos && [pos, ...imagesOf(ruleset, pos).slice(1)];
  const items = itemsOf(ruleset, selection.list).map((item, index) => {
    const twin = twins.indexOf(index);
    const naming = twin === 0 && name !== undefined && { name };
    return twin < 0 ? item : { ...item, ...figures, ...naming, pos: images?.[twin] ?? item.pos };
  });
  return withItems(ruleset, selection.list, items);
}

/** A Starting Point is removed alone, since that changes the symmetry itself. */
export function removed(ruleset: Ruleset, selection: Selection, symmetric: boolean): Ruleset {
  const { list } = selection;
  const twins = twinsOf(ruleset, selection, symmetric && list !== "sides");
  const kept = itemsOf(ruleset, list).filter((_, index) => !twins.includes(index));
  const next = withItems(ruleset, list, kept);
  return symmetric && list === "sides" ? symmetrised(next) : next;
}

/** The new item is like the last of its list, and lies a little off the centre, at a free place. */
export function added(ruleset: Ruleset, list: List, symmetric: boolean): Ruleset {
  const items = itemsOf(ruleset, list);
  const { middle, size } = chartOf(ruleset.space, []);
  const step = Math.round(size[0] / 20);
  const places = range(1, 10).map((n) => withAxis(middle, 0, middle[0] - n * step));
  const pos = places.find((at) => items.every((item) => gap(item.pos, at) >= step)) ?? middle;
  const like = items.at(-1) ?? (list === "wells" ? { radius: 3 * step, depth: 1 } : { value: 1 });
  if (list === "sides") {
    const next = withItems(ruleset, list, [...items, { ...like, pos }]);
    return symmetric ? symmetrised(next) : next;
  }
  const made = (symmetric ? imagesOf(ruleset, pos) : [pos]).map((at) => ({ ...like, pos: at }));
  return withItems(ruleset, list, named([...items, ...made], items.length));
}

/** Keeps what lies nearest to the first side, and gives every other side a copy of it. */
export function symmetrised(ruleset: Ruleset): Ruleset {
  const [first] = itemsOf(ruleset, "sides");
  if (!first) return ruleset;
  const copies = (item: Item) => imagesOf(ruleset, item.pos).map((pos) => ({ ...item, pos }));
  const starts = copies(first);
  const isOwn = ({ pos }: Item) =>
    starts.slice(1).every((other) => gap(pos, first.pos) < gap(pos, other.pos));
  let next = withItems(ruleset, "sides", starts);
  for (const list of ["nodes", "wells"] as const) {
    const own = itemsOf(ruleset, list).filter(isOwn);
    const twins = own.flatMap((item) => copies(item).slice(1));
    next = withItems(next, list, named([...own, ...twins], own.length));
  }
  return next;
}

/** Gives each Node from `first` on a number that is not yet a name. Wells have no names. */
function named(items: Item[], first: number): Item[] {
  const taken = new Set(items.slice(0, first).map(({ name }) => name));
  const free = range(1, 2 * items.length + 1).filter((n) => !taken.has(String(n)));
  return items.map((item, n) =>
    n < first || !("value" in item) ? item : { ...item, name: String(free[n - first]) },
  );
}
