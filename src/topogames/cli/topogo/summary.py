"""How a game is reported, alike after playing it and after replaying it."""

import re
import sys
from collections import Counter

from rich.console import Console
from rich.table import Column, Table

from topogames.cli.output import print_json
from topogames.core.errors import quoted
from topogames.topogo import Board, Ending, Kind, Record
from topogames.topogo.faults import figure

ENDINGS = {
    Ending.ALL_OCCUPIED: "with every Node occupied",
    Ending.NO_MOVES: "with no move left to make",
    Ending.AGREEMENT: "by agreement",
    Ending.RESIGNATION: "by resignation",
    Ending.TIME_LIMIT: "at the time limit",
}


def report(board: Board, record: Record, as_json: bool) -> None:
    tag = record.tags.get("seed", "")
    seed = int(tag) if re.fullmatch(r"-?[0-9]{1,19}", tag) else None
    outcome, counts = board.outcome(), Counter(event.kind for event in board.events)
    if as_json:
        print_json(
            {
                "scores": board.scores,
                "winners": outcome.winners if outcome else [],
                "time": board.time,
                "ending": outcome.ending if outcome else None,
                "events": {kind: counts[kind] for kind in Kind},
                "names": record.names,
                "ruleset": board.ruleset.name,
                "seed": seed,
            }
        )
        return
    ruleset = board.ruleset
    title = f"TopoGo level {ruleset.level}: {ruleset.name}, {ruleset.clock} clock"
    names = [quoted(name)[1:-1] for name in record.names] or [""] * board.sides
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(_printable(title if seed is None else f"{title}, seed {seed}"), style="bold")
    console.print(_standings(board, names))
    console.print(_printable(_verdict(board, names)), soft_wrap=True)
    console.print(f"Orders: {len(board.history)}. Collapses: {counts[Kind.COLLAPSE]}.", style="dim")


def _standings(board: Board, names: list[str]) -> Table:
    titles = ("Score", "Nodes", "Pairs built", "Pairs lost")
    table = Table("Side", "Player", *(Column(title, justify="right") for title in titles), box=None)
    built = Counter(event.side for event in board.events if event.kind is Kind.BUILT)
    lost = Counter(pair.side for event in board.events for pair in event.destroyed)
    outcome = board.outcome()
    places = max(len(figure(score).partition(".")[2]) for score in board.scores)
    for side, score in enumerate(board.scores):
        counts = map(str, (len(board.nodes_held(side)), built[side], lost[side]))
        style = "bold green" if outcome and side in outcome.winners else None
        table.add_row(
            str(side), _printable(names[side]), f"{score:.{places}f}", *counts, style=style
        )
    return table


def _verdict(board: Board, names: list[str]) -> str:
    outcome, time = board.outcome(), figure(board.time)
    if outcome is None:
        return f"Unfinished at Time {time}."
    winners = " and ".join(
        f"{side} ({names[side]})" if names[side] else str(side) for side in outcome.winners
    )
    result = (
        f"Side {winners} wins" if len(outcome.winners) == 1 else f"Sides {winners} share the win"
    )
    return f"{result} {ENDINGS[outcome.ending]}, at Time {time}."


def _printable(text: str) -> str:
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)
