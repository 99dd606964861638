import { useEffect, useMemo, useState } from "preact/hooks";
import type { GameState } from "../../api/types";
import { useTimeout } from "../hooks";
import { report } from "../ui";
import { Connection } from "./connection";
import type { Action, Viewer } from "./transport";

/** A move is answered at once, so one that takes this long is held up. Orders may take longer. */
const LATE_MOVE_MS = 2000;

export interface LiveGame<State extends GameState = GameState> {
  state: State;
  /** When `state` arrived, by `performance.now()`: its clock counts from then. */
  receivedAt: number;
  /** When the server stopped answering, if it has. No clock runs while it is down. */
  lostAt?: number;
  /** The route of a move or orders that are held up. They are kept, and sent when they can be. */
  unsent?: string;
  /**
   * Sends an action, such as `moves`, with the latest `revision` unless `body` has one. It outlasts
   * a lost connection, and settles once the new state has come. If it is refused because the game
   * has changed meanwhile, it goes again for as long as `stillWanted` says so.
   */
  act(route: Action, body?: object, stillWanted?: (state: State) => boolean): Promise<void>;
  /** Chooses whose view `state` is from now on. Until it comes, `state` is the old one. */
  watch(viewer: Viewer): void;
}

interface ConnectionError {
  kind: "lost" | "gone";
  error: unknown;
}

export function useGame(id: string): {
  game?: LiveGame;
  failure?: ConnectionError;
  unsent?: string;
} {
  const [latest, setLatest] = useState<Omit<LiveGame, "act" | "watch">>();
  const [failure, setFailure] = useState<ConnectionError>();
  const [pending, setPending] = useState<string>();
  const [isLate, setLate] = useState(false);

  const connection = useMemo(
    () =>
      new Connection(id, {
        state(state) {
          setLatest({ state, receivedAt: performance.now() });
          setFailure(undefined);
        },
        lost(error) {
          setFailure({ kind: "lost", error });
          // If it is this device that is offline, its clock goes on running.
          const now = navigator.onLine ? performance.now() : undefined;
          setLatest((last) => last && { ...last, lostAt: now && (last.lostAt ?? now) });
        },
        gone: (error) => setFailure({ kind: "gone", error }),
        pending: setPending,
        dropped: report,
      }),
    [id],
  );

  useEffect(() => {
    const listening = new AbortController();
    for (const event of ["visibilitychange", "online", "offline"]) {
      addEventListener(event, () => connection.check(), { signal: listening.signal });
    }
    connection.follow();
    return () => {
      listening.abort();
      connection.close();
    };
  }, [connection]);

  useEffect(() => setLate(false), [pending]);
  useTimeout(() => setLate(true), pending === "moves" ? LATE_MOVE_MS : undefined, [pending]);

  const unsent = failure || isLate ? pending : undefined;
  const game: LiveGame | undefined = latest && {
    ...latest,
    unsent,
    act: (route, body = {}, stillWanted) => connection.act(route, body, stillWanted),
    watch: (viewer) => connection.watch(viewer),
  };
  return { game, failure, unsent };
}
