/** A token is written as its letters in order, such as `ACD`. */

export const alphabet = (types: number): string[] => [..."ABCDEFGHIJKL".slice(0, types)];

export const lacking = (token: string, types: number): string[] =>
  alphabet(types).filter((letter) => !token.includes(letter));

export const joined = (a: string, b: string): string => [...new Set(a + b)].sort().join("");

/** For screen readers, which would otherwise say `BAD` as a word. */
export const spelled = (letters: Iterable<string>): string => [...letters].join(" ");
