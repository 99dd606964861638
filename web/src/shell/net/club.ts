/** The club as this browser knows it: whether there is one, and who is signed in. */

import { useEffect, useState } from "preact/hooks";
import { get, post } from "../../api/client";
import type { Club } from "../../api/types";
import { forget, tokenEntries } from "./seats";

const MOST_CLAIMS = 250;

let known: Club | undefined;
let asked = 0;
const listeners = new Set<(club: Club) => void>();

export async function refreshClub(): Promise<void> {
  const turn = ++asked;
  const club = await get("/club");
  if (turn !== asked) return;
  known = club;
  for (const listener of listeners) listener(club);
}

export const isSignedIn = (): boolean => Boolean(known?.me);

/** `undefined` until the server has answered. */
export function useClub(): Club | undefined {
  const [, setClub] = useState(known);
  useEffect(() => {
    listeners.add(setClub);
    setClub(known);
    return () => void listeners.delete(setClub);
  }, []);
  return known;
}

/** Makes the games that this browser played as a guest the member's own. */
export async function claimGames(): Promise<void> {
  const held = tokenEntries().filter(([, token]) => token);
  for (let at = 0; at < held.length; at += MOST_CLAIMS) {
    const tokens = Object.fromEntries(held.slice(at, at + MOST_CLAIMS));
    await post("/account/claim", { body: { tokens } });
  }
}

/** The next person at this browser gets none of the member's seats. */
export async function leave(request: () => Promise<unknown>): Promise<void> {
  await claimGames();
  await request();
  for (const [id] of tokenEntries()) forget(id);
  await refreshClub();
}
