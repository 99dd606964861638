import { register } from "../shell/registry";
import { POSITION_PATH } from "./api";
import { GameRow } from "./lobby/GameRow";
import { ImportButton } from "./lobby/Import";
import { Lobby } from "./lobby/Lobby";
import type { State, Summary } from "./types";

export const aether = register<State, Summary>({
  name: "aether",
  title: "Aether",
  kind: "A duel of jumps on a torus",
  Lobby,
  Row: GameRow,
  ListTools: ImportButton,
  gamePage: async () => (await import("./game/GamePage")).GamePage,
  pages: { [POSITION_PATH]: async () => (await import("./game/PositionPage")).PositionPage },
});
