import { ONE_SCREEN } from "../../shell/ui/Opponents";
import { start } from "../api";
import { GUIDE_RULESET } from "../guide/ruleset";

export interface Guide {
  title: string;
  promise: string;
  /** The stored flag that says it was finished, after which it is offered quietly. */
  learnt: string;
  begin: () => Promise<unknown>;
}

/** Each level's guided game, if it has one. */
export const GUIDES: Record<number, Guide | undefined> = {
  1: {
    title: "New to TopoGo? Play the guided game",
    promise: "Learn level 1 in two minutes.",
    learnt: "topogo.learnt",
    begin: () => start(GUIDE_RULESET, [ONE_SCREEN, ONE_SCREEN]),
  },
};
