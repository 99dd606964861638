import { useErrorBoundary } from "preact/hooks";
import { CLUB_PAGES } from "./club";
import { GameCall } from "./club/GameCall";
import { Header } from "./Header";
import { GamePage } from "./pages/GamePage";
import { GamesPage } from "./pages/GamesPage";
import { HomePage } from "./pages/HomePage";
import { Lazy } from "./pages/Lazy";
import type { GameModule } from "./registry";
import { useLocation } from "./router";
import { ErrorPage, Toasts } from "./ui";

export function App({ games }: { games: GameModule[] }) {
  const { pathname, search } = useLocation();
  return (
    <>
      <Header
        path={games.some(({ name }) => pathname === `/${name}`) ? "/" : pathname}
        games={games}
      />
      <main>
        <Page key={pathname + search} games={games} path={pathname} search={search} />
      </main>
      <GameCall path={pathname} />
      <Toasts />
    </>
  );
}

function Page({ games, path, search }: { games: GameModule[]; path: string; search: string }) {
  const [crash] = useErrorBoundary((error) => console.error(error));
  if (crash) {
    return <ErrorPage title="This page failed" error={crash} retry={() => location.reload()} />;
  }
  const lobby = games.find(({ name }) => path === `/${name}`)?.name;
  if (path === "/" || lobby) return <HomePage games={games} name={lobby} />;
  if (path === "/games") return <GamesPage games={games} />;
  const id = path.match(/^\/game\/([\w-]+)\/?$/)?.[1];
  if (id) return <GamePage games={games} id={id} />;
  const load = games.map((game) => game.pages[path]).find(Boolean) ?? CLUB_PAGES[path];
  if (load) return <Lazy load={load} props={{ games, query: new URLSearchParams(search) }} />;
  return <ErrorPage title="There is no such page" />;
}
