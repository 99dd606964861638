"""Playing games between bots, and counting the results."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from time import perf_counter

from topogames.arena.engines import EngineBot
from topogames.arena.errors import ForfeitError
from topogames.arena.estimates import Estimate, share
from topogames.arena.ratings import Rating, Result, rate
from topogames.arena.scheduling import Fixture
from topogames.arena.user_bots import UserBot, is_user_bot, user_bot
from topogames.core import parallel
from topogames.core.clocks import thinking_time
from topogames.core.errors import InputError
from topogames.core.game import Agent, Event, Json, Outcome, Table
from topogames.games import get_game

MAX_EVENTS = 100_000
"""A game that is still going after this many events is called a draw."""
GRACE = 10.0
"""The seconds that a user's bot may take beyond twice its time, unless a timeout is given."""

Measure = Callable[[Table], Json]
"""Finds figures in a finished game. It runs on the worker, so it must pickle."""


@dataclass(frozen=True)
class Played:
    fixture: Fixture
    outcome: Outcome
    fault: str | None = None
    """Which bot forfeited the game, and why."""
    record: str | None = field(default=None, repr=False)
    measures: Json | None = field(default=None, repr=False)


@dataclass
class Standing:
    name: str
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def score(self) -> float:
        """The share of the points taken, a draw counting a half."""
        return (self.wins + self.draws / 2) / max(self.wins + self.draws + self.losses, 1)


def play(fixture: Fixture, number: int | None = None, measure: Measure | None = None) -> Played:
    """With its ``number`` in a run, the game comes with its record."""
    played, table = _play(fixture, lambda _: None)
    played = replace(played, measures=measure(table)) if measure else played
    if number is None:
        return played
    tags = {"Event": "topogames arena", "Round": str(number), "Seed": str(fixture.seed)}
    tags |= {"Forfeit": played.fault[:200]} if played.fault else {}
    return replace(played, record=table.record(fixture.names, tags))


def play_watched(fixture: Fixture, watch: Callable[[Table], None]) -> Played:
    """Play a game, and show ``watch`` the table before each decision."""
    return _play(fixture, watch)[0]


def _play(fixture: Fixture, watch: Callable[[Table], None]) -> tuple[Played, Table]:
    """A bot that forfeits resigns. If several sides are left, they play on."""
    table, agents, faults = get_game(fixture.game).start(fixture.ruleset), dict[int, Agent](), []
    clocks = [fixture.clock[0]] * table.seats if fixture.clock else []
    for _ in range(MAX_EVENTS):
        if table.outcome():
            break
        try:
            for seat in sorted(set(table.playing()) - agents.keys()):
                agents[seat] = _agent(fixture, seat)
            watch(table)
            seat = table.to_act()[0]
            agent = agents[seat]
            event = (
                _act_in_time(fixture, agent, table, seat, clocks)
                if clocks
                else agent.act(table, seat)
            )
            _submit(table, event, fixture.bots[seat])
        except ForfeitError as error:
            faults.append(f"{fixture.names[seat]} {error}")
            table.submit(Event("resign", seat))
            if outcome := table.outcome():
                return Played(fixture, Outcome(outcome.winners, "forfeit"), faults[0]), table
        table.advance()
    outcome = table.outcome() or Outcome((), "event_limit")
    return Played(fixture, outcome, next(iter(faults), None)), table


def _agent(fixture: Fixture, seat: int) -> Agent:
    bot, seed, time = fixture.bots[seat], fixture.seed + seat, fixture.time
    if not is_user_bot(bot):
        if fixture.clock:
            get_game(fixture.game).prepare(bot)
        return get_game(fixture.game).agent(bot, seed=seed, time=time, nodes=fixture.nodes)
    agent = user_bot(bot, fixture.names[seat])
    if isinstance(agent, EngineBot):
        agent.clocks = None
    elif fixture.clock:  # A bot in Python is told one time for all its moves.
        time = time or thinking_time(fixture.clock[0] / 3, fixture.clock[1])
    agent.begin(fixture.game, seed, time, fixture.nodes)
    agent.timeout = fixture.timeout or GRACE + 2 * (time or 0)
    return agent


def _act_in_time(
    fixture: Fixture, agent: Agent, table: Table, seat: int, clocks: list[float]
) -> Event:
    """Charge the decision to the seat's clock."""
    assert fixture.clock
    increment, began = fixture.clock[1], perf_counter()
    if isinstance(agent, EngineBot):
        agent.clocks, agent.increment = clocks, increment
    if isinstance(agent, EngineBot | UserBot):
        agent.timeout = clocks[seat]
    else:
        time = min(thinking_time(clocks[seat], increment), fixture.time or inf)
        seed, game = fixture.seed + 2 * table.decisions + seat, get_game(fixture.game)
        agent = game.agent(fixture.bots[seat], seed=seed, time=time, nodes=fixture.nodes)
    try:
        event = agent.act(table, seat)
    finally:
        clocks[seat] -= perf_counter() - began
        if clocks[seat] <= 0:
            raise ForfeitError("ran out of time")
    clocks[seat] += increment
    return event


def _submit(table: Table, event: Event, bot: str) -> None:
    try:
        table.submit(event)
    except InputError as refusal:
        if not is_user_bot(bot):
            raise
        raise ForfeitError(f"broke the rules: {refusal}") from None


def run(fixtures: Iterable[Fixture], executor: Executor | None = None) -> Iterator[Played]:
    """Play the games, on ``executor`` if one is given, and yield them in order."""
    return parallel.in_order(play, fixtures, executor)


def run_unordered(
    numbered: Iterable[tuple[int, Fixture]],
    executor: Executor | None,
    records: bool = False,
    measure: Measure | None = None,
) -> Iterator[tuple[int, Played]]:
    """As `run`, but no game waits behind a slower one, where an interruption would lose it."""
    calls = (
        (n, partial(play, fixture, n if records else None, measure)) for n, fixture in numbered
    )
    return parallel.as_finished(calls, executor)


def standings(games: Iterable[Played]) -> list[Standing]:
    """Best first. A win that every seat shares is a draw."""
    table: dict[str, Standing] = {}
    for game in games:
        names, winners = game.fixture.names, game.outcome.winners
        for seat, name in enumerate(names):
            standing = table.setdefault(name, Standing(name))
            if len(winners) in (0, len(names)):
                standing.draws += 1
            elif seat in winners:
                standing.wins += 1
            else:
                standing.losses += 1
    return sorted(table.values(), key=lambda standing: -standing.score)


def seat_shares(games: Sequence[Played]) -> list[Estimate]:
    """Each seat's share of the wins. A shared win or a draw is split."""
    seats = range(len(games[0].fixture.names) if games else 0)
    return [share(sum(share_of(game, seat) for game in games), len(games)) for seat in seats]


def share_of(game: Played, seat: int) -> float:
    winners = game.outcome.winners or range(len(game.fixture.names))
    return (seat in winners) / len(winners)


def rated(games: Iterable[Played], names: Iterable[str] = ()) -> list[Rating]:
    """The standings with ratings. ``names`` adds bots that may not have played yet."""
    results = (
        Result(
            g.fixture.names,
            tuple(int(s not in g.outcome.winners) for s in range(len(g.fixture.names))),
        )
        for g in games
    )
    return rate(results, names)
