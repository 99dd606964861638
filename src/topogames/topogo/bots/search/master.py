"""The master of level 1: when it decides, what it builds, and how it spends its budget."""

import math
import random
from dataclasses import dataclass
from itertools import takewhile
from time import perf_counter

import numpy as np

from topogames.topogo.bots.protocol import Bot, Decision, playing_side
from topogames.topogo.bots.search.minimax import best_option
from topogames.topogo.bots.search.position import Position
from topogames.topogo.engine.board import Board, events_of, state_of
from topogames.topogo.kernel.loading import can_play
from topogames.topogo.model.events import Kind, PairId
from topogames.topogo.model.order_fields import MAX_WAYPOINTS
from topogames.topogo.model.orders import Build, Order
from topogames.topogo.model.state import MAX_PAIRS
from topogames.topogo.units import plain

MOST_ORDERS = 4
"""At one Time, with two sides. More sides wake it more often, so it gives fewer."""
DECISIONS = 50
"""It is due to decide this many times in a game, and also when a rival moves or Pairs collapse."""
USUAL_PAIRS = 40
OPENING_PAIRS, SPARE_PAIRS = 4, 2
"""It builds this many Pairs at the start, and later keeps this many ready at Home."""


@dataclass
class Master:
    rng: random.Random
    nodes: int | None
    time: float | None
    fallback: Bot
    """It plays the games that the kernel can't."""
    eager: bool = False
    """Whether it searches whenever it is asked."""

    def choose(self, board: Board, side: int) -> Decision:
        if not can_play(state_of(board).rules, MAX_WAYPOINTS + 1):
            return self.fallback.choose(board, side)
        rules, side, board = state_of(board).rules, playing_side(board, side), board.copy()
        interval = rules.next_step(max(rules.time_limit // DECISIONS, 1))
        now = state_of(board).time
        until = now // interval * interval + interval
        # Pairs that are built first set out no later, and don't show where they will go.
        if not now and not board.pairs(side) and (orders := _builds(board, side, OPENING_PAIRS)):
            return Decision(tuple(orders), plain(rules.next_step(max(rules.build_time, 1))))
        if now % interval and not (self.eager or _has_news(board, side)):
            return Decision((), plain(min(until, rules.time_limit)))
        rng = np.random.default_rng(self.rng.getrandbits(64))
        ends, orders = perf_counter() + (self.time or math.inf), []
        for given in range(max(2 * MOST_ORDERS // board.sides, 1)):
            position = Position(board, side)
            # Later orders have less at stake, and the whole decision has to be quick.
            nodes = (self.nodes or math.inf) / (given + 1) / _cost_of_a_node(board)
            option = best_option(position, until - now, rng, nodes, (ends - perf_counter()) / 2)
            # An order that had to wait for Resource would show the rivals what is coming.
            if not position.can_give(option):
                break
            orders.append(position.order(option))
            board.order(side, orders[-1])
        orders += _builds(board, side, SPARE_PAIRS)
        return Decision(tuple(orders), plain(min(until, rules.time_limit)))


def _cost_of_a_node(board: Board) -> float:
    """A step takes longer with more sides or Pairs. A usual game of two sides counts as 1."""
    return max(board.sides / 2, len(state_of(board).pairs) / USUAL_PAIRS, 1) ** 2


def _has_news(board: Board, side: int) -> bool:
    """Whether in the last step a rival has moved, Pairs have collapsed, or a raider has arrived."""
    state, since = state_of(board), board.time - board.step * 1.5
    for event in takewhile(lambda event: event.time >= since, reversed(events_of(board))):
        if event.side != side and event.kind in (Kind.COLLAPSE, Kind.ORDERED, Kind.DEPARTED):
            return True
        if event.side == side and event.kind is Kind.ARRIVED:
            pair = state.pairs.get(PairId(side, event.pair or 0))
            if pair and not pair.weight:
                return True
    # The Pairs of the opening are ready.
    return state.time == state.rules.next_step(max(state.rules.build_time, 1))


def _builds(board: Board, side: int, wanted: int) -> list[Order]:
    """The order that brings the side's unused Pairs up to ``wanted``, if it can pay."""
    pairs, price = board.pairs(side), board.ruleset.constants.pair_cost
    unused = sum(p.goal == p.home and not (p.standing or p.weight) for p in pairs)
    count = min(wanted - unused, MAX_PAIRS - len(pairs))
    while count > 0 and count * price > board.resources[side] / 2:
        count -= 1
    return [Build(count)] if count > 0 else []
