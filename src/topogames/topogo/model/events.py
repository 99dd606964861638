"""What a game reports, in a user's units."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from topogames.topogo.units import Point


class PairId(NamedTuple):
    """Identifies any piece, not only a Pair. A side numbers them all in one sequence, from 1."""

    side: int
    number: int


class PieceKind(StrEnum):
    """The pieces other than Pairs, from level 2."""

    CAPITOL = "capitol"
    FORGE = "forge"
    FLEET = "fleet"
    SHIPMENT = "shipment"


class End(StrEnum):
    HOME = "home"
    TRAVEL = "travel"

    @property
    def other(self) -> "End":
        return End.TRAVEL if self is End.HOME else End.HOME


class Means(StrEnum):
    """How a piece was captured."""

    FLEET = "fleet"
    SIGNAL = "signal"
    SURRENDER = "surrender"
    """It was handed over when its side's Capitol fell."""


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
    spared: tuple[PairId, ...] = ()
    """From level 2, these Pairs survive it, because another is lighter."""


class Kind(StrEnum):
    ORDERED = "ordered"
    """A standing order was given; ``route`` has its waypoints and goal."""
    CANCELLED = "cancelled"
    BUILDING = "building"
    """Building began, and ends at ``until`` at the earliest.

    From level 2 it is paid as it goes: ``amount`` is the price, ``nodes`` has the place, and the
    event that ends it (`BUILT`, `LOST` or `PAUSED`) has what was paid as its ``cost``.
    """
    BUILT = "built"
    DEPARTED = "departed"
    """A stone set out on ``route``, which starts where it was, to arrive at ``until``."""
    STOPPED = "stopped"
    ARRIVED = "arrived"
    WEIGHTED = "weighted"
    """``amount`` is the Weight of the Pair, or the Capitol, now."""
    COLLAPSE = "collapse"
    INCOME = "income"
    """From now on the side earns ``amount`` for each unit of Time, and holds ``nodes``."""
    AGREED = "agreed"
    """``amount`` is the side named as the winner, or ``None``."""
    RESIGNED = "resigned"

    LOST = "lost"
    """An unfinished Pair or Forge was lost."""
    PAUSED = "paused"
    """Work on a Fleet or a standing Forge stopped early, at the Weight ``amount``."""
    COLLECTED = "collected"
    """The side gained ``amount`` that had accumulated at ``nodes``."""
    SHIPPED = "shipped"
    """``amount`` left the first of ``nodes``: as the shipment ``pair``, or else over Red Edges to
    the second, for the side ``party``, to arrive at ``until``."""
    DELIVERED = "delivered"
    """``amount`` that was shipped entered the side's store at ``nodes``."""
    KEEPING = "keeping"
    """The Nodes that keep their yield are now ``nodes``."""
    LOADED = "loaded"
    """A Fleet took ``amount`` aboard, from the store at ``nodes`` or the shipment ``other``."""
    UNLOADED = "unloaded"
    SPLITTING = "splitting"
    SPLIT = "split"
    """``other`` is the new Fleet, and ``amount`` its Weight."""
    COMBINING = "combining"
    COMBINED = "combined"
    """The Fleet became part of ``other``, whose Weight is now ``amount``."""
    CROSSING = "crossing"
    """A Fleet or a Capitol set out over Red Edges, by ``route``, to arrive at ``until``."""
    CROSSED = "crossed"
    FAILED = "failed"
    """A split, a combining or a crossing came to nothing, because the board had changed."""
    CAPTURED = "captured"
    """The side took ``other`` by ``means``, now its ``pair``. ``route`` has its stones."""
    SEIZED = "seized"
    """The side took ``amount`` from ``party``'s store at ``nodes``, as its shipment ``pair``."""
    FELL = "fell"
    """The side lost its Capitol to ``party``, and is out at any ``until`` unless it retakes it."""
    OUT = "out"
    OFFERED = "offered"
    """The side offers ``party`` an Alliance."""
    WITHDRAWN = "withdrawn"
    ALLIED = "allied"
    """The side's Alliance with ``party`` began to spread. Each of the two has this event."""
    BROKEN = "broken"
    REVERTED = "reverted"
    """A break reached the combined Fleet ``other``: it, or a part, is now the side's ``pair``."""

    INFORMED = "informed"
    """``amount`` is the piece's Information now."""
    BROADCAST = "broadcast"
    """``amount`` is the source's Information."""
    NARROWCAST = "narrowcast"
    """As `BROADCAST`, with the target as ``other``."""
    RESISTED = "resisted"
    """A Signal from ``party`` struck the piece, and failed."""
    SHIELDED = "shielded"
    """A Signal from ``party`` came after a counter-Signal had made the piece immune."""
    POLICY = "policy"
    """The side changed whose Signals it relays, or whether it counters."""


def _kinds(names: str) -> frozenset[Kind]:
    return frozenset(map(Kind, names.split()))


_WAKES_ALL = _kinds("collapse agreed resigned captured fell out allied reverted combined crossed")
_WAKES_OWNER = _kinds("built arrived lost delivered split failed resisted")
_WAKES_OTHERS = _kinds(
    "ordered cancelled departed stopped weighted crossing offered broken broadcast narrowcast"
)
_NEW_FLEET = Kind.BUILDING, PieceKind.FLEET


@dataclass(frozen=True, slots=True)
class Event:
    time: float
    kind: Kind
    side: int | None = None
    pair: int | None = None
    """The number of the Pair, or of the other piece if ``piece`` is given."""
    cost: float = 0.0
    route: tuple[Point, ...] = ()
    until: float | None = None
    amount: float | None = None
    nodes: tuple[int, ...] = ()
    cycles: tuple[Cycle, ...] = ()
    piece: PieceKind | None = None
    end: End | None = None
    """From level 2, this says which of a Pair's stones is meant."""
    party: int | None = None
    """The other side that is involved."""
    other: PairId | None = None
    """The other piece that is involved."""
    means: Means | None = None

    @property
    def destroyed(self) -> list[PairId]:
        return sorted(
            {pair for cycle in self.cycles for pair in cycle.pairs if pair not in cycle.spared}
        )

    def concerns(self, side: int) -> bool:
        """Say whether this event ends a side's wait."""
        if self.kind in _WAKES_ALL:
            return True
        if side == self.side:
            return self.kind in _WAKES_OWNER
        return self.kind in _WAKES_OTHERS or (self.kind, self.piece) == _NEW_FLEET


class Ending(StrEnum):
    ALL_OCCUPIED = "all_occupied"
    NO_MOVES = "no_moves"
    AGREEMENT = "agreement"
    RESIGNATION = "resignation"
    TIME_LIMIT = "time_limit"
    CONQUEST = "conquest"
    """From level 2, the other sides are out, having lost their Capitols."""


@dataclass(frozen=True)
class Outcome:
    """Sides with equal scores share the win."""

    winners: tuple[int, ...]
    ending: Ending
