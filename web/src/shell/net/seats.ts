/** The games this browser has a part in, and the secret token for each. */

import { load, save } from "../storage";
import { hasStatus, request } from "./api";

const tokens = () => load<Record<string, string>>("tokens", {});

export const tokenFor = (id: string): string | undefined => tokens()[id] || undefined;

/** Oldest first. */
export const knownGames = (): string[] => Object.keys(tokens());

export function remember(id: string, token = tokenFor(id) ?? ""): void {
  save("tokens", { ...tokens(), [id]: token });
}

/** Asks for a new token, which the server grants on its own machine. Others only watch. */
export async function resume(id: string): Promise<void> {
  try {
    remember(id, (await request<{ token: string }>(`/games/${id}/resume`, { body: {} })).token);
  } catch (error) {
    if (!hasStatus(error, 403)) throw error;
    remember(id, "");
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
