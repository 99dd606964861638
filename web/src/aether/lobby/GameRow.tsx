import { timeControlName } from "../../shell/ui/Clock";
import { count } from "../../shell/words";
import { Diagram } from "../board/Diagram";
import { playerName, score, variantName } from "../names";
import type { Summary } from "../types";

export function GameRow({ game }: { game: Summary }) {
  const { summary, players, clock, outcome } = game;
  const people = [0, 1].filter((seat) => players[seat]?.kind === "person");
  const facts = [
    variantName(summary, game.ruleset),
    clock && timeControlName(clock),
    count(summary.plies, "move"),
  ];
  return (
    <>
      <span class="thumbnail" aria-hidden="true">
        <Diagram {...summary} label="Last position" />
      </span>
      <span class="grow facts">
        <b>
          {playerName(game, 0, people)} – {playerName(game, 1, people)}
        </b>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </span>
      {outcome && <b>{score(game.result)}</b>}
    </>
  );
}
