import { request } from "../shell/net/api";
import { startGame } from "../shell/net/games";
import { remember } from "../shell/net/seats";
import type { TimeControl } from "../shell/net/types";
import type { Imported, View } from "./types";

export const POSITION_PATH = "/aether/position";
export const ANALYSIS_PATH = "/aether/analysis";
export const EDITOR_PATH = "/aether/editor";
export const REVIEW_PATH = "/aether/review";
export const LESSONS_PATH = "/aether/lessons";
export const PUZZLES_PATH = "/aether/puzzles";

export const viewOf = (query: Record<string, string | number | boolean | undefined>) =>
  request<View>("/aether/position", { query });

/** Only the spaces of a position need escaping, so the link stays readable. */
export function positionLink(position: string, drawAfter: number | null, path = POSITION_PATH) {
  const query = `position=${position.replaceAll(" ", "+")}&draw_after=${drawAfter ?? "off"}`;
  return `${location.origin}${path}?${query}`;
}

export const gameLink = (path: string, id: string, ply: number): string =>
  `${path}?game=${id}&ply=${ply}`;

interface Challenge {
  ruleset: object;
  opponent: string;
  name?: string;
  seat: number;
  clock: TimeControl | null;
}

export function challenge({ ruleset, opponent, name, seat, clock }: Challenge): Promise<void> {
  const players = seat === 0 ? ["me", opponent] : [opponent, "me"];
  return startGame({ game: "aether", ruleset, players, clock, name });
}

export async function importRecords(body: Blob, size?: string): Promise<Imported[]> {
  const { games } = await request<{ games: Imported[] }>("/aether/import", {
    body,
    query: { size },
  });
  for (const { id, token } of games) if (id) remember(id, token ?? undefined);
  return games;
}
