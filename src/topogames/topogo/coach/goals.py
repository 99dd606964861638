"""The orders that reach a goal: link a Node, defend a piece, or cut a rival's chain.

Each function plays its candidates out, as if nobody gave another order, and yields those that work.
"""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice, product

from topogames.core.errors import InputError
from topogames.topogo.bots.node_map import node_map
from topogames.topogo.bots.stones import AnyStone, all_stones, lighter_weight, weigh_up_to
from topogames.topogo.bots.tactics.linked.raids import NUDGE
from topogames.topogo.coach.outcomes import after, contested, lead, losses, pieces_of, raiders
from topogames.topogo.coach.routes import aims, detours
from topogames.topogo.engine.board import Board
from topogames.topogo.engine.descriptions import Pair, Piece, Status
from topogames.topogo.model import orders
from topogames.topogo.model.events import Event, Kind, Means, PairId, PieceKind
from topogames.topogo.rulesets.ruleset import Ruleset
from topogames.topogo.units import Point

Plan = tuple[orders.Order, ...]
"""Orders to give together."""

MOST_TRIES = 80
ORIGINS, DETOURS, AIMS = 5, 10, 24
NEW_FORGE = 1.25
"""A link counts as this much longer if a Forge must be built for it."""
MOST_INFORMATION = 4
RESPITE_SHARE = 0.04
"""A loss that comes this share of a game later is another threat, with an answer of its own."""


def price(board: Board, side: int, plan: Plan) -> float:
    """What all the orders cost. If any would be refused, this raises the `InputError`."""
    trial, total = board.copy(), 0.0
    for order in plan:
        total += trial.price(side, order)
        trial.order(side, order)
    return round(total, 6)


def link(board: Board, side: int, node: int) -> Iterator[Plan]:
    """Hold a Node by a Pair from the side's network, and lose nothing. The shortest come first."""

    def holds(trial: Board) -> bool:
        incomes = (e for e in trial.forecast().events if e.kind is Kind.INCOME and e.side == side)
        return any(node in e.nodes for e in incomes) and not _new_losses(board, trial, side)

    return _working(board, side, links_to_try(board, side, node), holds)


def links_to_try(board: Board, side: int, node: int) -> Iterator[Plan]:
    """The direct routes from the nearest places in the network, and then detours."""
    ruleset, nodes = board.ruleset, node_map(board.ruleset)
    goal, forges = nodes.places[node], _forges(board, side)
    origins: dict[int | None, Point] = {None: ruleset.sides[side].start}
    if ruleset.features.stores:
        origins = {each: nodes.places[each] for each in _network(board, side) if each != node}

    def length(origin: int | None) -> float:
        return nodes.distance(origins[origin], goal) * (1 if origin in forges else NEW_FORGE)

    def plan(origin: int | None, via: tuple[Point, ...]) -> Plan:
        home = usual_home_weight(ruleset)
        send = orders.Send(node, via, 1 + home, None, home, origin)
        return (send,) if origin is None or origin in forges else (orders.BuildForge(origin), send)

    nearest = sorted(origins, key=length)[:ORIGINS]
    yield from (plan(origin, nodes.path(origins[origin], goal).via) for origin in nearest)
    for origin in nearest[:2]:
        yield from (plan(origin, via) for via in detours(nodes, origins[origin], goal, DETOURS))


def usual_home_weight(ruleset: Ruleset) -> int:
    """A link that has to last needs Weight at both stones."""
    return int(ruleset.rulings.score == "linked" and ruleset.features.heavy_stones)


def defend(board: Board, piece: PairId) -> Iterator[Plan]:
    """Save a piece, and the side's others that would go with it. The cheapest come first."""
    side, coming = piece.side, losses(board.forecast().events)
    if (event := coming.get(piece)) is None:
        return _bracing(board, piece)
    units = pieces_of(board, side)
    forges = {each.id for each in board.pieces(side) if each.kind is PieceKind.FORGE}
    together = {
        id
        for id, loss in coming.items()
        if id.side == side and loss.time == event.time and loss.means is not Means.SURRENDER
    }
    wanted = (together - raiders(board, side) - forges | {piece}) & units.keys()
    if event.kind is Kind.COLLAPSE:
        plans = _against_collapse(board, side, event)
    elif event.means is Means.SIGNAL:
        plans = _against_signal([units[id] for id in sorted(wanted)])
    else:
        plans = _against_fleet(board, side, event, [units[id] for id in sorted(wanted)])

    def saves(trial: Board) -> bool:
        until = event.time + RESPITE_SHARE * board.ruleset.time_limit
        still_lost = wanted & losses(e for e in trial.forecast().events if e.time <= until).keys()
        return not still_lost and not _new_losses(board, trial, side)

    return _working(board, side, _cheapest_first(board, side, plans), saves)


def cut(board: Board, side: int, targets: Collection[PairId]) -> Iterator[Plan]:
    """Take or destroy one of a rival's pieces, and gain by it. The cheapest come first."""
    nodes, features = node_map(board.ruleset), board.ruleset.features
    stones = _stones(board, targets)
    places = list(dict.fromkeys(stone.goal for stone in stones))
    plans: list[Plan] = [(orders.Send(aim, weight=0),) for aim in aims(nodes, places, AIMS)]
    for fleet, place in product(_fleets(board, side), places):
        plans.append((orders.Fly(fleet.number, place, nodes.path(fleet.pos, place).via),))
    own = list(all_stones(board.pairs(side), board.pieces(side)))
    for target in stones if features.signals else ():
        need = math.floor(min(target.piece.information, target.piece.weight) ** 2) + 1
        for source in sorted(own, key=lambda stone: nodes.distance(stone.pos, target.pos))[:3]:
            number = source.piece.number
            informing = [orders.Inform(number, need)] * (source.piece.information < need)
            plans.append((*informing, orders.Narrowcast(number, *target.piece.id, source.end)))
    safe = set(targets) - losses(board.forecast().events).keys()

    def cuts(trial: Board) -> bool:
        is_taken = bool(safe & losses(trial.forecast().events).keys())
        return is_taken and lead(trial, side) > lead(board, side)

    return _working(board, side, _cheapest_first(board, side, plans), cuts)


def close_raid(board: Board, raider: PairId) -> Iterator[Plan]:
    """Make a raider and the side's other Pairs in its cycle the heavier ones, and move it on."""
    side, pair, nodes = raider.side, board.pair(*raider), node_map(board.ruleset)
    if (event := losses(board.forecast().events).get(raider)) is None or not pair.route:
        return iter(())
    way = (event.time - board.time + NUDGE) * board.ruleset.constants.speed
    share = min(way / (nodes.distance(pair.travel, pair.route[0]) or 1), 1)
    move = orders.Move(pair.number, nodes.between(pair.travel, pair.route[0], share))
    plans = ((*each, move) for each in _outweighing(board, *_members(board, side, event)))
    return _working(board, side, plans, lambda trial: lead(trial, side) > lead(board, side))


def fleet_to_cut(board: Board, side: int, targets: Collection[PairId]) -> Iterator[Plan]:
    """Build a Fleet that outweighs the targets and their escorts, as near to them as can be."""
    nodes, stones = node_map(board.ruleset), _stones(board, targets)
    places, owners = {stone.pos for stone in stones}, {target.side for target in targets}
    escorts = [f.weight for owner in owners for f in _fleets(board, owner) if f.goal in places]
    weight = math.floor(max([1, *escorts, *(stone.weight for stone in stones)])) + 1

    def gap(node: int) -> float:
        return min((nodes.distance(nodes.places[node], place) for place in places), default=0)

    plans = [(orders.BuildFleet(weight, node),) for node in sorted(_network(board, side), key=gap)]
    return (plan for plan in plans[:ORIGINS] if after(board, side, plan))


def _bracing(board: Board, piece: PairId) -> Iterator[Plan]:
    """Outweigh what a raider can cheaply take, and then a little more."""
    for event in board.forecast().collapses:
        if piece in (ids := contested(board, event, piece.side)):
            pairs = [board.pair(*id) for id in ids]
            for more in (2, 1, 3):
                weighings = (weigh_up_to(p, min(map(lighter_weight, pairs)) + more) for p in pairs)
                if after(board, piece.side, plan := tuple(w for w in weighings if w.weight)):
                    yield plan
            return


def _against_collapse(board: Board, side: int, event: Event) -> Iterator[Plan]:
    nodes, (own, theirs) = node_map(board.ruleset), _members(board, side, event)
    moving = [pair for pair in own if pair.route]
    for pair in moving:
        yield (orders.Stop(pair.number),)
        yield (orders.Cancel(pair.number),)
        weight, home = pair.planned_weight, pair.planned_home_weight
        for via in detours(nodes, pair.travel, pair.goal, DETOURS):
            yield (orders.Send(pair.goal, via, weight, pair.number, home),)
    for weighing in _outweighing(board, own, theirs):
        yield weighing
        yield (*weighing, *(orders.Move(pair.number, pair.goal) for pair in moving))
    places = [at for pair in theirs if pair.route for at in (pair.home, pair.travel, pair.goal)]
    yield from ((orders.Send(aim, weight=0),) for aim in aims(nodes, places, AIMS))


def _members(board: Board, side: int, collapse: Event) -> tuple[list[Pair], list[Pair]]:
    """The side's Pairs in a collapse's cycles, and the others."""
    ids = {id for cycle in collapse.cycles for id in cycle.pairs}
    members = [pair for pair in board.pairs() if pair.id in ids]
    return [p for p in members if p.side == side], [p for p in members if p.side != side]


def _outweighing(board: Board, own: list[Pair], theirs: list[Pair]) -> Iterator[Plan]:
    for weight in sorted(
        {*map(lighter_weight, theirs)} if board.ruleset.features.heavy_stones else ()
    ):
        weighings = (weigh_up_to(pair, weight + 1) for pair in own)
        yield tuple(order for order in weighings if order.weight)


def _against_signal(units: list[Pair | Piece]) -> Iterator[Plan]:
    for need in range(1, MOST_INFORMATION + 1):
        plan: list[orders.Order] = []
        for unit in units:
            plan += [orders.Inform(unit.number, need)] * (unit.information < need)
            if (lack := math.ceil(need - unit.weight)) > 0 and isinstance(unit, Pair):
                plan.append(orders.Weigh(unit.number, lack, lack if unit.route else 0))
            elif lack > 0:
                plan.append(orders.Reinforce(unit.number, need))
        yield tuple(plan)


def _against_fleet(
    board: Board, side: int, event: Event, units: list[Pair | Piece]
) -> Iterator[Plan]:
    if event.side is None or not event.route:
        return
    nodes, then = node_map(board.ruleset), board.copy()
    then.advance(until=max(event.time - board.step, board.time))
    meetings = product(_fleets(then, event.side), event.route)
    nearest = sorted(meetings, key=lambda each: nodes.distance(each[0].pos, each[1]))
    place = nodes.snap(nearest[0][1] if nearest else event.route[-1])
    for weight in sorted({math.floor(fleet.weight * 10 + 1) / 10 for fleet, _ in nearest[:2]}):
        enough = math.ceil(weight - 0.1)
        yield tuple(_weighing(board, unit, place, enough) for unit in units)
        if (node := nodes.node_at(place)) is not None:
            yield (orders.BuildFleet(weight, node),)
        escorts = (fleet for fleet in _fleets(board, side) if fleet.pos == place)
        yield from ((orders.Reinforce(fleet.number, weight),) for fleet in escorts)
    yield from ((orders.Fly(fleet.number, place),) for fleet in _fleets(board, side))
    for unit in units:
        yield (orders.Stop(unit.number) if isinstance(unit, Pair) else orders.Halt(unit.number),)
        if isinstance(unit, Piece) and unit.kind is PieceKind.CAPITOL:
            yield from ((orders.MoveCapitol(node),) for node in _network(board, side))
        elif isinstance(unit, Piece):
            yield from ((orders.Fly(unit.number, node),) for node in _network(board, side))


def _weighing(board: Board, unit: Pair | Piece, place: Point, weight: int) -> orders.Order:
    if isinstance(unit, Piece):
        return orders.Reinforce(unit.number, weight)
    distance = node_map(board.ruleset).distance
    nearest = min(all_stones([unit], []), key=lambda x: distance(x.pos, place), default=None)
    return weigh_up_to(unit, weight, [nearest.end] if nearest else [])


def _working(
    board: Board, side: int, plans: Iterable[Plan], works: Callable[[Board], bool]
) -> Iterator[Plan]:
    for plan in islice(plans, MOST_TRIES):
        if (trial := after(board, side, plan)) and works(trial):
            yield plan


def _cheapest_first(board: Board, side: int, plans: Iterable[Plan]) -> list[Plan]:
    prices = {}
    for plan in filter(None, plans):
        try:
            prices[plan] = price(board, side, plan)
        except InputError:
            continue
    return sorted(prices, key=prices.__getitem__)


def _new_losses(board: Board, trial: Board, side: int) -> set[PairId]:
    """What the side loses on the ``trial`` board alone, apart from its raiders."""
    lost = losses(trial.forecast().events).keys() - losses(board.forecast().events).keys()
    return {piece for piece in lost if piece.side == side} - raiders(trial, side)


def _stones(board: Board, pieces: Collection[PairId]) -> list[AnyStone]:
    return [x for x in all_stones(board.pairs(), board.pieces()) if x.piece.id in pieces]


def _network(board: Board, side: int) -> list[int]:
    capitol = board.realm(side).capitol
    return [s.node for s in board.stores(side) if s.lag is not None or s.node == capitol]


def _forges(board: Board, side: int) -> set[int | None]:
    return {piece.node for piece in board.pieces(side) if piece.kind is PieceKind.FORGE}


def _fleets(board: Board, side: int) -> list[Piece]:
    pieces = board.pieces(side)
    return [p for p in pieces if p.kind is PieceKind.FLEET and p.status is not Status.BUSY]
