import { useEffect } from "preact/hooks";
import { useInterval } from "../hooks";
import { refreshClub, useClub } from "../net/club";
import { gamePath, navigate } from "../router";
import { LinkButton } from "../ui";
import { CLUB_PATH } from "./paths";

const POLL_MS = 2000;
const WAITING_ROOMS = [CLUB_PATH, "/club/tournament"];

/** The games that this page has shown. Their player may leave them, and is not sent back. */
const opened = new Set<string>();

/** Calls a member to a game that has begun. One who is waiting for it is taken there. */
export function GameCall({ path }: { path: string }) {
  const club = useClub();
  const refresh = () => void refreshClub().catch(() => {});
  useEffect(() => {
    if (!club || club.me) refresh();
  }, [path]);
  useInterval(refresh, club?.me ? POLL_MS : undefined);
  const ids = club?.playing.map(({ id }) => id);
  useEffect(() => {
    if (path.startsWith(gamePath(""))) opened.add(path);
    const awaited = ids?.find((id) => !opened.has(gamePath(id)));
    if (awaited && WAITING_ROOMS.includes(path)) navigate(gamePath(awaited));
  }, [ids?.join(), path]);
  const [next] = ids ?? [];
  if (!next || ids?.some((id) => path === gamePath(id))) return null;
  return (
    <aside class="seat-offer" aria-label="Your game" aria-live="polite">
      <LinkButton icon="play" label="Go to your game" tone="primary" href={gamePath(next)} />
    </aside>
  );
}
