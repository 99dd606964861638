"""Following a board, to draw its timeline."""

import copy
from typing import Self, cast

from topogames.topogo.engine.board import Board, GivenOrder, orders_of, state_of
from topogames.topogo.engine.log import Log
from topogames.topogo.engine.loop import Engine, engine_for
from topogames.topogo.timeline.accounts import AccountsFromEvents, AccountsFromStores
from topogames.topogo.timeline.building import BuildTracks
from topogames.topogo.timeline.part import Part
from topogames.topogo.timeline.pieces import PieceTracks
from topogames.topogo.timeline.schemas import Timeline
from topogames.topogo.timeline.signals import SignalTracks
from topogames.topogo.timeline.stores import StoreTracks
from topogames.topogo.units import exact


class Recorder:
    """The timeline of a game up to some point. It never changes, so threads can share it.

    A board keeps nothing for drawing. The recorder gives the board's new orders to a state of its
    own, and tells each part of the timeline what comes of them.
    """

    def __init__(self, board: Board) -> None:
        """Record ``board``'s game from its start."""
        rules = state_of(board).rules
        self._state = engine_for(rules.features).start(rules, changes=[])
        self._orders: Log[GivenOrder] = Log()
        self._eventful = True
        self._parts: dict[str, Part] = {"tracks": PieceTracks(rules)}
        if rules.features.stores:
            self._parts |= {
                "accounts": AccountsFromStores(rules),
                "works": BuildTracks(rules),
                "stocks": StoreTracks(),
                "waves": SignalTracks(rules),
            }
        else:
            self._parts["accounts"] = AccountsFromEvents(rules)
        self._follow(board)

    def leads_to(self, board: Board) -> bool:
        """Say whether ``board`` is the game that was recorded, as it was then or later."""
        orders, time = orders_of(board), self._state.time
        return (
            orders.extends(self._orders)
            and state_of(board).time >= time
            and all(exact(given.time) >= time for given in orders.since(len(self._orders)))
        )

    def extended(self, board: Board) -> Self:
        """Return the recording of a board that this one `leads_to`."""
        if orders_of(board) is self._orders and state_of(board).time == self._state.time:
            return self
        other = copy.copy(self)
        other._state = self._state.copy()
        other._state.changes = []
        other._parts = {key: part.copy() for key, part in self._parts.items()}
        other._follow(board)
        return other

    def to_json(self) -> Timeline:
        return cast(Timeline, {key: part.to_json(self._state) for key, part in self._parts.items()})

    @property
    def _engine(self) -> Engine:
        return engine_for(self._state.rules.features)

    def _follow(self, board: Board) -> None:
        self._pass_on()
        for time, side, order in orders_of(board).since(len(self._orders)):
            self._run(exact(time))
            self._engine.give(self._state, side, order)
            self._eventful = True
            self._pass_on()
        self._run(state_of(board).time)
        self._orders = orders_of(board)

    def _run(self, until: int) -> None:
        state = self._state
        while state.time < until and not state.outcome:
            if self._eventful:
                self._engine.close_orders(state)
                self._pass_on()
                for part in self._parts.values():
                    part.close_time(state)
            self._engine.run(state, until, stop=lambda event: True)
            self._eventful = bool(state.log)
            self._pass_on()

    def _pass_on(self) -> None:
        events, changes = self._state.log, self._state.changes or ()
        self._state.log, self._state.changes = [], []
        for part in self._parts.values():
            for event in events:
                part.on_event(event)
            for change in changes:
                part.on_change(change)
