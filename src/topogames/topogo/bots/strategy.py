"""A bot that plays a list of tactics, and when it does so."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from topogames.topogo.bots.protocol import Decision, playing_side
from topogames.topogo.bots.situation import Situation, Style
from topogames.topogo.engine.board import Board, events_of
from topogames.topogo.model.events import Event, Kind
from topogames.topogo.model.orders import Weigh
from topogames.topogo.rulesets.ruleset import Ruleset

Tactic = Callable[[Situation], None]
"""A tactic gives what orders it likes, and may reserve Resource from the tactics after it."""

_READY = {Kind.BUILT, Kind.ARRIVED, Kind.CROSSED, Kind.SPLIT, Kind.CAPTURED, Kind.DELIVERED}


class Strategy(NamedTuple):
    """A scheduled decision plays all the tactics in order, the urgent ones first."""

    urgent: Sequence[Tactic] = ()
    """These are also played as soon as another side causes an event that it `reacts_to`."""
    routine: Sequence[Tactic] = ()
    """These are also played as soon as the side has a new piece or new Resource to use."""
    style: Style = Style()
    reacts_to: Callable[[Event], bool] | None = None
    vigilant: bool = False
    """Whether it plays the urgent tactics whenever it is asked, so that they can set an alarm."""


class Strategies(NamedTuple):
    """A bot's strategy for each kind of game."""

    without_stores: Strategy
    classic: Strategy
    linked: Strategy
    """For games in which only the Nodes that are linked to a Capitol score."""

    def for_ruleset(self, ruleset: Ruleset) -> Strategy:
        if not ruleset.features.stores:
            return self.without_stores
        return self.linked if ruleset.rulings.score == "linked" else self.classic


@dataclass
class StrategyBot:
    """It remembers nothing from one decision to the next, so it can take over any game."""

    strategies: Strategies
    rng: random.Random

    def choose(self, board: Board, side: int) -> Decision:
        side = playing_side(board, side)
        strategy = self.strategies.for_ruleset(board.ruleset)
        interval = strategy.style.interval(board)
        on_schedule = strategy.style.is_due(board)
        since = board.time - board.step * 1.5
        recent = [*takewhile(lambda event: event.time >= since, reversed(events_of(board)))]
        ready = [e for e in recent if e.side == side and _needs_orders(e, board.time)]
        reactions = (strategy.reacts_to and strategy.reacts_to(e) for e in recent if e.side != side)

        tactics = [*strategy.urgent] if on_schedule or strategy.vigilant or any(reactions) else []
        tactics += strategy.routine if on_schedule or ready else []
        if not tactics:
            return Decision((), _next_decision(board, interval))
        s = Situation(board, side, strategy.style, self.rng)
        s.ready = {e.other.number if e.kind is Kind.SPLIT and e.other else e.pair for e in ready}
        for tactic in tactics:
            tactic(s)
        until = min(_next_decision(board, interval, s.wait), s.alarm)
        if any(isinstance(order, Weigh) for order in s.orders):
            # By the next step, the Weight may have given the side a new store to spend.
            until = min(board.time + board.step, board.ruleset.time_limit)
        return Decision(tuple(s.orders), until)


def _needs_orders(event: Event, now: float) -> bool:
    return (event.kind in _READY and event.time == now) or event.kind is Kind.COLLECTED


def _next_decision(board: Board, interval: int, wait: float = 0.0) -> float:
    """The first scheduled Time that is after now, and no sooner than ``wait`` from now."""
    count = max(math.ceil((board.time + wait) / interval), board.time // interval + 1)
    return min(float(count * interval), board.ruleset.time_limit)
