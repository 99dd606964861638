"""``topogames aether perft``, ``analyse`` and ``engine``."""

import sys
from typing import Annotated

import typer

from topogames import aether
from topogames.aether.coach.serialise import to_json
from topogames.aether.coach.wording import counted
from topogames.aether.engine.limits import Limits
from topogames.aether.engine.perft import perft_by_move
from topogames.aether.rules.variants import check_draw_after
from topogames.cli.aether import options
from topogames.cli.output import AsJson, complain, print_json, progress
from topogames.core.errors import InputError
from topogames.core.text import stream_lines


def perft(
    depth: Annotated[int, typer.Option(help="The number of plies.")],
    size: options.Size = None,
    types: options.Types = None,
    format_name: options.Format = None,
    position: options.PositionText = None,
    draw_after: options.DrawAfter = 50,
    as_json: AsJson = False,
) -> None:
    """Count the move sequences of a given length."""
    board = options.starting_board(size, types, format_name, position, draw_after)
    nodes = 0 if depth else 1
    with progress("First moves", len(board.legal_moves)) as step:
        for _, count in perft_by_move(board, depth):
            nodes += count
            step()
    if as_json:
        print_json({"nodes": nodes})
    else:
        print(nodes)


def analyse(
    position: Annotated[
        list[str], typer.Argument(help="A position, or - to read one a line from standard input.")
    ],
    time: Annotated[
        float | None, typer.Option(help="Seconds for each position.", show_default="1")
    ] = None,
    nodes: options.Nodes = None,
    draw_after: options.DrawAfter = 50,
    as_json: AsJson = False,
) -> None:
    """Prove a position won, lost or drawn, and give a best move."""
    Limits.checked(time, nodes)
    rule = check_draw_after(draw_after or None)
    if position != ["-"]:
        board = aether.Board.from_text(" ".join(position), draw_after=rule)
        report(aether.analyse(board, time, nodes), as_json)
        return

    refused = False
    for number, line in enumerate(stream_lines(sys.stdin.buffer), 1):
        if not line.strip():
            continue
        try:
            board = aether.Board.from_text(line, draw_after=rule)
        except InputError as error:
            refused = True
            complain(f"line {number}: {error.message}")
            # A line out for each line in, so that answers stay beside their positions.
            if as_json:
                blank = {"value": "unknown", "plies": None, "best": None}
                print_json({**blank, "error": {"line": number, "message": error.message}})
            else:
                print("error", flush=True)
        else:
            report(aether.analyse(board, time, nodes), as_json)
    if refused:
        raise typer.Exit(1)


def engine() -> None:
    """Play as an engine, by a text protocol shaped like UCI on standard input and output."""
    from topogames.aether.uci import Engine

    def say(line: str) -> None:
        sys.stdout.write(f"{line}\n")
        sys.stdout.flush()

    Engine(say).run(stream_lines(sys.stdin.buffer))


def report(analysis: aether.Analysis, as_json: bool) -> None:
    best = analysis.best
    if as_json:
        print_json(to_json(analysis))
    elif best is None:
        print(f"{analysis.value}: the game is over", flush=True)
    elif analysis.value is aether.Value.UNKNOWN:
        print(f"unknown: no forced win within {analysis.depth} plies, try {best}", flush=True)
    else:
        distance = f" in {counted(analysis.plies, 'ply')}" if analysis.plies else ""
        print(f"{analysis.value}{distance}, best {best}", flush=True)
