"""``topogames aether puzzles``."""

from pathlib import Path
from typing import Annotated

import typer

from topogames import aether
from topogames.aether.coach.puzzles import TASKS, write_puzzles
from topogames.aether.coach.wording import counted, listed
from topogames.cli.output import AsJson, progress
from topogames.core.files import check_writable, replacing


def puzzles(
    count: Annotated[int, typer.Option(help="How many to make.")] = 10,
    kind: Annotated[str | None, typer.Option(help="win or safe.", show_default="both")] = None,
    size: Annotated[int | None, typer.Option(help="3 to 7.", show_default="4 to 7")] = None,
    seed: Annotated[int | None, typer.Option(help="Makes the same puzzles again.")] = None,
    output: Annotated[Path | None, typer.Option(help="Write them to this JSON file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Make new puzzles, graded and proved. If it stops early, those made so far are kept."""
    coming = aether.make_puzzles(count, kind=kind, size=size, seed=seed)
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
            _deliver(made, output, as_json)


def _deliver(made: list[aether.Puzzle], output: Path | None, as_json: bool) -> None:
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
