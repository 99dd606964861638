import { register } from "../shell/registry";
import { EDITOR_PATH, PUZZLES_PATH } from "./api";
import { GameRow } from "./lobby/GameRow";
import { ImportButton } from "./lobby/Import";
import { Lobby } from "./lobby/Lobby";
import { sideStyle } from "./sides/styles";
import { mapName } from "./text";
import type { State, Summary } from "./types";

export const topogo = register<State, Summary>({
  name: "topogo",
  title: "TopoGo",
  kind: "A race for Resource in 3D",
  Lobby,
  Row: GameRow,
  ListTools: ImportButton,
  describe: ({ ruleset }) => mapName(ruleset),
  seatName: (side) => sideStyle(side).name,
  gamePage: async () => (await import("./game/GamePage")).GamePage,
  links: [
    [PUZZLES_PATH, "Puzzles"],
    [EDITOR_PATH, "Editor"],
  ],
  pages: {
    [PUZZLES_PATH]: async () => (await import("./puzzles/PuzzlesPage")).PuzzlesPage,
    [EDITOR_PATH]: async () => (await import("./editor/EditorPage")).EditorPage,
  },
});
