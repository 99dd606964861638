"""``topogames arena``: matches between bots."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from topogames.cli import runs
from topogames.cli.aether import options
from topogames.cli.files import name_of, read_input
from topogames.cli.options import Out, Scheduler, Seed, Workers, split_names
from topogames.cli.output import AsJson, print_json
from topogames.cli.sprt import Alpha, Beta, DecidedError, Elos, PairTest
from topogames.cli.topogo.options import (
    Clock,
    Level,
    Nodes,
    Rules,
    Sides,
    choose_maps,
    choose_ruleset,
)
from topogames.core.errors import InputError, quoted

if TYPE_CHECKING:
    from topogames.aether import Board
    from topogames.arena import Fixture, Played

app = typer.Typer(help="Play matches between bots.", no_args_is_help=True)

Bots = Annotated[
    str, typer.Option(help="Two or more, with commas. Your own is module:name, or engine=COMMAND.")
]
Games = Annotated[
    int | None,
    typer.Option(
        help="Games for each group of bots, which moves on a seat each time.",
        show_default="100, or at most 20,000 with --sprt",
    ),
]
Gauntlet = Annotated[
    bool, typer.Option("--gauntlet", help="The first bot plays each other, and they don't meet.")
]
Timeout = Annotated[
    float | None,
    typer.Option(
        help="Seconds for a decision, after which your own bot forfeits.",
        show_default="10 more than twice its time",
    ),
]
DEFAULT_TIME = 0.03
MAX_STARTS = 1000
MAX_BOOK = 4_000_000


@app.command()
def aether(
    bots: Bots,
    games: Games = None,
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
    opening_plies: Annotated[
        int, typer.Option(min=0, max=100, help="Start each pair of games after random safe moves.")
    ] = 0,
    book: Annotated[
        str | None, typer.Option(metavar="FILE", help="Starting positions, one a line.")
    ] = None,
    gauntlet: Gauntlet = False,
    out: Out = None,
    timeout: Timeout = None,
    scheduler: Scheduler = None,
    time_control: Annotated[
        str | None,
        typer.Option("--tc", metavar="SECONDS+INCREMENT", help="Play on a clock, such as 10+0.1."),
    ] = None,
    elos: Elos = None,
    alpha: Alpha = 0.05,
    beta: Beta = 0.05,
) -> None:
    """Play a round robin or a gauntlet of Aether."""
    from topogames.aether.starts import random_openings
    from topogames.arena import schedule

    board, seed = (
        options.starting_board(size, types, format_name, position, draw_after),
        runs.seed_of_run(seed, out),
    )
    if book and any((size, types, format_name, position, opening_plies)):
        raise InputError("--book gives whole positions, so leave out the other choices of start")
    games, clock = _games(games, elos), None if time_control is None else _clock(time_control)
    count = min((games + 1) // 2, MAX_STARTS) if opening_plies else 0
    starts = _book(book) if book else random_openings(board, opening_plies, count, seed)
    fixtures = schedule(
        "aether",
        split_names(bots),
        games,
        options={"position": board.to_text(), "draw_after": board.draw_after},
        seed=seed,
        time=DEFAULT_TIME if time is None and nodes is None and not clock else time,
        nodes=nodes,
        gauntlet=gauntlet,
        starts=[{"position": start.to_text()} for start in starts],
        timeout=timeout,
        clock=clock,
    )
    test = None if elos is None else PairTest(elos, alpha, beta, fixtures)
    _run(fixtures, seed, out, workers, scheduler, as_json, test)


@app.command()
def topogo(
    bots: Bots,
    games: Games = None,
    level: Level = None,
    rules: Rules = None,
    clock: Clock = None,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
    maps: Annotated[
        int,
        typer.Option(min=0, max=MAX_STARTS, help="Play this many new fair maps, from every seat."),
    ] = 0,
    gauntlet: Gauntlet = False,
    out: Out = None,
    timeout: Timeout = None,
    scheduler: Scheduler = None,
    nodes: Nodes = None,
    sides: Sides = 0,
    elos: Elos = None,
    alpha: Alpha = 0.05,
    beta: Beta = 0.05,
) -> None:
    """Play a round robin or a gauntlet of TopoGo."""
    from topogames.arena import schedule

    seed = runs.seed_of_run(seed, out)
    ruleset = choose_ruleset(level, rules, clock, seed, sides, exactly=True)
    fixtures = schedule(
        "topogo",
        split_names(bots),
        _games(games, elos),
        seed=seed,
        nodes=nodes,
        gauntlet=gauntlet,
        starts=choose_maps(ruleset, level, rules, maps, seed) if maps else [ruleset.to_json()],
        timeout=timeout,
    )
    test = None if elos is None else PairTest(elos, alpha, beta, fixtures)
    _run(fixtures, seed, out, workers, scheduler, as_json, test)


def _games(games: int | None, elos: str | None) -> int:
    return games if games is not None else 100 if elos is None else 20_000


def _clock(text: str) -> tuple[float, float]:
    initial, _, increment = text.partition("+")
    try:
        return float(initial), float(increment or 0)
    except ValueError:
        raise InputError(f"--tc takes seconds such as 10+0.1, not {quoted(text)}") from None


def _book(name: str) -> "list[Board]":
    from topogames.aether import Board

    boards = []
    for number, line in enumerate(read_input(name, MAX_BOOK).splitlines(), start=1):
        if text := line.partition("#")[0].strip():
            try:
                boards.append(Board.from_text(text))
            except InputError as error:
                raise InputError(f"{name_of(name)}, line {number}: {error.message}") from None
            if boards[-1].is_game_over():
                raise InputError(f"{name_of(name)}, line {number}: that game is already over")
    if not boards:
        raise InputError(f"{name_of(name)} has no position")
    return boards


def _run(
    fixtures: "list[Fixture]",
    seed: int,
    out: Path | None,
    workers: int | None,
    scheduler: str | None,
    as_json: bool,
    test: PairTest | None,
) -> None:
    from topogames.arena import PoolError

    played: list[Played] = []
    try:
        with suppress(DecidedError), runs.pool_for(fixtures, workers, scheduler) as pool:
            count = test.count if test else lambda _: None
            runs.play_into(played, fixtures, pool, seed, out, on_game=count)
    except (KeyboardInterrupt, PoolError) as error:
        if isinstance(error, PoolError) and not played:
            raise
        runs.warn_of_stop(len(played), len(fixtures), out)
        _report(fixtures, played, seed, as_json, test)
        raise
    _report(fixtures, played, seed, as_json, test)


def _report(
    fixtures: "list[Fixture]",
    played: "list[Played]",
    seed: int,
    as_json: bool,
    test: PairTest | None,
) -> None:
    from topogames.arena import rated, seat_shares
    from topogames.cli import standings

    ratings = rated(played, sorted({name for each in fixtures for name in each.names}))
    forfeits = Counter(_forfeiter(game) for game in played if game.fault)
    seats = seat_shares(played)
    if as_json:
        report = {"games": len(played), "standings": standings.rows(ratings), "forfeits": forfeits}
        report |= {"sprt": test.to_json()} if test else {}
        print_json(report | {"seats": list(map(runs.share_json, seats)), "seed": seed})
        return
    standings.show(ratings)
    for seat, share in enumerate(seats):
        print(f"Seat {seat} took {runs.shown(share, 100, '%')} of the wins.")
    for name, count in forfeits.items():
        print(f"{name} forfeited {count} of its games.")
    if test:
        print(test)
    print(f"Seed {seed}")


def _forfeiter(game: "Played") -> str:
    """A fault begins with a name, which may have spaces."""
    names = (name for name in game.fixture.names if (game.fault or "").startswith(f"{name} "))
    return max(names, key=len, default="")
