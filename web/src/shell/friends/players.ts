import type { GameState, ListedGame, Player } from "../../api/types";
import { heldSeats, tokenFor } from "../net/seats";

/** A game's whole state, or its line in a list. */
export type AnyGame = GameState | ListedGame;

export const seatsOf = ({ players }: AnyGame, kind: Player["kind"]): number[] =>
  players.flatMap((player, seat) => (player.kind === kind ? [seat] : []));

/** Whether someone has been invited, so that not every person sits at the host's screen. */
export const isShared = ({ players, host }: AnyGame): boolean =>
  players.some(({ kind }, seat) => kind !== "bot" && !host.includes(seat));

/** Whether someone has taken up an invite. */
export const hasGuest = (game: AnyGame): boolean =>
  seatsOf(game, "person").some((seat) => !game.host.includes(seat));

/** The viewer's seats in a game in a list. */
export function ownSeats(game: AnyGame): number[] {
  if (game.you?.length) return game.you;
  if (!tokenFor(game.id)) return [];
  return isShared(game) ? (heldSeats.get(game.id) ?? []) : game.host;
}

export const isHost = ({ you, host }: GameState): boolean =>
  you.some((seat) => host.includes(seat));
