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
              <time dateTime={updated.toISOString()}>{ago(updated)}</time>
            </a>
          </li>
        );
      })}
    </ul>
  );
}
