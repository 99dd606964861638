import { useEffect, useState } from "preact/hooks";
import { get, post } from "../../api/client";
import type { Order, TopoGoPuzzle } from "../../api/types";
import { useLoaded } from "../../shell/net/useLoaded";
import { replaceAddress, useTitle } from "../../shell/router";
import { useSolved } from "../../shell/storage";
import { ErrorPage, Select } from "../../shell/ui";
import { PUZZLES_PATH } from "../api";
import { type Attempt, PuzzleBoard } from "./PuzzleBoard";

const KINDS: Record<string, string | undefined> = {
  reach: "Reach the Node",
  raid: "Find the raid",
  save: "Save the network",
};

export function PuzzlesPage({ query }: { query: URLSearchParams }) {
  useTitle("TopoGo puzzles");
  const { value, error, reload } = useLoaded(() => get("/topogo/puzzles"));
  if (error) return <ErrorPage title="The puzzles did not load" error={error} retry={reload} />;
  return value ? <Trainer grades={value.grades} linked={query.get("id")} /> : null;
}

function Trainer({ grades, linked }: { grades: Record<string, number>; linked: string | null }) {
  const ids = Object.keys(grades);
  const [solved, markSolved] = useSolved("topogo.puzzles");
  const following = (from = "") => {
    const at = ids.indexOf(from) + 1;
    const round = [...ids.slice(at), ...ids.slice(0, at)];
    return round.find((id) => !solved[id]) ?? round[0] ?? "";
  };
  const [id, setId] = useState(() => linked ?? following());
  const [attempt, setAttempt] = useState<Attempt & { id: string }>();
  useEffect(() => replaceAddress(`${PUZZLES_PATH}?${new URLSearchParams({ id })}`), [id]);
  const { value, error } = useLoaded(
    async (): Promise<[string, TopoGoPuzzle]> => [id, await get("/topogo/puzzles/{id}", { id })],
    id,
  );
  if (error) return <ErrorPage title="The puzzle did not load" error={error} />;
  if (!value) return null;
  const [shown, puzzle] = value;

  const answer = async (order: Order, isOwn = true) => {
    const result = await post("/topogo/puzzles/{id}/attempt", { id: shown, body: { order } });
    if (isOwn && result.verdict === "solved") markSolved(shown);
    setAttempt({ id: shown, order, result, isOwn });
  };
  const reveal = async () => {
    const { order } = await get("/topogo/puzzles/{id}/solution", { id: shown });
    if (!order) throw new Error("No solution to this puzzle is known.");
    await answer(order, false);
  };
  const label = (each: string, n: number) =>
    `${n + 1}. ${KINDS[each.split("-")[0] ?? ""]}, grade ${grades[each]}${solved[each] ? " ✓" : ""}`;
  const current = attempt?.id === shown ? attempt : undefined;
  return (
    <PuzzleBoard
      key={shown}
      puzzle={puzzle}
      attempt={current}
      answer={answer}
      reveal={reveal}
      retry={() => setAttempt(undefined)}
      next={() => setId(following(shown))}
    >
      <h1 class="label">
        TopoGo puzzles · {ids.filter((each) => solved[each]).length} of {ids.length} solved
      </h1>
      <Select
        label="Puzzle"
        prompt={id in grades ? undefined : KINDS[puzzle.kind]}
        options={ids.map((each, n) => [each, label(each, n)] as const)}
        value={id}
        onChange={setId}
      />
    </PuzzleBoard>
  );
}
