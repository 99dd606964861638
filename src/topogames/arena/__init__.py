"""Matches between bots, and ratings, for any game."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from topogames.arena.errors import PoolError
from topogames.arena.estimates import Estimate
from topogames.arena.executors import open_pool
from topogames.arena.ratings import Rating, Result, rate
from topogames.arena.runner import Played, Standing, play, rated, run, seat_shares, standings
from topogames.arena.saved_runs import resume
from topogames.arena.scheduling import Fixture, schedule
from topogames.arena.sprt import Sprt

if TYPE_CHECKING:
    from topogames.balance.aether.study import Balance, BalanceStudy
    from topogames.results.loading import Reading, Remark, load_results

_BUILT_ON_THE_ARENA = {
    "Balance": "topogames.balance.aether.study",
    "BalanceStudy": "topogames.balance.aether.study",
    "Reading": "topogames.results.loading",
    "Remark": "topogames.results.loading",
    "load_results": "topogames.results.loading",
}
"""These know the games, so they live above the arena, and are imported when first used."""

__all__ = [
    "Balance",
    "BalanceStudy",
    "Estimate",
    "Fixture",
    "Played",
    "PoolError",
    "Rating",
    "Reading",
    "Remark",
    "Result",
    "Sprt",
    "Standing",
    "load_results",
    "open_pool",
    "play",
    "rate",
    "rated",
    "resume",
    "run",
    "schedule",
    "seat_shares",
    "standings",
]


def __getattr__(name: str) -> object:
    if name not in _BUILT_ON_THE_ARENA:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return resolve_name(f"{_BUILT_ON_THE_ARENA[name]}:{name}")


def __dir__() -> list[str]:
    return __all__
