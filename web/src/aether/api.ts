import { request } from "../shell/net/api";
import { startGame } from "../shell/net/games";
import { remember } from "../shell/net/seats";
import type { TimeControl } from "../shell/net/types";
import type { Imported, View } from "./types";

export const POSITION_PATH = "/aether/position";

export const viewOf = (query: Record<string, string | number | boolean | undefined>) =>
  request<View>("/aether/position", { query });

/** Only the spaces of a position need escaping, so the link stays readable. */
export function positionLink(position: string, drawAfter: number | null): string {
  const query = `position=${position.replaceAll(" ", "+")}&draw_after=${drawAfter ?? "off"}`;
  return `${location.origin}${POSITION_PATH}?${query}`;
}

interface Challenge {
  ruleset: object;
  opponent: string;
  seat: number;
  clock: TimeControl | null;
}

export function challenge({ ruleset, opponent, seat, clock }: Challenge): Promise<void> {
  const players = seat === 0 ? ["me", opponent] : [opponent, "me"];
  return startGame({ game: "aether", ruleset, players, clock });
}

export async function importRecords(body: Blob, size?: string): Promise<Imported[]> {
  const { games } = await request<{ games: Imported[] }>("/aether/import", {
    body,
    query: { size },
  });
  for (const { id, token } of games) if (id) remember(id, token ?? undefined);
  return games;
}
