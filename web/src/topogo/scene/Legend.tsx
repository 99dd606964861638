import type { Picture } from "./types";
import { SHADES } from "./words";

/** The signs that need explaining now, as pairs of a class and its meaning. */
function entries({ cycles, nodes }: Picture): [string, string][] {
  if (cycles.length > 0) {
    const dashed = cycles.every(({ predicted }) => predicted) ? " predicted" : "";
    return [
      ["title", dashed ? "Would collapse:" : "Collapsed:"],
      [`edge red${dashed}`, "Red Edges exceed"],
      [`edge black${dashed}`, "Black Edges"],
    ];
  }
  return (["safe", "unsafe"] as const)
    .filter((shade) => nodes.some((node) => node.shade === shade))
    .map((shade) => [`node ${shade}`, SHADES[shade]]);
}

export function Legend({ picture }: { picture: Picture }) {
  return (
    <ul class="scene-legend" aria-hidden="true">
      {entries(picture).map(([look, text]) => (
        <li key={look} class={look.replace(/\S+/g, "key-$&")}>
          {text}
        </li>
      ))}
    </ul>
  );
}
