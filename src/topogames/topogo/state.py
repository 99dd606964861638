"""Everything that changes in a game, in millionths. The mechanics change it; nothing else does."""

import copy
from dataclasses import dataclass, field
from typing import Any, Self

from topogames.core.errors import IllegalError, InputError, LimitError, unknown_name
from topogames.topogo import units
from topogames.topogo.events import Event, Kind, Outcome, PairId
from topogames.topogo.orders import Place
from topogames.topogo.pieces import Piece, Plan
from topogames.topogo.rules import Rules
from topogames.topogo.units import MILLION, Spot, plain

MAX_PAIRS = 250
"""For each side, counting those being built or waiting to be."""


@dataclass(slots=True)
class Account:
    stock: int
    rate: int
    earned: int = 0
    """In millionths of millionths, so that it sums exactly however Time is cut up."""
    spent: int = 0
    nodes: frozenset[int] = frozenset()
    numbered: int = 0
    vote: int | None = None
    resigned: bool = False

    @property
    def score(self) -> int:
        return self.earned // MILLION

    @property
    def resource(self) -> int:
        return self.stock + self.score - self.spent


@dataclass
class State:
    """Each container holds immutable values, so that `copy` is cheap."""

    rules: Rules
    accounts: list[Account]
    time: int = 0
    pieces: dict[PairId, Piece] = field(default_factory=dict)
    builds: dict[PairId, int] = field(default_factory=dict)
    """When each Pair that is paid for will appear."""
    plans: dict[PairId, Plan] = field(default_factory=dict)
    """Oldest first."""
    log: list[Event] = field(default_factory=list)
    outcome: Outcome | None = None
    last_motion: int = 0
    """The last step in which a stone moved."""

    @classmethod
    def start(cls, rules: Rules) -> Self:
        return cls(rules, list(map(Account, rules.stocks, rules.incomes)))

    def copy(self) -> Self:
        twin = type(self)(**{name: copy.copy(value) for name, value in vars(self).items()})
        twin.rules, twin.accounts = self.rules, [copy.copy(account) for account in self.accounts]
        return twin

    def report(self, kind: Kind, pair: PairId, cost: int = 0, **details: Any) -> None:
        self.log.append(Event(plain(self.time), kind, *pair, plain(cost), **details))

    def pay(self, side: int, cost: int, purpose: str) -> None:
        account = self.accounts[side]
        if cost > account.resource:
            raise IllegalError(
                f"{purpose} costs {_amount(cost)}, and the side has {_amount(account.resource)}"
            )
        account.spent += cost

    def pair_ids(self, side: int) -> set[PairId]:
        """A side's Pairs: on the board, being built, or waiting to be."""
        return {pair for pair in (*self.pieces, *self.builds, *self.plans) if pair.side == side}

    def new_pairs(self, side: int, count: int) -> list[PairId]:
        if len(self.pair_ids(side)) + count > MAX_PAIRS:
            raise LimitError(f"a side may have at most {MAX_PAIRS} Pairs")
        account = self.accounts[side]
        account.numbered += count
        return [PairId(side, account.numbered - back) for back in reversed(range(count))]

    def own(self, side: int, number: int) -> PairId:
        pair = PairId(side, number)
        if pair not in self.pair_ids(side):
            gone = number <= self.accounts[side].numbered
            raise IllegalError(f"Pair {number} is gone" if gone else f"there is no Pair {number}")
        return pair

    def take_command(self, side: int, number: int) -> PairId:
        """The Pair that a direct order names. That order replaces its standing one."""
        pair = self.own(side, number)
        if pair not in self.pieces:
            raise IllegalError(f"Pair {number} is not built yet")
        self.plans.pop(pair, None)
        return pair

    def locate(self, place: Place) -> Spot:
        rules = self.rules
        if isinstance(place, str):
            if place not in rules.node_indices:
                raise unknown_name("Node", place, rules.node_indices)
            place = rules.node_indices[place]
        if isinstance(place, int):
            if place >= len(rules.nodes):
                raise InputError(f"there is no Node {place}: the last is {len(rules.nodes) - 1}")
            return rules.nodes[place]
        at = units.spot(place)
        if len(at) != len(rules.starts[0]):
            raise InputError(f"a point has {len(rules.starts[0])} coordinates, not {len(at)}")
        if not rules.space.contains(at):
            raise IllegalError(f"the point ({', '.join(map(_amount, at))}) is off the board")
        return at


def _amount(millionths: int) -> str:
    return f"{plain(millionths):f}".rstrip("0").rstrip(".")
