import { get } from "../../api/client";
import { useLatest } from "../../shell/net/useLatest";
import { ErrorText } from "../../shell/ui";
import { MARKS, type MarkName } from "./judgements";
import { Sign } from "./Sign";

const VALUES: Record<MarkName, string> = {
  winning: "Win",
  safe: "Draw",
  unknown: "Unknown",
  losing: "Loss",
};

interface Props {
  position: string;
  drawAfter: number | null;
  point: (move?: string) => void;
  play: (move: string) => void;
}

/** The safe moves, one row for all that are the same but for a symmetry. */
export function OpeningTable({ position, drawAfter, point, play }: Props) {
  const query = { position, draw_after: drawAfter ?? "off" };
  const { value, error, fresh } = useLatest(position, () => get("/aether/openings", { query }));
  const table = fresh ? value : undefined;
  return (
    <section class="opening-table" aria-label="Opening table" aria-busy={!table}>
      <ErrorText error={error} />
      <div>
        <table>
          <thead>
            <tr>
              <th>Move</th>
              <th>Value</th>
              <th>Replies that lose</th>
            </tr>
          </thead>
          <tbody>
            {table?.openings.map(({ moves: [move = "", ...alike], mark, plies, ...each }) => (
              <tr key={move}>
                <td>
                  <button
                    type="button"
                    class="move"
                    onClick={() => play(move)}
                    onPointerMove={(event) => event.pointerType !== "touch" && point(move)}
                    onPointerLeave={() => point()}
                  >
                    {move}
                  </button>{" "}
                  {alike.length > 0 && (
                    <small title={alike.join(" ")}>and {alike.length} alike</small>
                  )}
                </td>
                <td>
                  <Sign badge={MARKS[mark]} /> {VALUES[mark]} {plies && `in ${plies}`}
                </td>
                <td>
                  {each.losing_replies} of {each.replies}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <small class="clipped">
        {!table
          ? "Searching…"
          : table.openings.length === 0
            ? "No safe move lets the game go on."
            : table.depth
              ? `Replies were searched for ${table.depth} plies.`
              : "Every reply is proved."}
      </small>
    </section>
  );
}
