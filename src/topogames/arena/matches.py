"""Scheduling games, playing them and counting the results."""

import random
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from itertools import combinations
from typing import Any, TypeVar

from topogames.core.errors import InputError, unknown_name, whole_number
from topogames.core.game import Json, Outcome, Table
from topogames.games import get_game

T = TypeVar("T")

MAX_GAMES = 1_000_000
MAX_QUEUED = 256
MAX_EVENTS = 100_000
"""A game that is still going after this many events is called a draw."""


@dataclass(frozen=True)
class Fixture:
    """One game to be played: all that a worker needs. The tuples have an entry for each seat."""

    game: str
    ruleset: Json
    bots: tuple[str, ...]
    names: tuple[str, ...]
    """As in the standings, where a bot entered twice is ``master`` and ``master#2``."""
    seed: int
    time: float | None = None
    nodes: int | None = None


@dataclass(frozen=True)
class Played:
    fixture: Fixture
    outcome: Outcome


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


def schedule(
    game: str,
    bots: Sequence[str],
    games: int,
    *,
    options: Mapping[str, Any] | None = None,
    seed: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
) -> list[Fixture]:
    """A round robin: ``games`` games for each pairing, with the seats swapped from game to game."""
    kind = get_game(game)
    if len(bots) < 2:
        raise InputError("a match needs at least two bots")
    for bot in bots:
        if bot not in kind.bots:
            raise unknown_name("bot", bot, kind.bots)
    pairings = list(combinations(range(len(bots)), 2))
    games = whole_number("games", games, 1, MAX_GAMES // len(pairings))
    ruleset = kind.ruleset(options or {}, seed=seed)
    if (seats := kind.start(ruleset).seats) != 2:
        raise InputError(f"a match is played two at a time, and this ruleset has {seats} sides")
    repeats = [bots[:index].count(bot) for index, bot in enumerate(bots)]
    names = [f"{bot}#{n + 1}" if n else bot for bot, n in zip(bots, repeats, strict=True)]
    chance = random.Random(seed)
    return [
        Fixture(
            game,
            ruleset,
            tuple(bots[index] for index in seating),
            tuple(names[index] for index in seating),
            chance.getrandbits(48),
            time,
            nodes,
        )
        for number in range(games)
        for pairing in pairings
        for seating in [pairing[::-1] if number % 2 else pairing]
    ]


def play(fixture: Fixture) -> Played:
    return play_watched(fixture, lambda _: None)


def play_watched(fixture: Fixture, watch: Callable[[Table], None]) -> Played:
    """Play a game, and show ``watch`` the table before each decision."""
    game = get_game(fixture.game)
    table = game.start(fixture.ruleset)
    agents = [
        game.agent(bot, seed=fixture.seed + seat, time=fixture.time, nodes=fixture.nodes)
        for seat, bot in enumerate(fixture.bots)
    ]
    for _ in range(MAX_EVENTS):
        if outcome := table.outcome():
            return Played(fixture, outcome)
        watch(table)
        seat = table.to_act()[0]
        table.submit(agents[seat].act(table, seat))
        table.advance()
    return Played(fixture, table.outcome() or Outcome((), "event_limit"))


def run(fixtures: Iterable[Fixture], executor: Executor | None = None) -> Iterator[Played]:
    """Play the games, on ``executor`` if one is given, and yield them in order."""
    return spread(play, fixtures, executor)


def spread(
    work: Callable[[Fixture], T], fixtures: Iterable[Fixture], executor: Executor | None
) -> Iterator[T]:
    """What ``work`` makes of each fixture, in order."""
    if executor is None:
        yield from map(work, fixtures)
        return
    # Not Executor.map: it queues every game at once, and cancels them when it is interrupted,
    # which makes Python 3.11 print a traceback if the workers are then ended.
    queued: deque[Future[T]] = deque()
    for fixture in fixtures:
        queued.append(executor.submit(work, fixture))
        if len(queued) == MAX_QUEUED:
            yield queued.popleft().result()
    yield from (future.result() for future in queued)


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
