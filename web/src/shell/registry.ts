import type { ComponentChildren, ComponentType } from "preact";
import type { GameState, ListedGame } from "../api/types";
import type { LiveGame } from "./net/useGame";

export type Loader<Props> = () => Promise<ComponentType<Props>>;

export type Link = readonly [path: string, label: string];

export interface PageProps {
  games: GameModule[];
  query: URLSearchParams;
}

export interface LobbyProps {
  bots: string[];
  /** The shell's list of games to continue. */
  unfinished: ComponentChildren;
}

/** Everything the shell knows of a game. The server's catalog uses the same `name`. */
export interface GameModule<State extends GameState = GameState, Summary = ListedGame> {
  name: string;
  title: string;
  /** What sort of game it is, in a few words. */
  kind: string;
  /** The game's panel on the home page.  */
  Lobby: ComponentType<LobbyProps>;
  /** The inside of a row in a list of games. */
  Row: ComponentType<{ game: Summary }>;
  /** Whether a game that has no `outcome` is shown as finished all the same. */
  isOver?(game: Summary): boolean;
  /** Buttons beside the heading of the list of games. `changed` reloads the list. */
  ListTools?: ComponentType<{ changed: () => void }>;
  /** For an invitation: the variant in a few words, and what a seat is called. */
  describe?(state: State): string;
  seatName?(seat: number, state: State): string;
  /** What a challenge or a tournament may choose from: options by name, and time controls. */
  club: { variants: Record<string, object>; clocks: readonly string[] };
  gamePage: Loader<{ game: LiveGame<State> }>;
  /** Those of its pages that the header leads to. */
  links?: readonly Link[];
  /** Pages of its own, by path. */
  pages: Record<string, Loader<PageProps>>;
}

/** Forgets a module's own types. The shell hands it only states whose `game` is its name. */
export function register<State extends GameState, Summary extends ListedGame>(
  module: GameModule<State, Summary>,
): GameModule {
  return module as unknown as GameModule;
}
