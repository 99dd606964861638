import type { Link } from "./registry";
import { useThemeSwitch } from "./theme";
import { IconButton } from "./ui/Icon";
import "./header.css";

const LINKS: Link[] = [
  ["/", "Play"],
  ["/games", "Games"],
];

export function Header({ path, links }: { path: string; links: Link[] }) {
  const switchTheme = useThemeSwitch();
  return (
    <header class="header">
      <a class="brand" href="/" aria-label="topogames">
        <img src="/static/icon.svg" alt="" width="22" height="22" />
        <span>topogames</span>
      </a>
      <nav aria-label="Site">
        {[...LINKS, ...links].map(([href, label]) => (
          <a key={href} href={href} aria-current={href === path ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
    </header>
  );
}
