import { gamePath, navigate } from "../router";
import { request } from "./api";
import { knownGames, remember } from "./seats";
import type { GameState, GameSummary } from "./types";

const MOST_IDS = 100;

export interface Listing {
  games: GameSummary[];
  total: number;
}

/** Every game on the server's own machine; elsewhere, those that this browser has opened. */
export async function listGames(limit: number, offset = 0): Promise<Listing> {
  const all = await request<Listing>("/games", { query: { limit, offset } });
  const ids = knownGames().slice(-MOST_IDS).join();
  return all.total || !ids ? all : request("/games", { query: { limit, offset, ids } });
}

/** Creates a game and goes to its page. */
export async function startGame(options: object): Promise<void> {
  const { id, token } = await request<{ id: string; token: string }>("/games", { body: options });
  remember(id, token);
  navigate(gamePath(id));
}

/** The same game again, with everyone moved on by one seat. */
export function rematch({ game, ruleset, players, clock }: GameState): Promise<void> {
  const seats = players.map((player) => (player.kind === "bot" ? player.name : "me"));
  return startGame({
    game,
    ruleset,
    players: [...seats.slice(1), seats[0]],
    clock: clock && { initial: clock.initial, increment: clock.increment },
  });
}
