import { get, post } from "../api/client";
import type { Order, StoredGame } from "../api/types";
import { startGame } from "../shell/net/games";
import { remember, withToken } from "../shell/net/seats";

export const PUZZLES_PATH = "/topogo/puzzles";
export const EDITOR_PATH = "/topogo/editor";

/** `options` are any further keys of a new game, such as its seed. */
export const start = (ruleset: object, players: string[], options?: object) =>
  startGame({ game: "topogo", ruleset, players, ...options });

export const builtInRulesets = async () => (await get("/topogo/rulesets")).rulesets;

export const resolveRuleset = (toml: Blob) => post("/topogo/ruleset", { body: toml });

/** Remembers a game that the server has stored, and gives its id. */
function remembered({ id, token }: StoredGame): string {
  remember(id, token ?? undefined);
  return id;
}

export const importRecord = (record: Blob) =>
  post("/topogo/import", { body: record }).then(remembered);

/** A new game that is this one before the orders of a Time. With `players` it is for analysis. */
export const branchGame = (id: string, time: number, players?: string[]) =>
  withToken(id, (token) =>
    post("/games/{id}/branch", { id, body: { time, players }, token }).then(remembered),
  );

/** For a game that no page is following. */
export const holdOrder = (id: string, seat: number, time: number, order: Order) =>
  withToken(id, (token) =>
    post("/games/{id}/orders", { id, body: { seat, time, orders: [order], ready: false }, token }),
  );

export const previewOrder = (id: string, seat: number, order: Order, before?: Order[]) =>
  withToken(id, (token) =>
    post("/games/{id}/preview", { id, body: { seat, order, before }, token }),
  );

/** `about` names a Node, or a piece, or nothing for the side itself. */
export const loadMenu = (
  kind: "offers" | "goals" | "hint",
  id: string,
  seat: number,
  about?: Record<string, string | number>,
) => withToken(id, (token) => get(`/games/{id}/${kind}`, { id, query: { seat, ...about }, token }));

export async function quoteNodes(id: string, seat: number, pair?: number) {
  const query = { seat, pair };
  return (await withToken(id, (token) => get("/games/{id}/nodes", { id, query, token }))).nodes;
}
