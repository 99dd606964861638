import { ownSeats, seatsOf } from "../friends/people";
import type { GameSummary } from "../net/types";
import type { GameModule } from "../registry";
import { gamePath } from "../router";
import { ago } from "../words";
import "./games.css";

export function GameList({ games, rows }: { games: GameModule[]; rows: GameSummary[] }) {
  return (
    <ul class="game-list card">
      {rows.map((row) => {
        const Row = games.find(({ name }) => name === row.game)?.Row;
        const updated = new Date(row.updated);
        return (
          <li key={row.id}>
            <a href={gamePath(row.id)}>
              {Row ? <Row game={row} /> : <span class="grow">{row.game}</span>}
              <span class="when">
                <Prompt game={row} />
                <time dateTime={updated.toISOString()}>{ago(updated)}</time>
              </span>
            </a>
          </li>
        );
      })}
    </ul>
  );
}

function Prompt({ game }: { game: GameSummary }) {
  if (game.outcome) return null;
  if (seatsOf(game, "open").length > 0) return <small>waiting for a friend</small>;
  const [seat, ...others] = ownSeats(game);
  const isTurn = seat !== undefined && others.length === 0 && game.to_act?.includes(seat);
  return isTurn ? <b>your turn</b> : null;
}
