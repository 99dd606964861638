import { type Lesson, TOPICS } from "./lessons";

export function GuideCard({ lesson }: { lesson: Lesson }) {
  return (
    <section class="tg-card" data-tone="guide" aria-label="Guide" aria-live="polite">
      <p class="label">
        Lesson {lesson.topic + 1} of {TOPICS.length} · {TOPICS[lesson.topic]}
      </p>
      <h2>{lesson.title}</h2>
      <p>{lesson.text}</p>
    </section>
  );
}
