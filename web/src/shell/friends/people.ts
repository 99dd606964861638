import { isShared, seatsIn } from "../net/seats";
import type { GameState, GameSummary, Player } from "../net/types";

export const seatsOf = ({ players }: GameSummary, kind: Player["kind"]): number[] =>
  players.flatMap((player, seat) => (player.kind === kind ? [seat] : []));

export { isShared };

/** The viewer's seats in a game in a list. */
export const ownSeats = (game: GameSummary): number[] =>
  isShared(game) ? seatsIn(game.id) : game.host;

export const isHost = ({ you, host }: GameState): boolean =>
  you.some((seat) => host.includes(seat));

/** A name to put in a sentence, which its writing direction then cannot reorder. */
export const isolated = (name: string): string =>
  /^[ -\u024f]*$/.test(name) ? name : `\u2068${name}\u2069`;
