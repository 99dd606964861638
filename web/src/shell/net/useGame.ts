import { useCallback, useEffect, useState } from "preact/hooks";
import { request } from "./api";
import { follow } from "./follow";
import { withToken } from "./seats";
import type { GameState } from "./types";

export interface Followed<State extends GameState = GameState> {
  state: State;
  /** When `state` arrived, by `performance.now()`: its clock counts from then. */
  receivedAt: number;
  /** Posts to one of the game's routes, such as `moves`, and takes the reply as the new state. */
  act(route: string, body?: object): Promise<void>;
}

interface Trouble {
  kind: "lost" | "gone";
  error: unknown;
}

export function useGame(id: string): { game?: Followed; trouble?: Trouble } {
  const [latest, setLatest] = useState<Omit<Followed, "act">>();
  const [trouble, setTrouble] = useState<Trouble>();

  // A poll and an action may answer in either order.
  const accept = useCallback((state: GameState) => {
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
      if (!document.hidden) follow(id, listener, running.signal);
    };
    restart();
    document.addEventListener("visibilitychange", restart);
    return () => {
      document.removeEventListener("visibilitychange", restart);
      running.abort();
    };
  }, [id, accept]);

  const act = async (route: string, body = {}) =>
    accept(await withToken(id, (token) => request(`/games/${id}/${route}`, { body, token })));

  return { game: latest && { ...latest, act }, trouble };
}
