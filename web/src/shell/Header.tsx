import { useThemeSwitch } from "./theme";
import { IconButton } from "./ui/Icon";
import "./header.css";

const LINKS = [
  ["/", "Play"],
  ["/games", "Games"],
];

export function Header({ path }: { path: string }) {
  const switchTheme = useThemeSwitch();
  return (
    <header class="header">
      <a class="brand" href="/">
        <img src="/static/icon.svg" alt="" width="22" height="22" />
        topogames
      </a>
      <nav aria-label="Site">
        {LINKS.map(([href, label]) => (
          <a key={href} href={href} aria-current={href === path ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
    </header>
  );
}
