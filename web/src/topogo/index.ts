import { register } from "../shell/registry";
import { range } from "../shell/utils";
import { EDITOR_PATH, PUZZLES_PATH } from "./api";
import { GameRow } from "./lobby/GameRow";
import { ImportButton } from "./lobby/Import";
import { Lobby } from "./lobby/Lobby";
import { TIME_CONTROLS } from "./lobby/settings";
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
  club: {
    variants: Object.fromEntries(
      range(1, 7).map((level) => [`level ${level}`, { extend: `standard${level}` }]),
    ),
    clocks: TIME_CONTROLS.slice(1),
  },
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
