"""An addition to rule 4: a standing order builds, moves and weighs a Pair as it can pay."""

from topogames.core.errors import IllegalError, InputError
from topogames.topogo.mechanics import construction, movement, payments, tasks
from topogames.topogo.mechanics.base import Handling, Mechanic
from topogames.topogo.mechanics.creating.pairs import CreatingPairs
from topogames.topogo.mechanics.weight import add_weight, check_home_weight, weight_price
from topogames.topogo.model.events import End, Kind, PairId
from topogames.topogo.model.orders import Cancel, Send
from topogames.topogo.model.routes import effective_length
from topogames.topogo.model.state import State
from topogames.topogo.model.stores import StoreId
from topogames.topogo.model.tasks import Plan
from topogames.topogo.units import plain


class StandingOrders(Mechanic):
    """They are tried oldest first. One that has to wait does not hold up a cheaper one."""

    def __init__(self, creating: CreatingPairs) -> None:
        self._creating = creating

    def on_send(self, state: State, side: int, order: Send) -> Handling:
        check_home_weight(order)
        rules, goals = state.rules, state.goals(order)
        if order.pair is None:
            state.check_room_for_pairs(side, 1)
            pair = state.next_number(side)
        else:
            pair = state.own_pair(side, order.pair)
        movement.check_movable(state, pair)
        is_begun = pair in state.pairs or pair in state.builds or pair in state.constructions
        old = None if is_begun else state.plans.get(pair)
        plan = Plan(not is_begun, goals, order.weight, order.home_weight, old.node if old else None)
        if plan.build:
            plan = self._creating.choose_forge(state, side, plan, order)
        elif order.at is not None or order.rate is not None:
            raise InputError(f"Pair {pair.number} is begun already, so leave out at and rate")
        if pair in state.pairs:
            price = movement.route_price(state, pair, goals)
        else:
            origin = state.birthplace(pair) if plan.node is None else rules.nodes[plan.node]
            price = rules.move_price(effective_length(rules, (origin, *goals)))
        total = price + plan.build * rules.pair_cost + weight_price(state, pair, plan.weight)
        yield total
        if order.pair is None:
            state.new_number(side)
        tasks.drop_plan(state, pair)
        tasks.set_plan(state, pair, plan._replace(route_price=price))
        state.report(Kind.ORDERED, pair, route=goals, amount=plain(total))
        if pair in state.pairs and not self._try_next_step(state, pair):
            movement.halt(state, pair)

    def on_cancel(self, state: State, side: int, order: Cancel) -> Handling:
        pair = state.own_pair(side, order.pair)
        if pair not in state.plans:
            raise IllegalError(f"Pair {order.pair} has no standing order")
        yield 0
        tasks.drop_plan(state, pair)
        state.report(Kind.CANCELLED, pair)

    def follow_up(self, state: State, side: int) -> None:
        self._carry_on(state, [pair for pair in state.plans if pair.side == side])

    def due(self, state: State, horizon: int) -> int:
        for pair in state.plans:
            if payment := _next_payment(state, pair):
                horizon = payments.affordable_at(state, pair.side, *payment, horizon)
        return horizon

    def step(self, state: State, elapsed: int) -> None:
        self._carry_on(state, list(state.plans))

    def _carry_on(self, state: State, pairs: list[PairId]) -> None:
        for pair in pairs:
            while pair in state.plans and self._try_next_step(state, pair):
                pass

    def _try_next_step(self, state: State, pair: PairId) -> bool:
        plan, payment = state.plans[pair], _next_payment(state, pair)
        if payment is None or payment[1] > payments.funds(state, pair.side, payment[0]):
            return False
        if plan.build:
            self._creating.begin(state, [pair], plan)
            plan = plan._replace(build=False)
        elif plan.goals:
            movement.depart(state, pair, plan.goals, plan.route_price)
            plan = plan._replace(goals=())
        else:
            add_weight(state, pair, plan.weight, plan.home_weight)
            plan = plan._replace(weight=0)
        if plan.goals or plan.weight:
            tasks.set_plan(state, pair, plan)
        else:
            tasks.drop_plan(state, pair)
        return True


def _next_payment(state: State, pair: PairId) -> tuple[int | None, int] | None:
    """Return which Node pays for the next step and how much, or ``None`` until the last is over."""
    plan, piece = state.plans[pair], state.pairs.get(pair)
    if plan.build:
        if plan.node in construction.forge_sites(state, pair.side):
            return None
        site = None if plan.node is None else StoreId(pair.side, plan.node)
        return payments.building_store(state, site).node if site else None, state.rules.pair_cost
    if piece is None:
        return None
    if plan.goals:
        waits = movement.waits_for_mate(state, pair, End.TRAVEL)
        return None if waits else (None, plan.route_price)
    return None if piece.travel.route else (None, weight_price(state, pair, plan.weight))
