import { type ComponentChildren, Fragment } from "preact";
import { useCentred } from "../game/MoveList";
import { moveOf, type Node, numberOf, type Path } from "./tree";
import type { Tree } from "./useTree";

export interface Remark {
  mark?: string;
  comment?: string;
}

interface Props {
  tree: Tree;
  /** What a review says of the move at the end of a path. */
  remarkOn: (path: Path) => Remark | undefined;
}

/** The moves as running text, with each variation indented under the move that it replaces. */
export function Variations({ tree: { root, path: current, node: shown, visit }, remarkOn }: Props) {
  const list = useCentred(shown);

  const entry = (node: Node, path: Path, opens: boolean) => {
    const [own, found] = [node.frame.move, remarkOn(path)];
    const mark = found?.mark ?? own?.mark;
    const comment = [...new Set([own?.comment, found?.comment])].join(" ").trim();
    return (
      <Fragment key={path.length}>
        <button
          type="button"
          tabIndex={node === shown || (current.length === 0 && path.length === 1) ? 0 : -1}
          aria-current={node === shown ? "step" : undefined}
          data-mark={mark}
          data-move={moveOf(node)}
          onClick={() => visit(path)}
        >
          {(opens || node.frame.turn === 1) && <small>{numberOf(root, path.length)} </small>}
          {moveOf(node)}
          {mark}
        </button>
        {comment && <p>{comment}</p>}
      </Fragment>
    );
  };

  const line = (choices: Node[], start: Path): ComponentChildren[] => {
    const parts = [];
    let [main, ...others] = choices;
    for (let before = start, opens = true; main; [main, ...others] = main.children) {
      const path = [...before, moveOf(main)];
      parts.push(entry(main, path, opens));
      for (const other of others) {
        parts.push(
          <div key={`${path.length} ${moveOf(other)}`} class="variation">
            {line([other], before)}
          </div>,
        );
      }
      [before, opens] = [path, others.length > 0];
    }
    return parts;
  };

  return (
    <section class="variations card" aria-label="Variations" ref={list}>
      {root.children.length > 0 ? (
        line(root.children, [])
      ) : (
        <small>Play for either side. Step back and play another move to start a variation.</small>
      )}
    </section>
  );
}
