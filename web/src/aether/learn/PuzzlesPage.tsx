import { useEffect, useState } from "preact/hooks";
import { get } from "../../api/client";
import type { ListedPuzzle } from "../../api/types";
import { useLoaded } from "../../shell/net/useLoaded";
import { replaceAddress, useTitle } from "../../shell/router";
import { useSolved, useStored } from "../../shell/storage";
import { binder, Choice, ErrorPage, namedOptions, optionsOf } from "../../shell/ui";
import { PUZZLES_PATH } from "../api";
import { useScrollToCurrent } from "../panel/Stepper";
import { ExercisePage } from "./ExercisePage";
import { useExercise } from "./useExercise";

const ANY = "any";
const KINDS = {
  win: { name: "Find the win", task: "Find the win, and play it out to the full set." },
  safe: { name: "Find the safe move", task: "Find a move that does not lose." },
  only: { name: "Find the only move", task: "Find the only move that holds." },
};

const KIND_OPTIONS = optionsOf<string>({
  [ANY]: "Any",
  win: "Win",
  safe: "Safe move",
  only: "Only move",
});

const UNFILTERED = { kind: ANY, grade: ANY };
type Filter = typeof UNFILTERED;

const fits = (puzzle: ListedPuzzle, { kind, grade }: Filter) =>
  [ANY, puzzle.kind].includes(kind) && [ANY, String(puzzle.grade)].includes(grade);

export function PuzzlesPage({ query }: { query: URLSearchParams }) {
  useTitle("Puzzles");
  const { value, error, reload } = useLoaded(() => get("/aether/puzzles"));
  if (error) return <ErrorPage title="The puzzles did not load" error={error} retry={reload} />;
  if (!value) return null;
  const [first] = value.puzzles;
  const linked = value.puzzles.find(({ id }) => id === query.get("id"));
  if (!first || (query.has("id") && !linked)) return <ErrorPage title="There is no such puzzle" />;
  return <Trainer puzzles={value.puzzles} linked={linked} first={first} />;
}

function Trainer(props: { puzzles: ListedPuzzle[]; linked?: ListedPuzzle; first: ListedPuzzle }) {
  const { puzzles, linked, first } = props;
  const [solved, markSolved] = useSolved("aether.puzzles");
  const [filter, setFilter] = useStored("aether.puzzleFilter", UNFILTERED);
  /** The next one after `from` that fits, and is unsolved if any is. */
  const following = (wanted: Filter, from?: ListedPuzzle) => {
    const at = from ? puzzles.indexOf(from) + 1 : 0;
    const round = [...puzzles.slice(at), ...puzzles.slice(0, at)].filter((p) => fits(p, wanted));
    return round.find(({ id }) => !solved[id]) ?? round[0] ?? from ?? first;
  };
  const [puzzle, show] = useState(() => linked ?? following(filter));
  const { id, kind, grade, position } = puzzle;
  useEffect(() => replaceAddress(`${PUZZLES_PATH}?id=${id}`), [id]);
  const exercise = useExercise("puzzles", id, position, () => markSolved(id));
  const list = useScrollToCurrent(id, filter.kind, filter.grade);

  const narrow = (changes: Partial<Filter>) => {
    const wanted = { ...filter, ...changes };
    setFilter(wanted);
    if (!fits(puzzle, wanted) && puzzles.some((p) => fits(p, wanted))) show(following(wanted));
  };
  const listed = puzzles.filter((one) => fits(one, filter));
  const grades = [...new Set(puzzles.map((one) => String(one.grade)))].sort();

  const { task } = KINDS[kind];
  const next = () => show(following(filter, puzzle));
  const bind = binder({ settings: filter, change: narrow });
  const heading = (
    <h1 class="label caption">
      Puzzle {puzzles.indexOf(puzzle) + 1} · {KINDS[kind].name} · Grade {grade}
    </h1>
  );
  return (
    <ExercisePage {...{ exercise, position, task, heading, next }}>
      <div class="stack puzzle-filter">
        <Choice label="Kind" options={KIND_OPTIONS} {...bind("kind")} />
        <Choice
          label="Grade, from easy to hard"
          options={namedOptions([ANY, ...grades])}
          {...bind("grade")}
        />
        <h2 class="label">
          {listed.filter((one) => solved[one.id]).length} of {listed.length} solved
        </h2>
      </div>
      <section class="puzzle-list card" aria-label="Puzzles" ref={list}>
        {listed.map((one) => (
          <button
            key={one.id}
            type="button"
            tabIndex={one === puzzle ? 0 : -1}
            aria-label={`Puzzle ${puzzles.indexOf(one) + 1}${solved[one.id] ? ", solved" : ""}`}
            aria-current={one === puzzle ? "true" : undefined}
            data-solved={Boolean(solved[one.id])}
            onClick={() => show(one)}
          >
            {solved[one.id] && "✓"}
            {puzzles.indexOf(one) + 1}
          </button>
        ))}
        {listed.length === 0 && <small>No puzzle of this kind has this grade.</small>}
      </section>
    </ExercisePage>
  );
}
