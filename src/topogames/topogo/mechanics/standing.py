"""Standing orders: build, travel and take Weight, each step as soon as it can be paid."""

from collections.abc import Mapping

from topogames.core.errors import IllegalError
from topogames.topogo.events import Kind, PairId
from topogames.topogo.mechanics.base import Handler, Mechanic
from topogames.topogo.mechanics.building import Building
from topogames.topogo.mechanics.movement import Movement
from topogames.topogo.mechanics.weight import Weight
from topogames.topogo.orders import Cancel, Order, Send
from topogames.topogo.pieces import Plan
from topogames.topogo.state import State
from topogames.topogo.units import MILLION, divide_up, plain, point


class StandingOrders(Mechanic):
    """They are tried oldest first. One that has to wait does not hold up a cheaper one."""

    def __init__(self, building: Building, movement: Movement, weight: Weight) -> None:
        self._building = building
        self._movement = movement
        self._weight = weight

    def handlers(self) -> Mapping[type[Order], Handler]:
        return {Send: self._send, Cancel: self._cancel}

    def _send(self, state: State, side: int, order: Send) -> None:
        goals = tuple(map(state.locate, (*order.via, order.to)))
        pair = state.new_pairs(side, 1)[0] if order.pair is None else state.own(side, order.pair)
        self._movement.check_free(state, pair)
        plan = Plan(pair not in state.pieces and pair not in state.builds, goals, order.weight)
        fare = self._movement.price(state, pair, goals)
        total = (
            plan.build * self._building.price(state) + fare + self._weight.price(state, plan.weight)
        )
        state.plans.pop(pair, None)
        state.plans[pair] = plan
        state.report(Kind.ORDERED, pair, route=tuple(map(point, goals)), amount=plain(total))
        if pair in state.pieces and fare > state.accounts[side].resource:
            self._movement.halt(state, pair)

    def _cancel(self, state: State, side: int, order: Cancel) -> None:
        pair = state.own(side, order.pair)
        if state.plans.pop(pair, None) is None:
            raise IllegalError(f"Pair {order.pair} has no standing order")
        state.report(Kind.CANCELLED, pair)

    def _next_price(self, state: State, pair: PairId) -> int | None:
        """What the plan's next step costs; ``None`` until the step before it is over."""
        plan, piece = state.plans[pair], state.pieces.get(pair)
        if plan.build:
            return self._building.price(state)
        if piece is None:
            return None
        if plan.goals:
            return self._movement.price(state, pair, plan.goals)
        return None if piece.travel.route else self._weight.price(state, plan.weight)

    def _take_next_step(self, state: State, pair: PairId) -> None:
        plan = state.plans[pair]
        if plan.build:
            self._building.begin(state, [pair])
            plan = plan._replace(build=False)
        elif plan.goals:
            self._movement.depart(state, pair, plan.goals)
            plan = plan._replace(goals=())
        else:
            self._weight.add(state, pair, plan.weight)
            plan = plan._replace(weight=0)
        if plan.goals or plan.weight:
            state.plans[pair] = plan
        else:
            del state.plans[pair]

    def due(self, state: State, horizon: int) -> int:
        for pair in state.plans:
            account, price = state.accounts[pair.side], self._next_price(state, pair)
            if price is not None and account.rate:
                lacking = (price + account.spent - account.stock) * MILLION - account.earned
                wait = state.rules.next_step(divide_up(lacking, account.rate))
                horizon = min(horizon, state.time + wait)
        return horizon

    def step(self, state: State, elapsed: int) -> None:
        self.follow_up(state)

    def follow_up(self, state: State) -> None:
        for pair in list(state.plans):
            while pair in state.plans:
                price = self._next_price(state, pair)
                if price is None or price > state.accounts[pair.side].resource:
                    break
                self._take_next_step(state, pair)
