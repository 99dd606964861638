import { useEffect } from "preact/hooks";
import { save, useStored } from "../../shell/storage";
import type { Order, State } from "../types";
import { type Lesson, lessonFor } from "./lessons";
import { isFinished, stageLesson } from "./progress";
import { scenarioOf } from "./scenarios";
import { learntKey, sequelOf } from "./starting";

/** The lesson in progress, and a way to tell the guide which order the learner is looking at. */
export function useLesson(
  state: State,
  guided: boolean,
): [Lesson | undefined, (order?: Order) => void] {
  const [lookedIn, look] = useStored("topogo.looked", "");
  const scenario = scenarioOf(state.ruleset);
  const current = (): Lesson =>
    scenario
      ? { ...stageLesson(scenario, state), sequel: sequelOf(state) }
      : lessonFor(state, lookedIn === state.id);
  const lesson = guided && !state.outcome ? current() : undefined;
  const finished =
    guided && (scenario ? isFinished(scenario, state) : state.outcome?.ending === "time_limit");
  useEffect(() => {
    if (finished) save(learntKey(state.ruleset.level), true);
  }, [finished]);
  return [
    lesson,
    (order) => lesson?.task === "look" && order?.to === lesson.node && look(state.id),
  ];
}
