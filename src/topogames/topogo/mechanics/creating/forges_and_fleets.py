"""Rule 7a, rule 7b and rule 18: the orders that build Pairs, Forges and Fleets, or add to them."""

from topogames.core.errors import IllegalError, InputError
from topogames.topogo.mechanics import construction, movement, payments, tasks
from topogames.topogo.mechanics.base import Handling
from topogames.topogo.mechanics.capitols import weigh_capitol
from topogames.topogo.mechanics.creating.pairs import CreatingPairs
from topogames.topogo.mechanics.resource.holding_nodes import held_nodes_at
from topogames.topogo.model.events import PairId, PieceKind
from topogames.topogo.model.orders import Build, BuildFleet, BuildForge, Halt, Reinforce, Send
from topogames.topogo.model.pieces import PieceState, price_of_weight, weight_of
from topogames.topogo.model.routes import Stone
from topogames.topogo.model.state import State
from topogames.topogo.model.stores import StoreId
from topogames.topogo.model.tasks import Construction, Plan
from topogames.topogo.units import MILLION, Spot, as_text, exact


class CreatingPieces(CreatingPairs):
    """Pairs are built at Forges, and everything is paid for as it is built."""

    def choose_forge(self, state: State, side: int, plan: Plan, order: Build | Send) -> Plan:
        """The order's choice comes first, and then the plan's.

        The default is the Forge at the Capitol, or else the nearest to where the Pair goes. If
        the Capitol pays for building, it is the nearest linked one, and a `Send` may name a Forge
        that is still being built.
        """
        rules, forges = state.rules, construction.forge_nodes(state, side)
        capitol, goal = state.accounts[side].capitol, (*plan.goals, rules.starts[side])[0]

        def rank(node: int) -> tuple[int, Spot]:
            return rules.space.distance(rules.nodes[node], goal), rules.nodes[node]

        if (at := plan.node if order.at is None else order.at) is not None:
            node = payments.own_store(state, side, at).node
            if isinstance(order, Send) and rules.rulings.building_paid == "by_capitol":
                forges |= construction.forge_sites(state, side)
            if node not in forges:
                raise IllegalError(f"the side has no Forge at {rules.node_names[node]}")
        elif forges and rules.rulings.building_paid == "by_capitol":
            linked = [node for node in forges if node == capitol or (side, node) in state.lags]
            node = min(linked or forges, key=lambda node: (not rank(node)[0], rank(node)))
        elif forges:
            node = capitol if capitol in forges else min(forges, key=rank)
        else:
            raise IllegalError("the side has no Forge at a Node that it holds")
        return plan._replace(node=node, rate=_rate(state, order.rate))

    def check_funds(self, state: State, side: int, count: int, plan: Plan) -> None:
        _check_least_payments(state, _pair_job(state, side, plan), count)

    def begin(self, state: State, pairs: list[PairId], plan: Plan) -> None:
        for pair in pairs:
            construction.start(state, pair, _pair_job(state, pair.side, plan))

    def on_build_forge(self, state: State, side: int, order: BuildForge) -> Handling:
        rules, store = state.rules, payments.own_store(state, side, order.at)
        name, value = rules.node_names[store.node], rules.node_values[store.node]
        if value < rules.forge_value:
            raise IllegalError(
                f"a Forge needs a Node of value {as_text(rules.forge_value)} or more, and {name}"
                f" has {as_text(value)}"
            )
        kind, begun = PieceKind.FORGE, construction.forge_sites(state, side)
        if store.node in construction.forge_nodes(state, side) or store.node in begun:
            raise IllegalError(f"the side has a Forge at {name} already")
        payer, rate = payments.building_store(state, store), _rate(state, order.rate)
        job = Construction(kind, store.node, payer, rate, rules.forge_cost * MILLION, True)
        state.check_room_for_piece(side)
        _check_least_payments(state, job, 1)
        yield rules.forge_cost
        construction.start(state, state.new_number(side), job)

    def on_build_fleet(self, state: State, side: int, order: BuildFleet) -> Handling:
        rules = state.rules
        if not rules.features.fleets:
            raise IllegalError("this ruleset has no Fleets")
        if exact(order.weight) < rules.least_fleet:
            least = as_text(rules.least_fleet)
            raise InputError(f"a Fleet acts from Weight {least}, so build it to {least} or more")
        if order.at is not None and rules.rulings.fleet_sites == "any":
            node = state.node(order.at)
        else:
            node = payments.own_store(state, side, order.at).node
        state.check_room_for_piece(side)
        number, stone = state.next_number(side), Stone(rules.nodes[node])
        fleet = PieceState(number, PieceKind.FLEET, stone, information=None)
        job = _weight_job(state, number, fleet, node, order)
        yield job.price // MILLION
        state.put(state.new_number(side), fleet)
        construction.start(state, number, job)

    def on_reinforce(self, state: State, side: int, order: Reinforce) -> Handling:
        kinds = PieceKind.FLEET, PieceKind.FORGE, PieceKind.CAPITOL
        number = state.own_piece(side, order.piece, *kinds)
        piece = state.pieces[number]
        if piece.kind is PieceKind.CAPITOL:
            yield from weigh_capitol(state, number, order)
            return
        tasks.check_idle(state, number)
        job = _weight_job(state, number, piece, _site_of(state, number, piece), order)
        yield job.price // MILLION
        movement.halt(state, number)
        construction.stop_adding_weight(state, number)
        construction.start(state, number, job)

    def on_halt(self, state: State, side: int, order: Halt) -> Handling:
        number = PairId(side, order.piece)
        if number in state.constructions:
            yield 0
            construction.finish(state, number)
            return
        state.own_piece(side, order.piece, PieceKind.FLEET, PieceKind.SHIPMENT)
        if number not in state.moving:
            raise IllegalError(f"{state.name(number)} is neither moving nor being built")
        yield 0
        movement.halt(state, number)

    def due(self, state: State, horizon: int) -> int:
        return construction.next_change(state, horizon)

    def step(self, state: State, elapsed: int) -> None:
        construction.pay_instalments(state, elapsed)


def _site_of(state: State, number: PairId, piece: PieceState) -> int:
    """Return the Node at which a piece can be added to."""
    if state.rules.rulings.fleet_sites == "any" and piece.kind is PieceKind.FLEET:
        nodes = state.rules.nodes_adjacent_to(piece.stone.at(state.time))
        if nodes and nodes.isdisjoint(state.accounts[number.side].nodes):
            return min(nodes)
    held = held_nodes_at(state, number)
    return piece.node if piece.node in held else min(held)


def _rate(state: State, rate: float | None) -> int:
    rules = state.rules
    if rate is not None and not rules.min_rate <= exact(rate) <= rules.max_rate:
        limits = f"from {as_text(rules.min_rate)} to {as_text(rules.max_rate)}"
        raise IllegalError(f"the rate must be {limits}, not {as_text(exact(rate))}")
    return rules.max_rate if rate is None else exact(rate)


def _pair_job(state: State, side: int, plan: Plan) -> Construction:
    assert plan.node is not None
    payer = payments.building_store(state, StoreId(side, plan.node))
    return Construction(None, plan.node, payer, plan.rate, state.rules.pair_cost * MILLION, True)


def _check_least_payments(state: State, job: Construction, count: int) -> None:
    """Refuse Pairs or a Forge whose store can't meet the least payments for one unit of Time."""
    store, least = state.stores[job.store], state.rules.min_rate * MILLION
    here = (each for each in state.constructions.values() if each.store == job.store)
    needed = sum(min(least, each.owed) for each in (*here, *[job] * count) if each.all_or_nothing)
    if store.amount + store.rate * MILLION < needed:
        name, have = state.rules.node_names[job.store.node], as_text(store.amount // MILLION)
        raise IllegalError(
            f"the store at {name} has {have}, and can't pay {as_text(state.rules.min_rate)} a unit"
            " of Time for each thing built there"
        )


def _weight_job(
    state: State, number: PairId, piece: PieceState, node: int, order: BuildFleet | Reinforce
) -> Construction:
    """Plan to add Weight to a Fleet or a Forge. By default a Node works on one at a time."""
    rules = state.rules
    for other, job in state.constructions.items() if rules.rulings.fleet_sites == "held" else ():
        is_here = other.side == number.side and job.node == node
        if is_here and not job.all_or_nothing and other != number:
            name = rules.node_names[node]
            raise IllegalError(f"{name} is busy building {state.name(other)}")
    price = price_of_weight(rules, piece.kind, exact(order.weight)) - piece.invested
    if price <= 0:
        weight = as_text(weight_of(rules, piece))
        raise IllegalError(f"{state.name(number)} weighs {weight} already")
    if (site := StoreId(number.side, node)) in state.stores:
        payer = payments.building_store(state, site)
    else:
        payer = payments.own_store(state, number.side, None)
    return Construction(piece.kind, node, payer, _rate(state, order.rate), price, False)
