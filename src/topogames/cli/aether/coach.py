"""``topogames aether coach`` and ``puzzles``."""

from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from topogames import aether
from topogames.aether.coach.marks import MarkName
from topogames.aether.coach.puzzles import TASKS, write_puzzles
from topogames.aether.coach.serialise import to_json
from topogames.aether.coach.wording import counted, listed
from topogames.cli.aether import options
from topogames.cli.output import AsJson, print_json, progress
from topogames.core.files import check_writable, replacing

if TYPE_CHECKING:
    from rich.table import Table

_STYLES: dict[MarkName, str] = {
    "winning": "green",
    "safe": "blue",
    "unknown": "yellow",
    "losing": "red",
}


def coach(
    position: Annotated[list[str], typer.Argument(help="A position.")],
    time: Annotated[
        float | None, typer.Option(help="Seconds for marking the moves.", show_default="1")
    ] = None,
    nodes: options.Nodes = None,
    draw_after: options.DrawAfter = 50,
    as_json: AsJson = False,
) -> None:
    """Explain a position, and mark each move as winning, safe, losing or unknown."""
    board = aether.Board.from_text(" ".join(position), draw_after=draw_after or None)
    marks, insight = aether.mark_moves(board, time, nodes), aether.insight(board)
    if as_json:
        print_json({"position": board.to_text(), "insight": to_json(insight)} | to_json(marks))
        return

    from rich.console import Console

    from topogames.cli.aether.drawing import draw_board

    console = Console(highlight=False, markup=False)
    console.print(draw_board(board), end="\n\n")
    console.print(*(note.text for note in insight.notes), sep="\n")
    if marks.best:
        for part in (_sets(insight), _moves(marks), _verdict(marks)):
            console.print()
            console.print(part)


def _sets(insight: aether.Insight) -> "Table":
    """The tokens that hold several types or are contested, or else all of them."""
    table = _table("Cell", "Set", "Jumps to what it lacks", "Contested by")
    shown = {c: s for c, s in insight.sets.items() if len(s.types) > 1 or s.contested}
    for cell, each in sorted((shown or insight.sets).items(), key=lambda item: len(item[1].lacks)):
        access = " ".join(f"{letter}:{way.distance}" for letter, way in each.access.items())
        rivals = " ".join(each.contested_by) + " (multi-threat)" * each.multi_threat
        table.add_row(cell, each.types, access, rivals or "nothing: safe")
    return table


def _moves(marks: aether.Marks) -> "Table":
    table = _table("Mark", "Count", "Moves")
    for kind, style in _STYLES.items():
        by_length = defaultdict(list)
        for move in marks.moves(kind):
            by_length[marks.marks[move].plies].append(str(move))
        for plies, moves in by_length.items():
            label = f"{kind} in {plies}" if plies else kind
            whole = len(moves) == len(marks.marks)
            table.add_row(label, str(len(moves)), "all" if whole else " ".join(moves), style=style)
    return table


def _table(*headings: str) -> "Table":
    from rich.table import Table

    return Table(*headings, box=None, pad_edge=False)


def _verdict(marks: aether.Marks) -> str:
    if marks.value is aether.Value.UNKNOWN:
        return f"Not proved: nobody can force a win within {marks.depth} plies. Try {marks.best}."
    length = f" in {counted(marks.plies, 'ply')}" if marks.plies else ""
    return f"A proved {marks.value}{length} for the player to move. Best: {marks.best}."


def puzzles(
    count: Annotated[int, typer.Option(help="How many to make.")] = 10,
    kind: Annotated[
        str | None, typer.Option(help="win, safe or only.", show_default="win and safe")
    ] = None,
    hard: Annotated[bool, typer.Option("--hard", help="Compose them, at grade 4 or 5.")] = False,
    size: Annotated[int | None, typer.Option(help="3 to 7.", show_default="4 to 7")] = None,
    seed: Annotated[int | None, typer.Option(help="Makes the same puzzles again.")] = None,
    output: Annotated[Path | None, typer.Option(help="Write them to this JSON file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Make new puzzles, graded and proved. If it stops early, those made so far are kept."""
    coming = aether.make_puzzles(count, kind=kind, size=size, seed=seed, hard=hard)
    if output:
        check_writable(output)
    made = []
    try:
        with progress("Puzzles", count) as step:
            for puzzle in coming:
                made.append(puzzle)
                step()
    finally:
        if made:
            _print_or_save(made, output, as_json)


def _print_or_save(made: list[aether.Puzzle], output: Path | None, as_json: bool) -> None:
    if as_json:
        print(write_puzzles(made), end="")
    elif not output:
        print("\n\n".join(map(_described, made)))
    if output:
        with replacing(output) as target:
            target.write(write_puzzles(made).encode())
        if not as_json:
            print(f"Wrote {counted(len(made), 'puzzle')} to {output}")


def _described(puzzle: aether.Puzzle) -> str:
    length = f" (a win in {counted(puzzle.plies, 'ply')})" if puzzle.plies else ""
    return (
        f"Puzzle {puzzle.id}, grade {puzzle.grade}. {TASKS[puzzle.kind]}\n{puzzle.board()}\n"
        f"{puzzle.position}\nRight: {listed(puzzle.solutions, 8)}{length}"
    )
