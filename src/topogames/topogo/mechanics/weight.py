"""Rule 13: Weight is bought in whole units, and stops a Pair for good."""

from collections.abc import Mapping

from topogames.core.errors import InputError
from topogames.topogo.events import Kind, PairId
from topogames.topogo.mechanics.base import Handler, Mechanic
from topogames.topogo.mechanics.movement import Movement
from topogames.topogo.orders import Order, Weigh
from topogames.topogo.state import State


class Weight(Mechanic):
    def __init__(self, movement: Movement) -> None:
        self._movement = movement

    def handlers(self) -> Mapping[type[Order], Handler]:
        return {Weigh: self._weigh}

    def _weigh(self, state: State, side: int, order: Weigh) -> None:
        if not order.weight:
            raise InputError("the Weight to add must be at least 1")
        self.add(state, state.take_command(side, order.pair), order.weight)

    def price(self, state: State, weight: int) -> int:
        return weight * state.rules.weight_cost

    def add(self, state: State, pair: PairId, weight: int) -> None:
        price = self.price(state, weight)
        state.pay(pair.side, price, "the Weight")
        self._movement.halt(state, pair)
        piece = state.pieces[pair]
        state.pieces[pair] = piece._replace(weight=piece.weight + weight)
        state.report(Kind.WEIGHTED, pair, price, amount=piece.weight + weight)
