import { Icon } from "../../shell/ui/Icon";
import { ANALYSIS_PATH, LESSONS_PATH, PUZZLES_PATH } from "../api";
import "./study.css";

const WAYS = [
  [LESSONS_PATH, "book", "Lessons", "Step by step"],
  [PUZZLES_PATH, "bulb", "Puzzles", "Win, or stay safe"],
  [ANALYSIS_PATH, "search", "Analysis", "Any position"],
] as const;

export function Study() {
  return (
    <section aria-label="Study">
      <h2 class="label">Study</h2>
      <div class="study-ways">
        {WAYS.map(([path, icon, title, detail]) => (
          <a key={path} class="card" href={path}>
            <Icon name={icon} />
            <b>{title}</b> <small>{detail}</small>
          </a>
        ))}
      </div>
    </section>
  );
}
