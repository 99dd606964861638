import { useMemo, useState } from "preact/hooks";
import type { AetherView, GameRecord } from "../../api/types";
import { useKeys } from "../../shell/hooks";
import { gamePath } from "../../shell/router";
import { IconButton, report, Toggle } from "../../shell/ui";
import { Board } from "../board/Board";
import { framesAfter } from "../coach/api";
import { Ideas, useIdea } from "../coach/Ideas";
import { drawMarks } from "../coach/judgements";
import { MarkList } from "../coach/MarkList";
import { OpeningTable } from "../coach/OpeningTable";
import { ReviewPane } from "../coach/ReviewPane";
import { useMarks } from "../coach/useMarks";
import { Verdict } from "../coach/Verdict";
import { seatName, variantName } from "../names";
import { BoardPage } from "../panel/BoardPage";
import { AetherHelp } from "../panel/Help";
import { MoveInput } from "../panel/MoveInput";
import { Stepper } from "../panel/Stepper";
import { ending, nameOf } from "../statusText";
import type { State } from "../types";
import { recordOf } from "./record";
import { Tools } from "./Tools";
import { grownFrom, nodesOn, type Path, sibling } from "./tree";
import { useReview } from "./useReview";
import { useStudy } from "./useStudy";
import { type Tree, useTree } from "./useTree";
import { Variations } from "./Variations";
import "../coach/coach.css";
import "./analysis.css";

const KEYS = {
  "Switch to another variation of this move": "↑ ↓",
  "Make this the main line": "P",
  "Delete this move and what follows": "Delete",
  "Undo the last deletion": "U",
  "Play the engine's move": "Space",
  "Show the next idea": "I",
};

type Tab = "Moves" | "Table" | "Ideas" | "Review";

interface Props {
  /** What the browser remembers the variations under. */
  name: string;
  view: AetherView;
  record: GameRecord;
  game?: State;
  ply?: number;
  reviewing?: boolean;
}

export function Analysis({ name, view, record, game, ply, reviewing }: Props) {
  const { draw_after } = view;
  const recorded = useMemo(
    () => grownFrom({ frame: view.frames[0], children: [] }, [], record.frames),
    [name],
  );
  const tree = useTree(name, recorded, ply);
  const names = [0, 1].map((seat) => (game ? nameOf(game, seat) : seatName(seat)));
  const { frame } = tree.node;
  const [tab, setTab] = useState<Tab>(reviewing ? "Review" : "Moves");
  const [selected, select] = useState<string>();
  const [pointed, point] = useState<string>();
  const { study, latest } = useStudy(tree, draw_after);
  const result = study?.result ?? "*";
  const judged = useMarks(frame.position, draw_after, result !== "*");
  const { marks } = judged;
  const idea = useIdea(latest?.insight, selected);
  const review = useReview(game, tab === "Review", tree);

  const add = async (after: Path, moves: string[]) => {
    const from = nodesOn(tree.root, after).at(-1) ?? tree.root;
    tree.add(after, await framesAfter(from.frame.position, draw_after, moves));
    point(undefined);
  };
  const play = (move: string) => add(tree.path, [move]).catch(report);
  useKeys({
    " ": () => marks?.best && play(marks.best),
    i: () => (tab === "Ideas" ? idea.next() : setTab("Ideas")),
  });

  const marked =
    marks && drawMarks(marks, selected, tab === "Moves" || tab === "Table" ? pointed : undefined);
  const drawings = {
    Moves: marked,
    Table: marked,
    Ideas: study && idea.drawing,
    Review: selected ? marked : review.drawing,
  };
  const tabs: Tab[] = game ? ["Review", "Moves", "Table", "Ideas"] : ["Moves", "Table", "Ideas"];

  const board = (
    <Board
      {...view}
      ply={tree.path.length}
      frame={frame}
      legal={study?.legal ?? {}}
      decider={study?.decider}
      move={study && result === "*" ? (source, target) => play(source + target) : undefined}
      drawing={drawings[tab]}
      onSelect={select}
    />
  );
  return (
    <BoardPage kind="analysis" board={board}>
      <h1 class="label caption clipped">
        {game ? <a href={gamePath(game.id)}>{names.join(" – ")}</a> : "Analysis"}
        {` · ${variantName(view, game?.ruleset)}`}
      </h1>
      <Verdict drawAfter={draw_after} {...{ frame, names, result, judged }} />
      <div class="coach card">
        <fieldset class="tabs" aria-label="Coach">
          {tabs.map((one) => (
            <Toggle key={one} on={one === tab} onClick={() => setTab(one)}>
              {one}
            </Toggle>
          ))}
        </fieldset>
        {tab === "Moves" && <MarkList {...{ marks, selected, pointed, point, play }} />}
        {tab === "Table" && (
          <OpeningTable position={frame.position} drawAfter={draw_after} {...{ point, play }} />
        )}
        {tab === "Ideas" && <Ideas idea={idea} />}
        {tab === "Review" && game && (
          <ReviewPane
            game={game}
            {...review}
            goTo={(to) => tree.visit(review.moves, to)}
            explore={(from, moves) => add(review.moves.slice(0, from), moves).catch(report)}
          />
        )}
      </div>
      <Variations tree={tree} notesOn={review.notesOn}>
        {game?.outcome && <p>{ending(game)}</p>}
        {!record.complete && (
          <p>There are too many variations to show. The game's own export has them all.</p>
        )}
      </Variations>
      <TreeTools tree={tree} />
      <Tools
        frame={frame}
        drawAfter={draw_after}
        over={result !== "*"}
        record={() => recordOf(tree.root, record.tags, review.moves, review.notesOn)}
      />
      <div class="row entry">
        <MoveInput submit={(text) => add(tree.path, [text])} />
        <AetherHelp more={KEYS} />
      </div>
    </BoardPage>
  );
}

function TreeTools({ tree }: { tree: Tree }) {
  const { root, path, onMainLine, promote, prune, undoPrune } = tree;
  const swap = (by: number) => () => tree.visit(sibling(root, path, by));
  useKeys({ ArrowUp: swap(-1), ArrowDown: swap(1), p: promote, Delete: prune, u: undoPrune });
  return (
    <Stepper replay={tree.replay}>
      <IconButton
        icon="north"
        label="Make this the main line"
        disabled={onMainLine}
        onClick={promote}
      />
      <IconButton icon="bin" label="Delete from here" disabled={!prune} onClick={prune} />
      <IconButton icon="undo" label="Undo delete" disabled={!undoPrune} onClick={undoPrune} />
    </Stepper>
  );
}
