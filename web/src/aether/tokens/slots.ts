/**
 * Where each type sits in a token, in a box from -50 to 50. A type has the same place in every
 * token of a game, so two tokens complete each other when one is filled where the other is hollow.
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

export const RADIUS = 46;

/** With more types, a wheel's slices are too thin for their letters, and tiles take over. */
export const isWheel = (types: number): boolean => types <= 8;

export const slots = (token: string, types: number): Slot[] =>
  isWheel(types) ? slices(token, types) : tiles(token, types);

/** How far a small set's slice spreads into a hollow neighbour, to make room for its letter. */
const SPREAD = 0.22;

function slices(token: string, types: number): Slot[] {
  const letters = alphabet(types);
  const held = (index: number) => Number(token.includes(letters.at(index % types) ?? ""));
  const spread = token.length * 2 < types ? SPREAD : 0;
  // The edge before a slice. The first slice is centred at the top.
  const edge = (index: number) =>
    ((index - 0.5 + spread * (held(index - 1) - held(index))) / types) * 2 * Math.PI;
  const rim = (angle: number) => `${RADIUS * Math.sin(angle)} ${-RADIUS * Math.cos(angle)}`;
  return letters.map((letter, index) => {
    const [from, to] = [edge(index), edge(index + 1)];
    const fontSize = Math.min(38, 11 + 18 * (to - from));
    const distance = RADIUS - 2.5 - fontSize / 2;
    return {
      letter,
      held: held(index) === 1,
      path: `M0 0L${rim(from)}A${RADIUS} ${RADIUS} 0 0 1 ${rim(to)}Z`,
      x: distance * Math.sin((from + to) / 2),
      y: -distance * Math.cos((from + to) / 2),
      fontSize,
    };
  });
}

function tiles(token: string, types: number): Slot[] {
  const outer = types > 10 ? 4 : 3;
  const rows = [outer, types - 2 * outer, outer];
  const side = 2 * (RADIUS - 1);
  const height = side / rows.length;
  const letters = alphabet(types).values();
  return rows.flatMap((columns, row) =>
    Array.from({ length: columns }, (_, column) => {
      const letter = letters.next().value ?? "";
      const width = side / columns;
      const [left, top] = [column * width - side / 2, row * height - side / 2];
      return {
        letter,
        held: token.includes(letter),
        path: `M${left} ${top}h${width}v${height}h${-width}Z`,
        x: left + width / 2,
        y: top + height / 2,
        fontSize: columns === 3 ? 29 : 26,
      };
    }),
  );
}
