import { useState } from "preact/hooks";
import { CLUB_PATH } from "./club/paths";
import { useWindowEvent } from "./hooks";
import { useClub } from "./net/club";
import type { GameModule, Link } from "./registry";
import { load } from "./storage";
import { useThemeSwitch } from "./theme";
import { IconButton } from "./ui";
import "./header.css";

const LINKS: Link[] = [
  ["/", "Play"],
  ["/games", "Games"],
];

export function Header({ path, games }: { path: string; games: GameModule[] }) {
  const [, render] = useState(0);
  useWindowEvent("storage", () => render((n) => n + 1));
  const switchTheme = useThemeSwitch();
  const club = useClub();
  // A narrow screen has room for one game's links: the game of this page, or the last one seen.
  const named = games.find(({ name }) => location.pathname.startsWith(`/${name}`));
  const current = (named ?? games.find(({ name }) => name === load("lobby", "")) ?? games[0])?.name;
  const anchor = ([href, label]: Link) => (
    <a key={href} href={href} aria-current={href === path ? "page" : undefined}>
      {label}
    </a>
  );
  return (
    <header class="header row">
      <a class="brand row" href="/" aria-label="topogames">
        <img src="/static/icon.svg" alt="" width="22" height="22" />
        <span>topogames</span>
      </a>
      <nav aria-label="Site">
        {LINKS.map(anchor)}
        {club && club.sign_up !== "closed" && anchor([CLUB_PATH, "Club"])}
        {games.map(
          ({ name, title, links }) =>
            links && (
              <div key={name} class="game-links" data-current={name === current}>
                <small>{title}</small>
                {links.map(anchor)}
              </div>
            ),
        )}
      </nav>
      <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
    </header>
  );
}
