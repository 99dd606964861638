/** The games this browser has a part in, and the secret token for each. */

import { load, save } from "../storage";
import { hasStatus, request } from "./api";
import type { GameSummary } from "./types";

const tokens = () => load<Record<string, string>>("tokens", {});

export const tokenFor = (id: string): string | undefined => tokens()[id] || undefined;

/** Oldest first. */
export const knownGames = (): string[] => Object.keys(tokens());

export function remember(id: string, token = tokenFor(id) ?? ""): void {
  save("tokens", { ...tokens(), [id]: token });
}

const seating = () => load<Record<string, number[] | undefined>>("seats", {});

/** The seats that this browser held when it last showed a shared game. Lists do not say. */
export const seatsIn = (id: string): number[] => seating()[id] ?? [];

export const rememberSeats = (id: string, seats: number[]): void =>
  save("seats", { ...seating(), [id]: seats });

export function forget(id: string): void {
  const { [id]: _, ...others } = tokens();
  save("tokens", others);
}

/** Asks for a new token, which the server grants on its own machine. Others only watch. */
export async function resume(id: string): Promise<void> {
  const old = tokenFor(id);
  try {
    remember(id, (await request<{ token: string }>(`/games/${id}/resume`, { body: {} })).token);
  } catch (error) {
    if (!hasStatus(error, 403)) throw error;
    // Another tab may have taken a seat meanwhile.
    if (tokenFor(id) === old) remember(id, "");
  }
}

/** Whether someone has been invited, so that not every person sits at the host's screen. */
export const isShared = ({ players, host }: GameSummary): boolean =>
  players.some(({ kind }, seat) => kind !== "bot" && !host.includes(seat));

/** For a visitor without a token. A shared game never grants one, so it is not asked. */
export async function visit(id: string): Promise<void> {
  if (isShared(await request<GameSummary>(`/games/${id}`))) remember(id);
  else await resume(id);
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
