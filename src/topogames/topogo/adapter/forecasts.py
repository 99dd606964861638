"""The losses to come if nobody gives another order, each forecast carried on from the last."""

from contextlib import suppress
from typing import NamedTuple

from topogames.core import deadline
from topogames.topogo.adapter.position import is_loss
from topogames.topogo.engine.board import Board, GivenOrder, events_of, orders_of, state_of
from topogames.topogo.engine.log import Log
from topogames.topogo.engine.loop import engine_for
from topogames.topogo.model.events import Event
from topogames.topogo.model.state import State
from topogames.topogo.units import MILLION, plain

MANY_PIECES, SHORT_FORECAST = 60, 100
"""With Fleets in play, a view of more pieces than that looks only this much Time ahead,
or else every order would wait for a long simulation."""
FORECAST_SECONDS = 3.0
"""A game whose forecast takes longer is still shown, without its warnings."""


class _Future(NamedTuple):
    """A game that was played on from the Time ``began``, after the orders ``public + held``."""

    public: Log[GivenOrder]
    held: list[GivenOrder]
    began: int
    state: State
    events: int
    """How many the game has had by the Time of ``state``."""
    losses: list[tuple[int, Event]]
    """Each with its index among the game's events."""

    def foresees(self, board: Board) -> bool:
        orders = orders_of(board)
        return (
            self.began <= state_of(board).time <= self.state.time
            and len(orders) == len(self.public) + len(self.held)
            and orders.extends(self.public)
            and orders.since(len(self.public)) == self.held
        )

    def played_to(self, time: int) -> "_Future":
        if time <= self.state.time or self.state.outcome:
            return self
        state = self.state.copy()
        engine_for(state.rules.features).run(state, time)
        numbered = enumerate(state.log, self.events)
        losses = self.losses + [(n, event) for n, event in numbered if is_loss(event)]
        return self._replace(state=state, events=self.events + len(state.log), losses=losses)


class Forecasts:
    """Keeps the last forecast of each viewer of one game. Threads can share it."""

    def __init__(self) -> None:
        self._futures: dict[int | None, _Future] = {}

    def losses(self, viewer: int | None, public: Board, seen: Board, pieces: int) -> list[Event]:
        """``seen`` is the ``public`` board after the viewer's held orders, and has ``pieces``."""
        if seen.is_game_over() or not pieces:
            return []
        state, past = state_of(seen), len(events_of(seen))
        horizon = state.rules.time_limit
        if pieces > MANY_PIECES and state.rules.features.stores:
            horizon = state.rules.next_step(state.time + SHORT_FORECAST * MILLION)
        future = next((each for each in [*self._futures.values()] if each.foresees(seen)), None)
        if future is None:
            orders = orders_of(public)
            future = _Future(
                orders, orders_of(seen).since(len(orders)), state.time, state, past, []
            )
        with suppress(deadline.TooSlowError), deadline.within(FORECAST_SECONDS):
            self._futures[viewer] = future = future.played_to(horizon)
            return [loss for n, loss in future.losses if n >= past and loss.time <= plain(horizon)]
        return []
