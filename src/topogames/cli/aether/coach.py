"""``topogames aether coach``."""

from collections import defaultdict
from typing import TYPE_CHECKING, Annotated

import typer

from topogames import aether
from topogames.aether.coach.marks import Kind
from topogames.aether.coach.plain import plain
from topogames.aether.coach.wording import counted
from topogames.cli.aether import options
from topogames.cli.output import AsJson, print_json

if TYPE_CHECKING:
    from rich.table import Table

_STYLES: dict[Kind, str] = {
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
    nodes: Annotated[int | None, typer.Option(help="A node limit, for repeatable runs.")] = None,
    draw_after: options.DrawAfter = 50,
    as_json: AsJson = False,
) -> None:
    """Explain a position, and mark each move as winning, safe, losing or unknown."""
    board = aether.Board.from_text(" ".join(position), draw_after=draw_after or None)
    marks, insight = aether.mark_moves(board, time, nodes), aether.insight(board)
    if as_json:
        print_json({"position": board.to_text(), "insight": plain(insight)} | plain(marks))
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
    """The tokens that are more than raw material."""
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
