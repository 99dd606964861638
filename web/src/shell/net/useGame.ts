import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { request } from "./api";
import { follow } from "./follow";
import { withToken } from "./seats";
import type { GameState, Viewer } from "./types";

export interface Followed<State extends GameState = GameState> {
  state: State;
  /** When `state` arrived, by `performance.now()`: its clock counts from then. */
  receivedAt: number;
  /** Posts to one of the game's routes, such as `moves`, and takes the reply as the new state. */
  act(route: string, body?: object): Promise<void>;
  /** Chooses whose view `state` is from now on. Until it comes, `state` is the old one. */
  watch(viewer: Viewer): void;
}

interface Trouble {
  kind: "lost" | "gone";
  error: unknown;
}

export function useGame(id: string): { game?: Followed; trouble?: Trouble } {
  const [latest, setLatest] = useState<Omit<Followed, "act" | "watch">>();
  const [seat, watch] = useState<Viewer>();
  const wanted = useRef(seat);
  wanted.current = seat;
  const [trouble, setTrouble] = useState<Trouble>();

  // A poll and an action may answer in either order.
  const accept = useCallback((state: GameState) => {
    if (wanted.current !== undefined && wanted.current !== (state.seat ?? "none")) return;
    const receivedAt = performance.now();
    setLatest((old) => (old && old.state.revision > state.revision ? old : { state, receivedAt }));
    setTrouble(undefined);
  }, []);

  useEffect(() => {
    const listener = {
      state: accept,
      lost: (error: unknown) => setTrouble({ kind: "lost", error }),
      gone: (error: unknown) => setTrouble({ kind: "gone", error }),
    };
    // Browsers allow six connections to a server, so hidden tabs must not hold one each.
    let running = new AbortController();
    const restart = () => {
      running.abort();
      running = new AbortController();
      if (!document.hidden) follow(id, seat, listener, running.signal);
    };
    restart();
    document.addEventListener("visibilitychange", restart);
    return () => {
      document.removeEventListener("visibilitychange", restart);
      running.abort();
    };
  }, [id, seat, accept]);

  const act = async (route: string, body = {}) =>
    accept(
      await withToken(id, (token) =>
        request(`/games/${id}/${route}`, { body, token, query: { seat } }),
      ),
    );

  return { game: latest && { ...latest, act, watch }, trouble };
}
