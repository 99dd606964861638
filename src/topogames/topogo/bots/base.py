"""What every bot is and returns."""

import random
from dataclasses import dataclass
from typing import Protocol

from topogames.core.errors import IllegalError
from topogames.topogo.board import Board
from topogames.topogo.bots.outlook import Outlook
from topogames.topogo.orders import Order

MOST_ORDERS = 6
"""In one decision. A bot with more to do asks to be woken a step later."""


@dataclass(frozen=True)
class Decision:
    """Orders to give now, and the latest Time at which to be asked again."""

    orders: tuple[Order, ...]
    until: float


class Bot(Protocol):
    def choose(self, board: Board, side: int) -> Decision:
        """Decide from the board alone, and leave it as it was."""


class OrderByOrder:
    """A bot that picks one order at a time, each on the board that the last one leaves."""

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance

    def choose(self, board: Board, side: int) -> Decision:
        if board.is_game_over() or side not in board.playing:
            raise IllegalError("the game is already over for this side")
        trial = board.copy()
        orders: list[Order] = []
        wait = 0.0
        while len(orders) < MOST_ORDERS:
            choice = self._next(Outlook(trial, side))
            if not isinstance(choice, Order):
                wait = choice
                break
            trial.order(side, choice)
            orders.append(choice)
        return Decision(tuple(orders), min(board.time + max(wait, 1.0), board.ruleset.time_limit))

    def _next(self, outlook: Outlook) -> Order | float:
        """An order, or how long to wait."""
        raise NotImplementedError
