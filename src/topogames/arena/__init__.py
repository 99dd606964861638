"""Matches between bots, for any game, and balance studies of Aether's variants."""

from topogames.arena.balance import Balance, BalanceStudy
from topogames.arena.estimates import Estimate
from topogames.arena.matches import Fixture, Played, Standing, play, run, schedule, standings

__all__ = [
    "Balance",
    "BalanceStudy",
    "Estimate",
    "Fixture",
    "Played",
    "Standing",
    "play",
    "run",
    "schedule",
    "standings",
]
