"""``topogames topogo review`` and ``topogames topogo puzzles``."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from topogames.cli.files import name_of, read_input
from topogames.cli.output import AsJson, print_json, progress

if TYPE_CHECKING:
    from topogames.topogo import Board, Order
    from topogames.topogo.coach.review import Mistake, Projection

GRAPH_ROWS, GRAPH_WIDTH = 10, 20


def review(
    file: Annotated[str, typer.Argument(help="A game's record, or - for standard input.")],
    side: Annotated[int | None, typer.Option(help="Review only this side, from 0.")] = None,
    as_json: AsJson = False,
) -> None:
    """Find the orders that cost each side most, and better ones. The figures are estimates."""
    from topogames.topogo import records
    from topogames.topogo.adapter.advice import mistake_view
    from topogames.topogo.coach import review as reviews
    from topogames.topogo.errors import prefixed

    with prefixed(name_of(file)):
        board = records.read_record(read_input(file, records.MAX_BYTES)).replay()
    with progress(
        "Orders played out", reviews.SUSPECTS * (board.sides if side is None else 1)
    ) as step:
        found = reviews.review(board, side, on_step=step)
    if as_json:
        projections = [each._asdict() for each in found.projections]
        print_json({"projections": projections, "mistakes": [*map(mistake_view, found.mistakes)]})
        return
    print("\n".join(_graph(found.projections, side or 0)))
    for mistake in found.mistakes:
        print("\n".join(["", *_mistake_lines(board, mistake)]))
    print("" if found.mistakes else "\nNo clear mistake was found.")
    print("These are estimates, from a few games in which bots played on.")


def _graph(projections: "list[Projection]", side: int) -> Iterator[str]:
    yield f"Side {side}'s final lead, had nobody given another order:"
    times = dict.fromkeys(projections[-1].time * row / GRAPH_ROWS for row in range(GRAPH_ROWS + 1))
    rows = ([each.scores for each in projections if each.time <= time][-1] for time in times)
    leads = [scores[side] - max(scores[:side] + scores[side + 1 :]) for scores in rows]
    for time, lead in zip(times, leads, strict=True):
        bar = "#" * round(GRAPH_WIDTH * abs(lead) / (max(map(abs, leads)) or 1))
        left, right = (bar, "") if lead < 0 else ("", bar)
        yield f"  Time {time:>6.0f} {lead:>+9.1f} {left:>{GRAPH_WIDTH}}|{right}"


def _mistake_lines(board: "Board", mistake: "Mistake") -> Iterator[str]:
    from topogames.cli.topogo.event_text import Sentences

    yield f"Side {mistake.side} at Time {mistake.time:g} lost about {mistake.loss:g}"
    yield f"  gave:   {_orders_text([mistake.order] if mistake.order else [])}"
    if event := mistake.event:
        yield f"  led to: {Sentences(board).of(event)}, at Time {event.time:g}"
    yield f"  better: {_orders_text(list(mistake.better))}"


def _orders_text(orders: "list[Order]") -> str:
    return ", ".join(json.dumps(order.to_json()) for order in orders) or "no order"


def puzzles(
    count: Annotated[int, typer.Option(min=1, max=10_000, help="How many to find.")] = 10,
    seed: Annotated[
        int, typer.Option(min=0, max=900_000_000, help="The first of the games to look through.")
    ] = 1000,
    as_json: AsJson = False,
) -> None:
    """Find puzzles on rule 16 in bots' games. Each line has an id and a grade from 1 to 3.

    To play one, open /topogo/puzzles?id=ID on a running server.
    """
    from topogames.topogo.coach.puzzles import generate_puzzles

    found = []
    with progress("Puzzles", count) as step:
        for puzzle in islice(generate_puzzles(seed), count):
            solution = puzzle.solutions[0].to_json()
            found.append({"id": puzzle.id, "grade": puzzle.grade, "solution": solution})
            if not as_json:
                print(puzzle.id, puzzle.grade, flush=True)
            step()
    if as_json:
        print_json({"puzzles": found})
