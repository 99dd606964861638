/**
 * Where each type sits in a token, in a box from -50 to 50. A type keeps its place from token to
 * token, so two tokens complete each other when one is filled where the other is hollow.
 */

import { alphabet } from "./sets";

export interface Slot {
  letter: string;
  held: boolean;
  path: string;
  x: number;
  y: number;
  fontSize: number;
}

interface Layout {
  radius: number;
  round: boolean;
  slots: Slot[];
}

/** With more types, a wheel's slices are too thin for their letters, and tiles take over. */
const MOST_SLICES = 8;

/** Up to this many types are taken in at a glance, whether a set has them or lacks them. */
export const few = (types: number): number => (types > MOST_SLICES ? 4 : 3);

export function layout(token: string, types: number): Layout {
  if (types <= MOST_SLICES) return wheel(token, alphabet(types), 45.5);
  // Among so many types a small set would be mostly holes, so it shows just its own letters.
  return token.length <= few(types) ? wheel(token, [...token], 42) : tiles(token, types, 42);
}

/** How far a small set's slice spreads into a hollow neighbour, to make room for its letter. */
const SPREAD = 0.18;

function wheel(token: string, letters: string[], radius: number): Layout {
  const count = letters.length;
  const held = (index: number) => Number(token.includes(letters.at(index % count) ?? ""));
  const spread = token.length * 2 < count ? SPREAD : 0;
  // The edge before a slice. The first slice is centred at the top, or is the left of two.
  const turn = count === 2 ? 1 : 0.5;
  const edge = (index: number) =>
    ((index - turn + spread * (held(index - 1) - held(index))) / count) * 2 * Math.PI;
  const rim = (angle: number) => `${radius * Math.sin(angle)} ${-radius * Math.cos(angle)}`;
  const slots = letters.map((letter, index) => {
    const [from, to] = [edge(index), edge(index + 1)];
    const fontSize = Math.min(count === 2 ? 42 : 34, 13 + 15.5 * (to - from));
    const distance = radius - 1.5 - fontSize / 2;
    return {
      letter,
      held: held(index) === 1,
      path: `M0 0L${rim(from)}A${radius} ${radius} 0 0 1 ${rim(to)}Z`,
      x: distance * Math.sin((from + to) / 2),
      y: -distance * Math.cos((from + to) / 2),
      fontSize,
    };
  });
  return { radius, round: true, slots };
}

function tiles(token: string, types: number, radius: number): Layout {
  const outer = types > 10 ? 4 : 3;
  const letters = alphabet(types);
  const rows = [letters.slice(0, outer), letters.slice(outer, -outer), letters.slice(-outer)];
  const height = (2 * radius) / rows.length;
  const slots = rows.flatMap((line, row) =>
    line.map((letter, column) => {
      const width = (2 * radius) / line.length;
      const [left, top] = [column * width - radius, row * height - radius];
      return {
        letter,
        held: token.includes(letter),
        path: `M${left} ${top}h${width}v${height}h${-width}Z`,
        x: left + width / 2,
        y: top + height / 2,
        fontSize: line.length === 3 ? 29 : 26,
      };
    }),
  );
  return { radius, round: false, slots };
}
