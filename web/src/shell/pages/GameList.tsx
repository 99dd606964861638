import type { ListedGame } from "../../api/types";
import { hasGuest, ownSeats, seatsOf } from "../friends/players";
import { nounFor, unsentIn } from "../net/unsent";
import type { GameModule } from "../registry";
import { gamePath } from "../router";
import { ago } from "../text";
import { IconButton } from "../ui";
import "./games.css";

interface Props {
  games: GameModule[];
  rows: ListedGame[];
  /** Gives each row a button. */
  remove?: (game: ListedGame) => void;
}

export function GameList({ games, rows, remove }: Props) {
  return (
    <ul class="game-list card">
      {rows.map((row) => {
        const updated = new Date(row.updated);
        return (
          <li key={row.id}>
            <a class="game-entry row" href={gamePath(row.id)}>
              <GameFacts games={games} game={row} />
              <span class="when">
                <Prompt game={row} />
                <time dateTime={updated.toISOString()}>{ago(updated)}</time>
              </span>
            </a>
            {remove && (
              <IconButton
                icon="bin"
                label="Remove game"
                disabled={row.you && hasGuest(row)}
                onClick={() => remove(row)}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function GameFacts({ games, game }: { games: GameModule[]; game: ListedGame }) {
  const Row = games.find(({ name }) => name === game.game)?.Row;
  return Row ? <Row game={game} /> : <span class="grow">{game.game}</span>;
}

function Prompt({ game }: { game: ListedGame }) {
  if (game.outcome) return null;
  const unsent = unsentIn(game.id).find(([, { tried }]) => !tried)?.[1];
  if (unsent) return <b>{nounFor(unsent.route)} not sent</b>;
  const [seat, ...others] = ownSeats(game);
  if (seatsOf(game, "open").length > 0) {
    return <small>{seat === undefined ? "a seat is open" : "waiting for a friend"}</small>;
  }
  const isTurn = seat !== undefined && others.length === 0 && game.to_act?.includes(seat);
  return isTurn ? <b>your turn</b> : null;
}
