"""A game as the browser draws it. The page knows no rules: it only interpolates."""

from typing import NamedTuple, cast

from topogames.core.game import Json
from topogames.topogo.adapter.forecasts import Forecasts
from topogames.topogo.adapter.position import event_view, move_view, position_view
from topogames.topogo.adapter.schemas import AlertJson, EventJson, Origin, TopoGoSummary, TopoGoView
from topogames.topogo.coach.alerts import alerts
from topogames.topogo.engine.board import Board, events_of, orders_of
from topogames.topogo.engine.simultaneous import SimultaneousTurns
from topogames.topogo.timeline import Recorder

KEPT_PASTS = 3
"""A thread may be asked for a view of the game just after another has shown a later one."""


class Past(NamedTuple):
    """The parts of a view that grow with the game. Each shares its items with the one before."""

    recorder: Recorder
    moves: list[Json]
    events: list[EventJson]

    def extended(self, board: Board) -> "Past":
        orders, events = orders_of(board), events_of(board)
        return Past(
            self.recorder.extended(board),
            self.moves + [move_view(given) for given in orders.since(len(self.moves))],
            self.events + [event_view(event) for event in events.since(len(self.events))],
        )


class Views:
    """Makes the views of one game, each from an earlier one. Threads can share it.

    No list or dict in a view may be changed, because other views have it too.
    """

    def __init__(self) -> None:
        self._recent: tuple[Past, ...] = ()
        """The latest first. They are of public boards, so they hold no seat's secrets."""
        self._forecasts = Forecasts()

    def view(
        self, turns: SimultaneousTurns, seat: int | None, result: str, origin: Origin | None = None
    ) -> TopoGoView:
        public, seen = turns.board, turns.seen_by(seat)
        held = () if seat is None or public.is_game_over() else turns.held(seat)
        shared = self._past(public)
        own, position = shared.extended(seen), position_view(seen)
        pieces = len(position["pairs"]) + len(position.get("pieces", ()))
        losses = self._forecasts.losses(seat, public, seen, pieces)
        sides = range(seen.sides) if seat is None else [seat]
        found = (alert for side in sides for alert in alerts(seen, side, losses))
        return {
            "time": seen.time,
            "step": seen.step,
            "moves": shared.moves,
            "held": [[order.to_json() for order in batch] for batch in held],
            "position": position,
            "events": own.events,
            "forecast": list(map(event_view, losses)),
            "alerts": [cast(AlertJson, alert._asdict()) for alert in found],
            "origin": origin,
            **own.recorder.to_json(),
            "result": result,
        }

    def starting_at(self, board: Board) -> "Views":
        """Views that know only the past of this public board, and can be pickled with it."""
        views = Views()
        views._recent = (self._past(board),)
        return views

    def _past(self, board: Board) -> Past:
        recent = self._recent
        earlier = next((past for past in recent if past.recorder.leads_to(board)), None)
        past = (earlier or Past(Recorder(board), [], [])).extended(board)
        others = [each for each in recent if each.recorder is not past.recorder]
        self._recent = (past, *others)[:KEPT_PASTS]
        return past


def summary(board: Board) -> TopoGoSummary:
    edges = [[p.side, list(p.home), list(p.travel)] for p in board.pairs() if p.weight]
    return {"time": board.time, "scores": board.scores, "edges": edges}
