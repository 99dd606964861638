"""Rules 10 and 12: an unweighted Travel stone follows a prepaid route."""

from collections.abc import Mapping

from topogames.core.errors import IllegalError
from topogames.topogo.events import Kind, PairId
from topogames.topogo.mechanics.base import Handler, Mechanic
from topogames.topogo.orders import Move, Order, Stop
from topogames.topogo.pieces import Route, Stone
from topogames.topogo.state import State
from topogames.topogo.units import Spot, plain, point


class Movement(Mechanic):
    def handlers(self) -> Mapping[type[Order], Handler]:
        return {Move: self._move, Stop: self._stop}

    def _move(self, state: State, side: int, order: Move) -> None:
        pair = state.take_command(side, order.pair)
        self.check_free(state, pair)
        self.depart(state, pair, tuple(map(state.locate, (*order.via, order.to))))

    def _stop(self, state: State, side: int, order: Stop) -> None:
        if not self.halt(state, state.take_command(side, order.pair)):
            raise IllegalError(f"Pair {order.pair} is not moving")

    def check_free(self, state: State, pair: PairId) -> None:
        if pair in state.pieces and state.pieces[pair].weight:
            raise IllegalError(f"Pair {pair.number} has Weight, so it can't move")

    def route(self, state: State, pair: PairId, goals: tuple[Spot, ...]) -> Route:
        piece = state.pieces.get(pair)
        here = piece.travel.at(state.time) if piece else state.rules.starts[pair.side]
        return Route(state.rules, (here, *goals), state.time)

    def price(self, state: State, pair: PairId, goals: tuple[Spot, ...]) -> int:
        return state.rules.fare(self.route(state, pair, goals).length)

    def depart(self, state: State, pair: PairId, goals: tuple[Spot, ...]) -> None:
        route = self.route(state, pair, goals)
        if not route.length:
            self.halt(state, pair)
            return
        fare = state.rules.fare(route.length)
        state.pay(pair.side, fare, "the route")
        state.pieces[pair] = state.pieces[pair]._replace(travel=Stone(route.spots[0], route))
        points = tuple(map(point, route.spots))
        state.report(Kind.DEPARTED, pair, fare, route=points, until=plain(route.arrives))

    def halt(self, state: State, pair: PairId, kind: Kind = Kind.STOPPED) -> bool:
        """Leave a Travel stone where it is now, and return whether it was moving."""
        piece = state.pieces[pair]
        if piece.travel.route is None:
            return False
        here = piece.travel.at(state.time)
        state.pieces[pair] = piece._replace(travel=Stone(here))
        state.report(kind, pair, route=(point(here),))
        return True

    def due(self, state: State, horizon: int) -> int:
        routes = (piece.travel.route for piece in state.pieces.values())
        return min([horizon, *(route.arrives for route in routes if route)])

    def step(self, state: State, elapsed: int) -> None:
        for pair, piece in list(state.pieces.items()):
            if route := piece.travel.route:
                state.last_motion = state.time
                if route.arrives <= state.time:
                    self.halt(state, pair, Kind.ARRIVED)
