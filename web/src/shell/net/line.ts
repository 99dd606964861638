import type { GameState, Viewer } from "./types";

/** One connection to a game, by socket or by long poll. Once it has ended it is not used again. */
export interface Line {
  /** Settles after the new state has been reported. It fails with status 0 if no answer comes. */
  send(route: string, body: object): Promise<void>;
  watch(viewer: Viewer): void;
  /** Makes sure that the line is alive, as after sleep. */
  check(): void;
  close(): void;
}

export interface LineOptions {
  id: string;
  token: string | undefined;
  seat: Viewer | undefined;
  state(state: GameState): void;
  /** Called at most once, and not after `close`. */
  ended(error: unknown): void;
}
