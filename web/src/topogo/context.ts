import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { LiveGame } from "../shell/net/useGame";
import type { Lesson } from "./guide/lesson";
import type { Orders } from "./orders/useOrders";
import type { Playback } from "./playback/usePlayback";
import type { Target } from "./position";
import type { Review } from "./review/useReview";
import type { Seats } from "./seats";
import type { State } from "./types";

/** What the parts of a game's page share. */
export interface GamePageContext {
  game: LiveGame<State>;
  state: State;
  seats: Seats;
  playback: Playback;
  /** Missing while the viewer can give no orders. */
  orders?: Orders;
  /** Only in a guided game. */
  lesson?: Lesson;
  /** Only once the game is over. */
  review?: Review;
  /** In a line of analysis, the game that it branched from. */
  original?: State;
  /** Selects something on the board or in a list. */
  pick(target: Target): void;
}

export const GamePageContext = createContext({} as GamePageContext);

export const useGamePage = () => useContext(GamePageContext);

/** The same, for the parts that are shown only while there are `orders`. */
export const useOrdering = () => useGamePage() as GamePageContext & { orders: Orders };
