import type { Ruleset } from "../api/types";

/** Which of the rulebook's mechanics a ruleset has. Nothing else tests the level's number. */
export function featuresOf({
  level,
  variants,
  rulings,
}: Pick<Ruleset, "level" | "variants" | "rulings">) {
  const has = (variant: string, from: number) => variants?.[variant] ?? level >= from;
  return {
    /** There are Capitols and Forges, and Resource lies in stores at Nodes. */
    stores: has("stores", 2),
    alliances: has("alliances", 2),
    /** Each stone has a Weight of its own and can move, and only the lightest Pairs collapse. */
    heavyStones: has("heavy_stones", 2),
    /** A Red Edge counts for more while its stones move. */
    velocity: has("velocity", 2),
    /** The server lists the legal orders. Without this there are few, and the page knows them. */
    orderMenus: has("stores", 2),
    /** A Node scores only while it is linked to its Capitol. */
    linked: rulings?.score === "linked",
    wells: has("wells", 3),
    signals: has("signals", 4),
    /** The Nodes are real stars. */
    stars: level === 5,
  };
}
