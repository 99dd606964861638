"""The engine's immutable pieces, in millionths."""

from bisect import bisect_right
from itertools import accumulate, pairwise
from typing import NamedTuple

from topogames.topogo.rules import Rules
from topogames.topogo.units import MILLION, Spot


class Route:
    """A journey. A stone's place is worked out from its start, so no error builds up."""

    __slots__ = ("_marks", "_rules", "arrives", "departed", "length", "spots")

    def __init__(self, rules: Rules, spots: tuple[Spot, ...], departed: int) -> None:
        self._rules = rules
        self._marks = [0, *accumulate(rules.space.distance(a, b) for a, b in pairwise(spots))]
        self.spots = spots
        self.length = self._marks[-1]
        self.departed = departed
        self.arrives = departed + rules.travel_time(self.length)

    def at(self, time: int) -> Spot:
        travelled = self._travelled(time)
        if travelled >= self.length:
            return self.spots[-1]
        marks = self._marks
        leg = bisect_right(marks, travelled)
        share = (travelled - marks[leg - 1]) / (marks[leg] - marks[leg - 1])
        return self._rules.space.along(self.spots[leg - 1], self.spots[leg], share)

    def ahead(self, time: int) -> tuple[Spot, ...]:
        """The waypoints still to come, and the goal."""
        return self.spots[bisect_right(self._marks, self._travelled(time)) :]

    def _travelled(self, time: int) -> int:
        return (time - self.departed) * self._rules.speed // MILLION


class Stone(NamedTuple):
    """At rest on ``spot``, or on a ``route`` that began there."""

    spot: Spot
    route: Route | None = None

    def at(self, time: int) -> Spot:
        return self.route.at(time) if self.route else self.spot


class Piece(NamedTuple):
    """A Pair on the board."""

    home: Stone
    travel: Stone
    weight: int = 0


class Plan(NamedTuple):
    """The unpaid steps of a standing order, in the order in which they happen."""

    build: bool
    goals: tuple[Spot, ...]
    weight: int
