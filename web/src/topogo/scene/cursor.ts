import { keyOf, type Spot } from "./picking";

const placeOf = ({ hub, target }: Spot): string => hub ?? keyOf(target);

const after = <T>(items: T[], index: number, step: number): T | undefined =>
  items.at(index < 0 ? Math.min(step, 0) : (index + step) % items.length);

/** The keyboard's way round the board: to the next place or the last, Starting Points first. */
export function nextPlace(spots: Spot[], from: Spot | undefined, step: 1 | -1): Spot | undefined {
  const rank = ({ target }: Spot) => Number(target.kind !== "start");
  const places = spots.filter(({ hub }) => !hub).sort((a, b) => rank(a) - rank(b));
  const index = places.findIndex((place) => from && placeOf(place) === placeOf(from));
  return after(places, index, step);
}

/** The next of the things that share a place. */
export function nextHere(spots: Spot[], from: Spot | undefined): Spot | undefined {
  if (!from) return nextPlace(spots, from, 1);
  const here = spots.filter((spot) => placeOf(spot) === placeOf(from));
  return after(here, here.indexOf(from), 1);
}
