/** The games this browser has a part in, and the secret token for each. */

import { hasStatus, post } from "../../api/client";
import { storedMap } from "../storage";

const tokens = storedMap<string>("tokens");
const unlisted = storedMap<true>("unlisted");

/** The seats that this browser held when it last showed a shared game. Lists do not say. */
export const heldSeats = storedMap<number[]>("seats");

export const tokenFor = (id: string): string | undefined => tokens.get(id) || undefined;

export const tokenEntries = tokens.entries;

export const remember = (id: string, token = tokenFor(id) ?? ""): void => tokens.set(id, token);

/** Oldest first. */
export function listedGames(): string[] {
  const hidden = new Map(unlisted.entries());
  return tokens.entries().flatMap(([id]) => (hidden.has(id) ? [] : [id]));
}

/** A game that is off the list keeps its token. */
export const setListed = (id: string, listed: boolean) =>
  unlisted.set(id, listed ? undefined : true);

/** The shared games in which this browser has a seat. */
export const seatedGames = (): string[] =>
  heldSeats.entries().flatMap(([id, seats]) => (seats.length > 0 ? [id] : []));

export function forget(id: string): void {
  tokens.set(id, undefined);
  heldSeats.set(id, undefined);
}

/** Asks for a new token, which the server grants on its own machine. Others only watch. */
export async function resume(id: string): Promise<void> {
  const old = tokenFor(id);
  try {
    remember(id, (await post("/games/{id}/resume", { id })).token);
  } catch (error) {
    if (!hasStatus(error, 403)) throw error;
    // Another tab may have taken a seat meanwhile.
    if (tokenFor(id) === old) remember(id, "");
  }
}

/** Calls with the game's token; if the server no longer accepts it, once more with a new one. */
export async function withToken<T>(id: string, call: (token?: string) => Promise<T>): Promise<T> {
  try {
    return await call(tokenFor(id));
  } catch (error) {
    if (!hasStatus(error, 401)) throw error;
    await resume(id);
    return call(tokenFor(id));
  }
}
