/** A tree of variations as a game record. See docs/aether-records.md. */

import type { View } from "../types";
import { moveOf, type Node, numberOf } from "./tree";

const escaped = (comment: string) => comment.replace(/[\\{}]/g, "\\$&");

export function recordOf(root: Node, { size, types, draw_after }: View): string {
  const written = (node: Node, ply: number, opens: boolean) => {
    const { mark = "", comment } = node.frame.move ?? {};
    const number = (opens || node.frame.turn === 1) && numberOf(root, ply);
    const words = [number, moveOf(node) + mark, comment && `{${escaped(comment)}}`];
    return words.filter(Boolean).join(" ");
  };

  const line = (choices: Node[], ply: number): string => {
    const words = [];
    let [main, ...others] = choices;
    for (let at = ply, opens = true; main; at++, [main, ...others] = main.children) {
      words.push(written(main, at, opens), ...others.map((other) => `(${line([other], at)})`));
      opens = others.length > 0;
    }
    return words.join(" ");
  };

  const tags = {
    RecordVersion: 1,
    Size: size,
    Types: types,
    DrawAfter: draw_after ?? "off",
    Position: root.frame.position,
  };
  const head = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`);
  return `${head.join("")}\n${line(root.children, 1)}\n`;
}
