import { sideStyle } from "./sides";
import type { Picture, PictureCycle, PictureNode, PicturePair, PictureStart } from "./types";
import { pointText } from "./vectors";

export const SHADES = { safe: "Safe to reach", unsafe: "Would collapse", plain: "" };

const sideName = ({ starts }: Picture, side: number): string =>
  starts.find((start) => start.side === side)?.label || sideStyle(side).name;

export const braneName = (index: number): string => `Brane ${index + 1}`;

const lines = (...parts: (string | false)[]): string => parts.filter(Boolean).join("\n");

const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

export function nodeText(picture: Picture, node: PictureNode): string {
  const holders = node.holders.map((side) => sideName(picture, side)).join(", ");
  return lines(
    `Node ${node.name}, value ${node.value}`,
    holders && `Held by ${holders}`,
    SHADES[node.shade],
    `At ${pointText(node.pos)}`,
  );
}

export const startText = ({ side, label, pos }: PictureStart): string =>
  lines(`Starting Point: ${label || sideStyle(side).name}`, `At ${pointText(pos)}`);

export function pairText(picture: Picture, pair: PicturePair, end: "home" | "travel"): string {
  const goal = pair.route.at(-1);
  return lines(
    `${sideName(picture, pair.side)}: Pair ${pair.number}${end === "home" ? ", Home" : ""}`,
    goal ? `Bound for ${pointText(goal)}` : pair.weighted ? "Weighted" : "No Weight",
    pair.threatened && "At risk of collapse",
    `At ${pointText(pair[end])}`,
  );
}

/** A cycle's two sums, with as many decimals as it takes to tell them apart. */
export function sums({ red, black }: PictureCycle): { red: string; black: string } {
  const digits = [1, 2, 3, 4, 5].find((n) => red.toFixed(n) !== black.toFixed(n)) ?? 6;
  return { red: `Red sum ${red.toFixed(digits)}`, black: `Black sum ${black.toFixed(digits)}` };
}

export function cycleText(cycle: PictureCycle): string {
  const { red, black } = sums(cycle);
  return `${cycle.predicted ? "Would collapse" : "Collapsed"}: ${red} exceeds ${black}.`;
}

/** The board for someone who cannot see it. */
export function describe(picture: Picture): string {
  const { space, starts, nodes, pairs, draft, cycles } = picture;
  const names = (wanted: (node: PictureNode) => boolean) =>
    nodes.flatMap((node) => (wanted(node) ? node.name : [])).join(", ");
  const sides = starts.map(({ side, pos }) => {
    const owned = count(pairs.filter((pair) => pair.side === side).length, "Pair");
    const held = names(({ holders }) => holders.includes(side)) || "no Node";
    return `${sideName(picture, side)}: from ${pointText(pos)}, with ${owned}, holding ${held}.`;
  });
  const safe = names(({ shade }) => shade === "safe");
  return lines(
    `A box ${"size" in space ? space.size.join(" by ") : ""} with ${count(nodes.length, "Node")}.`,
    ...sides,
    safe && `${SHADES.safe}: ${safe}.`,
    draft !== null && `Planned route: ${draft.points.map(pointText).join(" to ")}.`,
    ...cycles.map(cycleText),
  );
}
