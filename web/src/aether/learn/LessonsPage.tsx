import { get } from "../../api/client";
import type { Lesson } from "../../api/types";
import { useLoaded } from "../../shell/net/useLoaded";
import { useTitle } from "../../shell/router";
import { useSolved } from "../../shell/storage";
import { ErrorPage, Icon, LinkButton } from "../../shell/ui";
import { PUZZLES_PATH } from "../api";
import { LessonView, lessonLink, PROGRESS } from "./LessonView";

/** The list of lessons, or the `lesson` that the address names. */
export function LessonsPage({ query }: { query: URLSearchParams }) {
  const { value, error, reload } = useLoaded(() => get("/aether/lessons"));
  const lessons = value?.lessons ?? [];
  const at = lessons.findIndex(({ id }) => id === query.get("lesson"));
  const lesson = lessons[at];
  useTitle(lesson?.title ?? "Lessons");
  if (error) return <ErrorPage title="The lessons did not load" error={error} retry={reload} />;
  if (!value) return null;
  if (!query.has("lesson")) return <Contents lessons={lessons} />;
  if (!lesson) return <ErrorPage title="There is no such lesson" />;
  return <LessonView lesson={lesson} number={at + 1} following={lessons[at + 1]} />;
}

function Contents({ lessons }: { lessons: Lesson[] }) {
  const [done] = useSolved(PROGRESS);
  const doneIn = ({ steps }: Lesson) => steps.filter(({ id }) => done[id]).length;
  const next = lessons.find((lesson) => doneIn(lesson) < lesson.steps.length);
  return (
    <div class="lessons stack">
      <hgroup>
        <h1>Learn Aether</h1>
        <p>From the first move to zugzwang, a few moves at a time.</p>
      </hgroup>
      <ol>
        {lessons.map((lesson, n) => {
          const [steps, finished] = [lesson.steps.length, doneIn(lesson)];
          return (
            <li key={lesson.id}>
              <a class="card row" href={lessonLink(lesson)} data-done={finished === steps}>
                <span class="numeral">{finished === steps ? <Icon name="check" /> : n + 1}</span>
                <span class="grow facts">
                  <b>{lesson.title}</b>
                  <small>
                    {finished === steps ? "Finished" : `${finished} of ${steps} steps done`}
                  </small>
                </span>
                {lesson === next && (
                  <span class="button small primary">{finished ? "Continue" : "Start"}</span>
                )}
              </a>
            </li>
          );
        })}
      </ol>
      <LinkButton
        icon="bulb"
        label="Practise with puzzles"
        tone={next ? "" : "primary"}
        href={PUZZLES_PATH}
      />
    </div>
  );
}
