import { useState } from "preact/hooks";
import type { Lesson, Step } from "../../api/types";
import { navigate } from "../../shell/router";
import { useSolved } from "../../shell/storage";
import { LESSONS_PATH } from "../api";
import { Ideas, useIdea } from "../coach/Ideas";
import { IDEAS } from "../coach/ideaDrawings";
import { ExercisePage } from "./ExercisePage";
import { useExercise } from "./useExercise";

export const PROGRESS = "aether.lessons";

export const lessonLink = ({ id }: Lesson): string => `${LESSONS_PATH}?lesson=${id}`;

interface Props {
  lesson: Lesson;
  number: number;
  following?: Lesson;
}

/** It opens at the first step that is not done. */
export function LessonView({ lesson: { title, steps }, number, following }: Props) {
  const [done, markDone] = useSolved(PROGRESS);
  const firstOpen = steps.findIndex(({ id }) => !done[id]);
  const [at, go] = useState(Math.max(0, firstOpen));
  const step = steps[at] as Step;
  const { id, position, task, cells } = step;
  const exercise = useExercise("lessons", id, position, () => markDone(id));
  const [selected, select] = useState<string>();
  const names = step.show.filter((name) => name in IDEAS);
  const idea = useIdea(exercise.study?.insight, selected ?? cells[0], names);
  const rings = [...(idea.drawing?.rings ?? []), ...(exercise.ply ? [] : cells)];
  const playable = task !== null;
  const last = at === steps.length - 1;

  const next = () => {
    if (!playable) markDone(id);
    if (last) navigate(following ? lessonLink(following) : LESSONS_PATH);
    else go(at + 1);
  };
  const onward = last ? (following ? "Next lesson" : "Finish") : "Next";
  const skipping = playable && exercise.status !== "solved" && !done[id];

  const heading = (
    <>
      <p class="label caption">
        <a href={LESSONS_PATH}>All lessons</a> · Lesson {number}
      </p>
      <section class="teaching card" aria-label="Lesson" aria-live="polite">
        <div class="row">
          <h1 class="grow">{title}</h1>
          {steps.map((one, n) => (
            <button
              key={one.id}
              type="button"
              aria-label={`Step ${n + 1}${done[one.id] ? ", done" : ""}`}
              aria-current={n === at ? "step" : undefined}
              data-solved={Boolean(done[one.id])}
              onClick={() => go(n)}
            >
              {done[one.id] ? "✓" : n + 1}
            </button>
          ))}
        </div>
        {/* They lie on top of each other, so that the card keeps the height of the longest. */}
        {steps.map((one) => (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          <p key={one.id} data-shown={one === step} tabIndex={0}>
            {one.text}
          </p>
        ))}
      </section>
    </>
  );
  return (
    <ExercisePage
      kind="lesson"
      {...{ exercise, position, task, heading, next }}
      drawing={{ ...idea.drawing, rings }}
      onSelect={select}
      nextLabel={skipping ? "Skip" : onward}
    >
      <div class="lesson-ideas">
        {names.length > 0 && (
          <div class="coach card">
            <Ideas idea={idea} />
          </div>
        )}
      </div>
    </ExercisePage>
  );
}
