import { keepInvites } from "../friends/invites";
import { gamePath, navigate } from "../router";
import { request } from "./api";
import { knownGames, remember } from "./seats";
import type { GameState, GameSummary } from "./types";

/** As many as fit the 8 kB that proxies allow an address. */
const MOST_IDS = 250;
const LONGEST_PAGE = 200;

interface Created {
  id: string;
  token: string;
  invites: (string | null)[];
}

export interface Listing {
  games: GameSummary[];
  total: number;
}

/** The games that this browser has opened, and on the server's machine those without guests. */
export async function listGames(limit: number, offset = 0): Promise<Listing> {
  const known = knownGames();
  if (known.length <= MOST_IDS) return list(known, limit, offset);
  const parts: Listing[] = [];
  for (let start = 0; start < known.length; start += MOST_IDS) {
    parts.push(await latest(known.slice(start, start + MOST_IDS), offset + limit));
  }
  // The games that are listed without being named are in every part.
  const unnamed = (await list([], 0, 0)).total;
  const games = new Map(parts.flatMap((part) => part.games.map((game) => [game.id, game])));
  return {
    games: [...games.values()]
      .sort((a, b) => Date.parse(b.updated) - Date.parse(a.updated))
      .slice(offset, offset + limit),
    total: parts.reduce((sum, { total }) => sum + total - unnamed, unnamed),
  };
}

const list = (ids: string[], limit: number, offset: number) =>
  request<Listing>("/games", { query: { limit, offset, ids: ids.join(), mine: true } });

async function latest(ids: string[], wanted: number): Promise<Listing> {
  const games: GameSummary[] = [];
  for (let offset = 0; ; offset += LONGEST_PAGE) {
    const page = await list(ids, Math.min(wanted - offset, LONGEST_PAGE), offset);
    games.push(...page.games);
    if (offset + LONGEST_PAGE >= Math.min(wanted, page.total)) return { games, total: page.total };
  }
}

/** Creates a game and goes to its page. */
export async function startGame(options: object): Promise<void> {
  const { id, token, invites } = await request<Created>("/games", { body: options });
  remember(id, token);
  keepInvites(id, invites);
  navigate(gamePath(id));
}

/** The same game again, with everyone moved on by one seat. */
export function rematch({ game, ruleset, players, clock }: GameState): Promise<void> {
  const seats = players.map((player) => (player.kind === "bot" ? player.name : "me"));
  const [person, ...others] = players.filter(({ kind }) => kind === "person");
  return startGame({
    name: others.length === 0 ? person?.name : null,
    game,
    ruleset,
    players: [...seats.slice(1), seats[0]],
    clock: clock && { initial: clock.initial, increment: clock.increment },
  });
}
