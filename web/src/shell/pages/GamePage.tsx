import { useGame } from "../net/useGame";
import type { GameModule } from "../registry";
import { Problem } from "../ui/Problem";
import { messageOf } from "../words";
import { Lazy } from "./Lazy";

export function GamePage({ games, id }: { games: GameModule[]; id: string }) {
  const { game, trouble } = useGame(id);
  if (trouble?.kind === "gone") return <Problem title="There is no such game" />;
  const module = games.find(({ name }) => name === game?.state.game);
  if (game && !module) return <Problem title="This version cannot show that game" />;
  return (
    <>
      {trouble && (
        <p class="banner" role="alert">
          {messageOf(trouble.error)} Trying again…
        </p>
      )}
      {game && module && <Lazy load={module.gamePage} props={{ game }} />}
    </>
  );
}
