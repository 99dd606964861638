/** Where a learner has got to in the guided game of a level from 2 up. */

import type { State } from "../types";
import type { Lesson } from "./lessons";
import { isAstir, placeOf } from "./scenarios/facts";
import type { Scenario } from "./scenarios/types";

export const isFinished = ({ stages }: Scenario, state: State): boolean =>
  stages.at(-1)?.done(state) ?? false;

/** No order is held back here, so Time may run whenever anything of the learner's is under way. */
export function stageLesson(scenario: Scenario, state: State): Lesson {
  const { stages, ending } = scenario;
  const topics = [...new Set(stages.map(({ topic }) => topic))];
  const stage = isFinished(scenario, state) ? undefined : stages.find(({ done }) => !done(state));
  if (!stage) return { ...ending, topics, topic: topics.length - 1, task: "wait", last: true };
  const where = { topics, topic: topics.indexOf(stage.topic) };
  if (stage.wait?.given(state)) return { ...where, ...stage.wait, task: "wait" };
  return {
    ...where,
    title: stage.title,
    text: stage.text,
    task: isAstir(state) ? "wait" : "send",
    spot: placeOf(state, stage.at),
    advice: stage.advice?.(state) || undefined,
  };
}
