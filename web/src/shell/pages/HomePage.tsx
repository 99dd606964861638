import { request } from "../net/api";
import { listGames } from "../net/games";
import type { Catalog } from "../net/types";
import { useLoaded } from "../net/useLoaded";
import type { GameModule } from "../registry";
import { useTitle } from "../router";
import { Problem } from "../ui/Problem";
import { GameList } from "./GameList";

const SEARCHED = 50;
const SHOWN = 3;

export function HomePage({ games }: { games: GameModule[] }) {
  useTitle("Play");
  const { value, error, reload } = useLoaded(() =>
    Promise.all([request<Catalog>("/catalog"), listGames(SEARCHED)]),
  );
  if (error) return <Problem title="The lobby did not load" error={error} retry={reload} />;
  if (!value) return null;
  const [catalog, listing] = value;
  return games.map(({ name, Lobby }) => {
    const rows = listing.games.filter((row) => row.game === name && !row.outcome).slice(0, SHOWN);
    const unfinished = rows.length > 0 && (
      <section aria-label="Continue">
        <h2 class="label">Continue</h2>
        <GameList games={games} rows={rows} />
      </section>
    );
    return <Lobby key={name} bots={catalog.games[name]?.bots ?? []} unfinished={unfinished} />;
  });
}
