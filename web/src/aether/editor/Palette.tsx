import { alphabet, joined } from "../tokens/sets";
import { Token } from "../tokens/Token";

interface Props {
  types: number;
  brush: string;
  choose: (brush: string) => void;
}

/** Builds the set to paint with, type by type. The empty set erases. */
export function Palette({ types, brush, choose }: Props) {
  const toggle = (letter: string) =>
    choose(brush.includes(letter) ? brush.replace(letter, "") : joined(brush, letter));
  return (
    <fieldset class="brushes card" aria-label="The set to paint">
      <div class="brush">{brush && <Token token={brush} types={types} />}</div>
      <div class="grow">
        <div class="letters">
          {alphabet(types).map((letter) => (
            <button
              key={letter}
              type="button"
              class={`type-${letter}`}
              aria-pressed={brush.includes(letter)}
              onClick={() => toggle(letter)}
            >
              {letter}
            </button>
          ))}
          <button type="button" class="eraser" aria-pressed={!brush} onClick={() => choose("")}>
            Erase
          </button>
        </div>
        <small>Switch types on, then pick cells to paint.</small>
      </div>
    </fieldset>
  );
}
