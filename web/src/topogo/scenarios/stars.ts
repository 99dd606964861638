import { linking, linkTo } from "./conditions";
import { rulesetOf, STOCK } from "./ruleset";
import type { Scenario } from "./types";

export const STARS: Scenario = {
  promise: "Set out from the Sun for Alpha Centauri and Sirius.",
  ruleset: rulesetOf(5, {
    space: { size: [200, 200, 200] },
    income: 1,
    stock: STOCK,
    stars: { count: 8, starts: ["Sol", "Lalande 21185"] },
  }),
  rival: linkTo("Lalande 21185"),
  steps: [
    {
      topic: "Real stars",
      title: "Link Alpha Centauri",
      text: "You start beside the Sun, and every Node is a real star in its true place. Choose its nearest neighbour, 4.3 light-years away, and press Link.",
      ...linking("Alpha Centauri", {
        title: "Three stars in one Node",
        text: "Press Play. Close companions share a Node and add their light, so Proxima comes with it.",
      }),
    },
    {
      topic: "Brightness",
      title: "Link Sirius",
      text: "A star yields by its brightness. Barnard's Star is nearer, but it is a red dwarf and yields a quarter as much. Choose Sirius, and press Link.",
      ...linking("Sirius", {
        title: "8.6 light-years to go",
        text: "Press Play, and drag the board to see the sky in depth.",
      }),
    },
    {
      topic: "An uneven sky",
      title: "Link Procyon, by way of Sirius",
      text: "Stars are not evenly spaced. Procyon is only 26° from Sirius, so a second Pair from home would collapse. Choose Procyon, and press Link: it builds a Forge at Sirius first.",
      ...linking("Procyon", {
        title: "5.3 light-years to go",
        text: "Press Play. On the full map, choosing a star fades all but its neighbours.",
      }),
    },
  ],
  ending: {
    title: "The neighbourhood is yours",
    text: "The full map has many more stars, and the lobby takes a catalogue of your own. These are from Hipparcos 2 (ESA; van Leeuwen 2007).",
  },
};
