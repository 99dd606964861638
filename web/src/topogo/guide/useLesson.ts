import { useEffect } from "preact/hooks";
import { save, useStored } from "../../shell/storage";
import type { Order, State } from "../types";
import { type Lesson, lessonFor } from "./lessons";

/** The lesson in progress, and a way to tell the guide which order the learner is looking at. */
export function useLesson(
  state: State,
  guided: boolean,
): [Lesson | undefined, (order?: Order) => void] {
  const [lookedIn, look] = useStored("topogo.looked", "");
  const lesson = guided && !state.outcome ? lessonFor(state, lookedIn === state.id) : undefined;
  const finished = guided && state.outcome?.ending === "time_limit";
  useEffect(() => {
    if (finished) save("topogo.learnt", true);
  }, [finished]);
  return [
    lesson,
    (order) => lesson?.task === "look" && order?.to === lesson.node && look(state.id),
  ];
}
