import type { GameState } from "../../api/types";
import { count } from "../text";
import { Icon } from "../ui";
import { isShared } from "./players";
import "./friends.css";

/** A disc if the person in that seat has the game open, and a ring if not. Only in a shared game. */
export function Presence({ state, seat }: { state: GameState; seat: number }) {
  if (!isShared(state) || state.players[seat]?.kind !== "person") return null;
  const online = state.online.includes(seat) || state.you.includes(seat);
  const label = online ? "Online" : "Offline";
  return (
    <>
      <span class="presence" role="img" aria-label={label} title={label} data-online={online} />
      {state.players[seat].bot_account && <BotTag />}
    </>
  );
}

/** Marks a member that is a program. */
export const BotTag = () => <span class="bot-tag">bot</span>;

export function Spectators({ state: { spectators } }: { state: GameState }) {
  if (spectators === 0) return null;
  const label = count(spectators, "spectator");
  return (
    <span class="spectators">
      <Icon name="eye" /> {label}
    </span>
  );
}
