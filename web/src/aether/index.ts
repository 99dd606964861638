import { register } from "../shell/registry";
import {
  ANALYSIS_PATH,
  EDITOR_PATH,
  LESSONS_PATH,
  POSITION_PATH,
  PUZZLES_PATH,
  REVIEW_PATH,
} from "./api";
import { GameRow } from "./lobby/GameRow";
import { Lobby } from "./lobby/Lobby";
import { CLOCKS } from "./lobby/settings";
import { FORMATS, seatName, variantName } from "./names";
import { ImportButton } from "./records/Import";
import { asRecorded } from "./records/imported";
import type { State, Summary } from "./types";

export const aether = register<State, Summary>({
  name: "aether",
  title: "Aether",
  kind: "A duel of jumps on a torus",
  Lobby,
  Row: GameRow,
  isOver: (game) => asRecorded(game, game.summary.imported).outcome !== null,
  ListTools: ImportButton,
  describe: (state) => variantName(state, state.ruleset),
  seatName,
  club: {
    variants: Object.fromEntries(
      Object.values(FORMATS).flatMap((size) => [
        [`${size}×${size}`, { size }],
        [`${size}×${size}, sharp start`, { size, sharp: true }],
      ]),
    ),
    clocks: CLOCKS.slice(1),
  },
  gamePage: async () => (await import("./game/GamePage")).GamePage,
  links: [
    [LESSONS_PATH, "Lessons"],
    [PUZZLES_PATH, "Puzzles"],
    [ANALYSIS_PATH, "Analysis"],
  ],
  pages: {
    [POSITION_PATH]: async () => (await import("./game/PositionPage")).PositionPage,
    [ANALYSIS_PATH]: async () => (await import("./analysis/AnalysisPage")).AnalysisPage,
    [REVIEW_PATH]: async () => (await import("./analysis/AnalysisPage")).ReviewPage,
    [EDITOR_PATH]: async () => (await import("./editor/EditorPage")).EditorPage,
    [LESSONS_PATH]: async () => (await import("./learn/LessonsPage")).LessonsPage,
    [PUZZLES_PATH]: async () => (await import("./learn/PuzzlesPage")).PuzzlesPage,
  },
});
