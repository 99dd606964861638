"""Who plays whom, from which start, in which seat."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, cycle, islice
from math import comb, isfinite
from typing import Any

from topogames.arena import user_bots
from topogames.core.errors import (
    InputError,
    LimitError,
    canonical,
    quoted,
    unknown_name,
    whole_number,
)
from topogames.core.game import Json
from topogames.games import get_game

MAX_GAMES = 1_000_000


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
    timeout: float | None = None
    """The seconds after which a user's bot has hung; by default 10 more than twice ``time``."""
    clock: tuple[float, float] | None = None
    """The seconds for each seat's whole game, and those added for each move."""


def schedule(
    game: str,
    bots: Sequence[str],
    games: int,
    *,
    options: Mapping[str, Any] | None = None,
    seed: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    gauntlet: bool = False,
    starts: Sequence[Mapping[str, Any]] = (),
    timeout: float | None = None,
    clock: tuple[float, float] | None = None,
) -> list[Fixture]:
    """A round robin: ``games`` games for each group of bots, which moves on a seat in each game.

    A group has a bot for each of the ruleset's sides, and too few bots are entered again. In a
    ``gauntlet`` the first bot is in every group. Each of ``starts`` overrides ``options`` for one
    round of the seats, in turn. A bot is a built-in one's name, ``module:name`` or
    ``engine=COMMAND``. With a seed, a longer schedule begins as a shorter one does.
    """
    kind = get_game(game)
    if len(bots) < 2:
        raise InputError("a match needs at least two bots")
    bots = [canonical(bot, kind.bots) for bot in bots]
    for bot in bots:
        if user_bots.is_user_bot(bot):
            user_bots.check_name(bot)
        elif bot.partition("-no-")[0] not in kind.bots:
            raise unknown_name("bot", bot, [*kind.bots, "module:name"])
        elif bot not in kind.bots:
            kind.agent(bot, seed=0)  # Only its game knows what a bot can be made to do without.
    if timeout is not None and not (isfinite(timeout) and timeout > 0):
        raise InputError(f"timeout must be a number of seconds above 0, not {quoted(timeout)}")
    if clock and kind.simultaneous:
        raise InputError(f"the arena has no clock for {game}")
    if clock and not (0 < clock[0] <= 86_400 and 0 <= clock[1] <= 86_400):
        raise InputError("a clock needs a time above 0, and that and its increment within a day")
    settings = [{**(options or {}), **start} for start in starts or [{}]]
    rulesets = [kind.ruleset(settings[0], seed=seed)]
    seats = kind.start(rulesets[0]).seats
    bots = list(islice(cycle(bots), max(len(bots), seats)))
    count = comb(len(bots) - gauntlet, seats - gauntlet)
    if count > MAX_GAMES:
        raise LimitError(f"{len(bots)} bots make over {MAX_GAMES:,} groups of {seats}; enter fewer")
    groups = list(islice(combinations(range(len(bots)), seats), count))
    games = whole_number("games", games, 1, MAX_GAMES // count)
    rulesets += [kind.ruleset(each, seed=seed) for each in settings[1 : (games - 1) // seats + 1]]
    if any(kind.start(ruleset).seats != seats for ruleset in rulesets[1:]):
        raise InputError("every start of a match must have the same number of sides")
    repeats = [bots[:index].count(bot) for index, bot in enumerate(bots)]
    names = [f"{bot}#{n + 1}" if n else bot for bot, n in zip(bots, repeats, strict=True)]
    chance = random.Random(seed)
    return [
        Fixture(
            game,
            rulesets[number // seats % len(rulesets)],
            tuple(bots[index] for index in seating),
            tuple(names[index] for index in seating),
            chance.getrandbits(48),
            time,
            nodes,
            timeout,
            clock,
        )
        for number in range(games)
        for group in groups
        for seating in [group[-number % seats :] + group[: -number % seats]]
    ]
