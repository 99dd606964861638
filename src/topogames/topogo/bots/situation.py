"""What a tactic is given: the board as one side sees it, and the orders chosen so far."""

import math
import random
from functools import cached_property
from typing import Any, NamedTuple

from topogames.core.errors import InputError
from topogames.topogo.bots.lookahead import BlindLookahead, Lookahead
from topogames.topogo.bots.mechanics import MECHANICS
from topogames.topogo.bots.node_map import node_map
from topogames.topogo.bots.stones import StoneOf, is_built, stones_of
from topogames.topogo.engine.board import Board, state_of
from topogames.topogo.engine.descriptions import Holding, Pair, Piece, Status
from topogames.topogo.model.events import PieceKind
from topogames.topogo.model.orders import (
    Broadcast,
    Build,
    Cancel,
    Halt,
    Inform,
    Move,
    Narrowcast,
    Order,
    Send,
    Stop,
    Weigh,
)
from topogames.topogo.units import Point, from_trillionths

MOST_ORDERS = 24
"""A bot that has more to do than this goes on at its next decision."""
_FOR_PAIRS = Build | Cancel | Move | Send | Stop | Weigh
_FOR_ANY_PIECE = Halt | Inform | Broadcast | Narrowcast


class Style(NamedTuple):
    """How bots that have the same tactics differ."""

    decisions: int = 100
    """How many scheduled decisions it makes in a game that runs to its time limit."""
    noise: float = 0.15
    """How far its rating of a choice varies with the seed."""
    cautious: bool = False
    """Whether it saves against attacks to come, and expects its own to be answered."""
    simulations: int = 0
    """How many plans a tactic may try on the engine, in one decision."""
    without: frozenset[str] = frozenset()
    """The `MECHANICS` that it does without."""
    eager: bool = False
    """Whether it takes every call for a scheduled decision."""

    def is_due(self, board: Board) -> bool:
        return self.eager or board.time % self.interval(board) == 0

    def interval(self, board: Board) -> int:
        """The Time between scheduled decisions."""
        return max(round(board.ruleset.time_limit / self.decisions), 1)


class Situation:
    """Each order is tried on a copy of the board, so a bot gives none that would be refused."""

    def __init__(self, board: Board, side: int, style: Style, rng: random.Random) -> None:
        self.board, self.side, self.style, self.rng = board.copy(), side, style, rng
        self.ruleset, self.constants = board.ruleset, board.ruleset.constants
        self.map = node_map(board.ruleset, "metric" in style.without)
        self.starting_point = board.ruleset.sides[side].start
        self.time_left = board.ruleset.time_limit - board.time
        self.interval = style.interval(board)
        self.on_schedule = style.is_due(board)
        self.soon = self.interval + 2 * self.constants.delay
        """What happens within this Time can't be left to the next scheduled decision."""
        self.realm = board.realm(side)
        self._other_sides = [other for other in range(board.sides) if other != side]
        self.other_pieces = [piece for other in self._other_sides for piece in board.pieces(other)]
        self.ready: set[int | None] = set()
        """The numbers of the side's pieces that have just appeared or arrived."""
        self.orders: list[Order] = []
        self.reserved = 0.0
        """The Resource that earlier tactics are saving, and later ones must leave."""
        self.wait = 0.0
        """A tactic can set this to skip the scheduled decisions within that Time."""
        self.alarm = math.inf
        """The bot is asked again at this Time, if not before."""
        self.estimates: dict[str, Any] = {}
        """What depends on the Pairs may be kept here, until an order changes them."""
        self._barred = tuple(kind for each in style.without for kind in MECHANICS[each])

    # Giving orders

    def give(self, *orders: Order) -> bool:
        """Add all the orders to the decision, or none if any would be refused."""
        if len(self.orders) + len(orders) > MOST_ORDERS:
            return False
        if self._barred and any(isinstance(order, self._barred) for order in orders):
            return False
        try:
            self.board.order(self.side, *orders)
        except InputError:
            return False
        self.orders += orders
        stale = ["stores", "income", "_funds"]
        if any(isinstance(order, _FOR_PAIRS | _FOR_ANY_PIECE) for order in orders):
            stale += ["pairs"]
            self.estimates.clear()
        if not all(isinstance(order, _FOR_PAIRS) for order in orders):
            stale += ["pieces", "fleets", "_fleets_by_place"]
        for name in stale:
            self.__dict__.pop(name, None)
        return True

    def buy(self, cost: float, *orders: Order) -> bool:
        """Give the orders if the side can spare their cost."""
        return cost <= self.spare and self.give(*orders)

    def reserve(self, cost: float, delay: float = 0.0) -> None:
        """Keep ``cost`` from later tactics, less half of the income within ``delay``."""
        self.reserved += max(cost - self.income * delay / 2, 0.0) if delay else cost

    def wake_in(self, delay: float) -> None:
        self.alarm = min(self.alarm, self.board.time + max(delay, self.board.step))

    def noise(self) -> float:
        """A random factor near 1, to multiply a rating by."""
        return self.rng.uniform(1 - self.style.noise, 1 + self.style.noise)

    # The side's own pieces and Resource

    @cached_property
    def pairs(self) -> list[Pair]:
        return self.board.pairs(self.side)

    @cached_property
    def pieces(self) -> list[Piece]:
        return self.board.pieces(self.side)

    @cached_property
    def fleets(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind is PieceKind.FLEET]

    def fleets_at(self, place: Point) -> list[Piece]:
        """The side's Fleets that are at rest there, the heaviest first."""
        return self._fleets_by_place.get(place, [])

    def escort_weight(self, place: Point) -> float:
        """The Weight of the side's heaviest Fleet that is at rest there, or 0."""
        return next((fleet.weight for fleet in self.fleets_at(place)), 0.0)

    @cached_property
    def _fleets_by_place(self) -> dict[Point, list[Piece]]:
        found: dict[Point, list[Piece]] = {}
        for fleet in sorted(self.fleets, key=lambda fleet: -fleet.weight):
            if not fleet.route:
                found.setdefault(self.map.snap(fleet.pos), []).append(fleet)
        return found

    @property
    def capitol(self) -> Piece | None:
        return None if self.realm.capitol is None else self.pieces[0]

    @property
    def forges(self) -> list[int]:
        """The Nodes at which the side can build Pairs."""
        forges = (p for p in self.pieces if p.kind is PieceKind.FORGE and p.weight >= 1)
        return sorted({forge.node for forge in forges if forge.node is not None} & {*self.stores})

    @cached_property
    def base(self) -> int | None:
        """Where most Homes are: the Starting Point while its Forge is in use, else the Capitol."""
        start = len(self.map.places) - self.board.sides + self.side
        return start if start in self.forges and self.is_linked(start) else self.realm.capitol

    @cached_property
    def stores(self) -> dict[int, Holding]:
        return {store.node: store for store in self.board.stores(self.side)}

    def is_linked(self, node: int | None) -> bool:
        """Whether the side has a store there that is at its Capitol, or joined by Red Edges."""
        store = None if node is None else self.stores.get(node)
        return store is not None and (store.lag is not None or node == self.realm.capitol)

    @cached_property
    def income(self) -> float:
        """What reaches the Capitol for each unit of Time."""
        return sum(store.income for node, store in self.stores.items() if self.is_linked(node))

    @property
    def spare(self) -> float:
        """What the side can spend, beyond its standing orders, its building and its reserves."""
        return self._funds - self.reserved

    @cached_property
    def _funds(self) -> float:
        funds, constants = self.board.resources[self.side], self.constants
        if not self.ruleset.features.stores:
            return funds - sum(self._unpaid(pair) for pair in self.pairs if pair.standing)
        if self.ruleset.rulings.building_paid == "by_capitol":
            funds -= sum(self.owed_at(node) for node in self.stores if self.is_linked(node))
        for pair in self.pairs:
            if pair.standing and pair.status is not Status.MOVING:
                funds -= self.move_cost(self.map.path(pair.travel, pair.goal).length)
                funds -= constants.pair_cost * (pair.status is Status.ORDERED)
            # A bot that keeps a schedule is asked again once the Pair sets out, and counts then.
            is_counted = pair.status is Status.MOVING or not self.style.eager
            if pair.planned_weight and is_counted and self.time_to_arrive(pair) <= self.soon:
                funds -= self.weight_cost(pair, pair.planned_weight)
        return funds

    def owed_at(self, node: int) -> float:
        """What is still to be paid into the side's Fleet that is being built at a Node."""
        jobs = state_of(self.board).constructions.values()
        own = (job for job in jobs if job.store.side == self.side and not job.all_or_nothing)
        return from_trillionths(sum(job.owed for job in own if job.node == node))

    def _unpaid(self, pair: Pair) -> float:
        length = 0 if pair.status is Status.MOVING else self.map.distance(pair.travel, *pair.route)
        paid = 0 if pair.status is Status.ORDERED else self.constants.pair_cost
        return self.send_cost(length, pair.planned_weight) - paid

    # The other sides

    def is_enemy(self, piece: Pair | Piece) -> bool:
        return piece.side not in self.realm.allies

    @cached_property
    def other_pairs(self) -> list[Pair]:
        return [pair for side in self._other_sides for pair in self.board.pairs(side)]

    @cached_property
    def enemy_pair_stones(self) -> list[StoneOf[Pair]]:
        pairs = (p for p in self.other_pairs if self.is_enemy(p) and is_built(p))
        return [stone for pair in pairs for stone in stones_of(pair)]

    @cached_property
    def enemy_fleets(self) -> list[Piece]:
        playing = self.board.playing
        fleets = (p for p in self.other_pieces if p.kind is PieceKind.FLEET and p.side in playing)
        return [fleet for fleet in fleets if self.is_enemy(fleet)]

    @cached_property
    def other_stores(self) -> dict[tuple[int, int], Holding]:
        return {(h.side, h.node): h for h in self.board.stores() if h.side != self.side}

    @cached_property
    def holders(self) -> dict[int, list[int]]:
        return {node: list(sides) for node, sides in state_of(self.board).holders.items()}

    @cached_property
    def capitols(self) -> list[int | None]:
        """The Node of each side's Capitol."""
        return [account.capitol for account in state_of(self.board).accounts]

    # Times, yields and costs

    @cached_property
    def lookahead(self) -> Lookahead:
        return (BlindLookahead if "cycles" in self.style.without else Lookahead)(self.board)

    def travel_time(self, a: Point, b: Point) -> float:
        return self.map.distance(a, b) / self.constants.speed

    def time_to_arrive(self, piece: Pair | Piece) -> float:
        moves = piece.status is Status.MOVING and piece.until is not None
        return (piece.until or 0) - self.board.time if moves else 0.0

    def yield_of(self, pair: Pair) -> float:
        """What its weighted stones earn, at Nodes that need them in order to be held."""
        nodes = {self.map.node_at(stone.pos) for stone in stones_of(pair) if stone.weight}
        return sum(
            self.map.values[node] / len(self.holders[node])
            for node in nodes
            if node is not None and node in self.holders and node < len(self.ruleset.nodes)
        )

    def move_cost(self, length: float, weight: int = 0) -> float:
        """The cost of moving one of a Pair's stones."""
        constants = self.constants
        return length * (weight**2 * constants.heavy_move_cost if weight else constants.move_cost)

    def fleet_move_cost(self, length: float, weight: float) -> float:
        return length * weight * self.constants.fleet_move_cost

    def weight_cost(self, pair: Pair, added: int) -> float:
        """The cost of adding Weight to a Pair, by rule 13a."""
        return ((pair.weight + added) ** 2 - pair.weight**2) * self.constants.weight_cost

    def send_cost(self, length: float, weight: int = 0) -> float:
        """The cost of building a Pair, moving it, and then giving it a Weight of 0 or 1."""
        constants = self.constants
        return constants.pair_cost + self.move_cost(length) + weight * constants.weight_cost
