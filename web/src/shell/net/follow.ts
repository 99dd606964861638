import { hasStatus, request } from "./api";
import { resume, tokenFor, withToken } from "./seats";
import type { GameState, Viewer } from "./types";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

interface Listener {
  state(state: GameState): void;
  /** The connection is lost. Following goes on, and `state` is called when it is back. */
  lost(error: unknown): void;
  /** The game does not exist. Following ends. */
  gone(error: unknown): void;
}

/** Reports every change to a game, by long poll, until `signal` aborts. */
export async function follow(
  id: string,
  seat: Viewer | undefined,
  listener: Listener,
  signal: AbortSignal,
): Promise<void> {
  let after: number | undefined;
  let retryMs = FIRST_RETRY_MS;
  while (!signal.aborted) {
    try {
      if (after === undefined && !tokenFor(id)) await resume(id);
      const state = await withToken(id, (token) =>
        request<GameState>(`/games/${id}`, { query: { after, seat }, token, signal }),
      );
      listener.state(state);
      after = state.revision;
      retryMs = FIRST_RETRY_MS;
    } catch (error) {
      if (signal.aborted) return;
      if (hasStatus(error, 404)) return listener.gone(error);
      listener.lost(error);
      after = undefined;
      await new Promise((wake) => setTimeout(wake, retryMs));
      retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    }
  }
}
