"""The one loop that runs every level, under both clocks."""

from collections.abc import Callable, Sequence

from topogames.core.errors import IllegalError
from topogames.core.game import OutOfTurnError
from topogames.topogo.events import Event
from topogames.topogo.mechanics import Mechanic
from topogames.topogo.orders import Order
from topogames.topogo.state import State


class Engine:
    def __init__(self, mechanics: Sequence[Mechanic]) -> None:
        self._mechanics = mechanics
        self._cheapest_first = sorted(mechanics, key=lambda mechanic: mechanic.costly)
        self._takers = {kind: mechanic for mechanic in mechanics for kind in mechanic.handlers()}

    def give(self, state: State, side: int, order: Order) -> None:
        """Carry out an order. If it is refused, the state is no longer fit for use."""
        if state.outcome:
            raise OutOfTurnError("the game is already over")
        if state.accounts[side].resigned:
            raise OutOfTurnError("this side has resigned")
        if type(order) not in self._takers:
            raise IllegalError(f"this level has no {type(order).__name__} order")
        self._takers[type(order)].handlers()[type(order)](state, side, order)
        for mechanic in self._mechanics:
            mechanic.follow_up(state)

    def run(self, state: State, until: int, stop: Callable[[Event], bool] | None = None) -> None:
        """Play to the step ``until``, the game's end, or a step with an event to ``stop`` at.

        Steps in which no mechanic has anything to do are skipped.
        """
        while state.time < until and not state.outcome:
            due = until
            for mechanic in self._cheapest_first:
                due = mechanic.due(state, due)
            elapsed, logged = max(due - state.time, state.rules.step), len(state.log)
            state.time += elapsed
            for mechanic in self._mechanics:
                mechanic.step(state, elapsed)
            if stop and any(map(stop, state.log[logged:])):
                return
