import { get, hasStatus, post } from "../../api/client";
import type { GameList, GameState, ListedGame } from "../../api/types";
import { gamePath, navigate } from "../router";
import { isSignedIn } from "./club";
import { keepInvites, seatsHeld } from "./invites";
import {
  forget,
  heldSeats,
  listedGames,
  remember,
  resume,
  seatedGames,
  tokenFor,
  withToken,
} from "./seats";
import { dropUnsent } from "./unsent";

/** As many as fit the 8 kB that proxies allow an address. */
const MOST_IDS = 250;
const LONGEST_PAGE = 200;

/** The games that this browser has opened, and on the server's machine those without guests. */
export async function listGames(limit: number, offset = 0): Promise<GameList> {
  await joinRematches();
  const known = listedGames();
  if (known.length <= MOST_IDS) return list(known, limit, offset);
  const parts: GameList[] = [];
  for (const ids of batches(known)) parts.push(await latest(ids, offset + limit));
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

const batches = (ids: string[]): string[][] =>
  Array.from({ length: Math.ceil(ids.length / MOST_IDS) }, (_, n) =>
    ids.slice(n * MOST_IDS, (n + 1) * MOST_IDS),
  );

const list = (ids: string[], limit: number, offset: number) =>
  get("/games", { query: { limit, offset, ids: ids.join(), mine: true } });

async function latest(ids: string[], wanted: number): Promise<GameList> {
  const games: ListedGame[] = [];
  for (let offset = 0; ; offset += LONGEST_PAGE) {
    const page = await list(ids, Math.min(wanted - offset, LONGEST_PAGE), offset);
    games.push(...page.games);
    if (offset + LONGEST_PAGE >= Math.min(wanted, page.total)) return { games, total: page.total };
  }
}

/** Takes up this browser's seats in rematches that were agreed while it was away. */
export async function joinRematches(games = seatedGames()): Promise<void> {
  for (const ids of batches(games)) {
    const { rematches } = await get("/rematches", { query: { ids: ids.join() } });
    for (const [earlier, id] of Object.entries(rematches)) {
      const token = tokenFor(earlier);
      if (!token || tokenFor(id)) continue;
      const seats = await seatsHeld(id, token).catch((error) => {
        if (!hasStatus(error, 404)) throw error;
        return [];
      });
      heldSeats.set(id, seats);
      remember(id, token);
      await joinRematches([id]);
    }
  }
}

/** `cancel` is refused once the game's last open seat is filled, and `delete` only for a guest. */
export async function deleteGame(id: string, route: "delete" | "cancel" = "delete"): Promise<void> {
  const isMembers = isSignedIn() && (await get("/games/{id}", { id })).you.length > 0;
  if (!tokenFor(id) && !isMembers) await resume(id);
  await withToken(id, (token) => post(`/games/{id}/${route}`, { id, token }));
  keepInvites(id, []);
  dropUnsent(id);
  forget(id);
}

/** Creates a game and goes to its page. */
export async function startGame(options: object): Promise<void> {
  const { id, token, invites } = await post("/games", { body: options });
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
