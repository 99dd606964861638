/** What the scenarios' rulesets share. Each is the standard game on a small, rich map. */

export const STOCK = 600;

export const rulesetOf = (level: number, map: object) => ({
  extend: `standard${level}`,
  name: `guide to level ${level}`,
  level,
  time_limit: 600,
  constants: { exile: 30 },
  ...map,
});

export const sidesAt = (starts: number[][], stock = STOCK) =>
  starts.map((start) => ({ start, income: 1, stock }));
