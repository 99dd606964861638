"""``topogames arena``: matches between bots."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from topogames.cli.aether import options
from topogames.cli.output import AsJson, print_json, progress, warn
from topogames.cli.topogo.options import Clock, Level, Rules, choose_ruleset

if TYPE_CHECKING:
    from topogames.arena import Fixture, Played

app = typer.Typer(help="Play matches between bots.", no_args_is_help=True)

Bots = Annotated[str, typer.Option(help="Two or more bots, separated by commas.")]
Games = Annotated[
    int, typer.Option(help="Games for each pairing, with the seats swapped each time.")
]
Seed = Annotated[int | None, typer.Option(help="Repeats the match, unless time limits a search.")]
Workers = Annotated[
    int | None, typer.Option(min=1, help="Games played at once.", show_default="one a core")
]
DEFAULT_TIME = 0.03


@app.command()
def aether(
    bots: Bots,
    games: Games = 100,
    size: options.Size = None,
    types: options.Types = None,
    format_name: options.Format = None,
    position: options.PositionText = None,
    draw_after: options.DrawAfter = 50,
    time: Annotated[
        float | None, typer.Option(help="Seconds a move.", show_default=str(DEFAULT_TIME))
    ] = None,
    nodes: Annotated[int | None, typer.Option(help="Nodes a move, instead of a time.")] = None,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Play a round robin of Aether."""
    from topogames.arena import schedule

    board = options.starting_board(size, types, format_name, position, draw_after)
    fixtures = schedule(
        "aether",
        split_names(bots),
        games,
        options={"position": board.to_text(), "draw_after": board.draw_after},
        seed=seed,
        time=DEFAULT_TIME if time is None and nodes is None else time,
        nodes=nodes,
    )
    _run(fixtures, workers, as_json)


@app.command()
def topogo(
    bots: Bots,
    games: Games = 100,
    level: Level = None,
    rules: Rules = None,
    clock: Clock = None,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Play a round robin of TopoGo, on a map for two sides."""
    from topogames.arena import schedule

    ruleset = choose_ruleset(level, rules, clock, seed).to_json()
    _run(schedule("topogo", split_names(bots), games, options=ruleset, seed=seed), workers, as_json)


def split_names(names: str) -> list[str]:
    return [name.strip().lower() for name in names.split(",") if name.strip()]


def _run(fixtures: "list[Fixture]", workers: int | None, as_json: bool) -> None:
    from topogames.arena import run
    from topogames.arena.pool import local_pool
    from topogames.core.machine import cores

    played: list[Played] = []
    try:
        with (
            local_pool(min(workers or cores(), len(fixtures))) as pool,
            progress("Games", len(fixtures)) as step,
        ):
            for game in run(fixtures, pool):
                played.append(game)
                step()
    except KeyboardInterrupt:
        warn(f"stopped after {len(played)} of {len(fixtures)} games")
        _report(played, as_json)
        raise
    _report(played, as_json)


def _report(played: "list[Played]", as_json: bool) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    from topogames.arena import standings

    rows = standings(played)
    if as_json:
        print_json({"games": len(played), "standings": [asdict(row) for row in rows]})
        return
    numbers = (Column(title, justify="right") for title in ("Wins", "Draws", "Losses", "Score"))
    table = Table("Bot", *numbers, box=None)
    for row in rows:
        table.add_row(row.name, str(row.wins), str(row.draws), str(row.losses), f"{row.score:.1%}")
    Console().print(table)
