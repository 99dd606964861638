"""What a game reports, in a user's units."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from topogames.topogo.units import Point


class PairId(NamedTuple):
    side: int
    number: int


@dataclass(frozen=True)
class Cycle:
    """A cycle that broke rule 16.

    ``stones`` runs round it: the edge from stone 2k to 2k + 1 is the Red Edge of ``pairs[k]``, and
    the edge on from there is Black.
    """

    pairs: tuple[PairId, ...]
    stones: tuple[Point, ...]
    red: float
    black: float


class Kind(StrEnum):
    ORDERED = "ordered"
    """A standing order was given; ``route`` has its waypoints and goal."""
    CANCELLED = "cancelled"
    BUILDING = "building"
    """A Pair was paid for, and is ready at ``until``."""
    BUILT = "built"
    DEPARTED = "departed"
    """A Travel stone set out on ``route``, which starts where it was, to arrive at ``until``."""
    STOPPED = "stopped"
    ARRIVED = "arrived"
    WEIGHTED = "weighted"
    """``amount`` is the Pair's Weight now."""
    COLLAPSE = "collapse"
    INCOME = "income"
    """From now on the side earns ``amount`` for each unit of Time, and holds ``nodes``."""
    AGREED = "agreed"
    """``amount`` is the side named as the winner, or ``None``."""
    RESIGNED = "resigned"


_ALL_HEED = {Kind.COLLAPSE, Kind.AGREED, Kind.RESIGNED}
_OWNER_HEEDS = {Kind.BUILT, Kind.ARRIVED}
_OTHERS_HEED = {Kind.ORDERED, Kind.CANCELLED, Kind.DEPARTED, Kind.STOPPED, Kind.WEIGHTED}


@dataclass(frozen=True, slots=True)
class Event:
    time: float
    kind: Kind
    side: int | None = None
    pair: int | None = None
    cost: float = 0.0
    route: tuple[Point, ...] = ()
    until: float | None = None
    amount: float | None = None
    nodes: tuple[int, ...] = ()
    cycles: tuple[Cycle, ...] = ()

    @property
    def destroyed(self) -> list[PairId]:
        return sorted({pair for cycle in self.cycles for pair in cycle.pairs})

    def concerns(self, side: int) -> bool:
        """Whether this ends a side's wait."""
        return self.kind in _ALL_HEED or self.kind in (
            _OWNER_HEEDS if side == self.side else _OTHERS_HEED
        )


class Ending(StrEnum):
    ALL_OCCUPIED = "all_occupied"
    NO_MOVES = "no_moves"
    AGREEMENT = "agreement"
    RESIGNATION = "resignation"
    TIME_LIMIT = "time_limit"


@dataclass(frozen=True)
class Outcome:
    """Sides with equal scores share the win."""

    winners: tuple[int, ...]
    ending: Ending
