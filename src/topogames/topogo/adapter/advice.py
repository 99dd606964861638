"""The coach's goals, hints and mistakes, as JSON. A plan becomes an offer that can be edited."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from topogames.core import deadline
from topogames.topogo.adapter.candidates import Field
from topogames.topogo.adapter.position import event_view
from topogames.topogo.adapter.schemas import MistakeJson, Offer, OfferChoice, Offers, RefusedVerb
from topogames.topogo.bots.node_map import node_map
from topogames.topogo.bots.stones import all_stones
from topogames.topogo.coach import goals
from topogames.topogo.coach.goals import Plan
from topogames.topogo.coach.hints import hint
from topogames.topogo.coach.outcomes import contested, losses, pieces_of, raiders
from topogames.topogo.coach.review import Mistake
from topogames.topogo.engine.board import Board, state_of
from topogames.topogo.engine.descriptions import Pair
from topogames.topogo.model import orders
from topogames.topogo.model.events import End, Kind, PairId
from topogames.topogo.units import Point

MOST_PLANS = 3
GOAL_SECONDS = 1.0
"""A busy board's forecasts are slow, so the search for one goal stops after this much work."""

_NOT_FOUND = {
    "link": "no route from your network was found that you can pay for and that collapses nothing",
    "defend": "no answer was found that you can pay for now",
    "cut": "nothing that you have now was found to take it",
}
_Goals = Iterator[tuple[str, Iterable[Plan]]]


def goals_for_site(board: Board, side: int, node: int) -> Offers:
    return _offers(board, side, _for_site(board, side, state_of(board).node(node)))


def goals_for_piece(board: Board, side: int, piece: PairId) -> Offers:
    return _offers(board, side, _for_pieces(board, side, {piece} & pieces_of(board).keys()))


def hint_offers(board: Board, side: int) -> Offers:
    plan = hint(board, side)
    return _offers(board, side, iter([("hint", [plan])] if plan else []))


def mistake_view(mistake: Mistake) -> MistakeJson:
    return {
        "side": mistake.side,
        "time": mistake.time,
        "order": mistake.order.to_json() if mistake.order else None,
        "better": [order.to_json() for order in mistake.better],
        "loss": mistake.loss,
        "event": event_view(mistake.event) if mistake.event else None,
    }


def _for_site(board: Board, side: int, node: int) -> _Goals:
    nodes, has_stores = node_map(board.ruleset), board.ruleset.features.stores
    store = next((store for store in board.stores(side) if store.node == node), None)
    is_linked = store.lag is not None if store else node in board.nodes_held(side)
    capitols = [board.realm(each).capitol for each in range(board.sides) if has_stores]
    is_coming = any(
        pair.planned_weight and nodes.node_at(pair.goal) == node for pair in board.pairs(side)
    )
    if not (is_linked or is_coming or node in capitols):
        if has_stores:
            yield "link", goals.link(board, side, node)
        elif not board.preview(side, orders.Send(node)).safe:
            yield "detour", goals.link(board, side, node)
    stones = all_stones(board.pairs(), board.pieces())
    here = {stone.piece.id for stone in stones if nodes.node_at(stone.pos) == node}
    yield from _for_pieces(board, side, here)


def _for_pieces(board: Board, side: int, pieces: set[PairId]) -> _Goals:
    future = board.forecast()
    at_risk = [*losses(future.events)]
    at_risk += [id for event in future.collapses for id in contested(board, event, side)]
    if own := next((id for id in at_risk if id in pieces and id.side == side), None):
        if own in raiders(board, side) and board.ruleset.features.heavy_stones:
            yield "close_raid", goals.close_raid(board, own)
        yield "defend", goals.defend(board, own)
    allies = board.realm(side).allies if board.ruleset.features.stores else ()
    if targets := {id for id in pieces if id.side not in (side, *allies)}:
        yield "cut", goals.cut(board, side, targets)
        if board.ruleset.features.fleets:
            yield "prepare_cut", goals.fleet_to_cut(board, side, targets)


def _offers(board: Board, side: int, found: _Goals) -> Offers:
    offers: list[Offer] = []
    refusals: list[RefusedVerb] = []
    for verb, plans in found:
        if verb == "prepare_cut" and any(offer["verb"] == "cut" for offer in offers):
            continue
        choices: list[OfferChoice] = []
        with suppress(deadline.TooSlowError), deadline.within(GOAL_SECONDS):
            choices.extend(_choice(board, side, plan) for plan in islice(plans, MOST_PLANS))
        if choices:
            offers.append({"verb": verb, "choices": choices})
        elif verb in _NOT_FOUND:
            refusals.append({"verb": verb, "reason": _NOT_FOUND[verb]})
    return {"offers": offers, "refusals": refusals}


def _choice(board: Board, side: int, plan: Plan) -> OfferChoice:
    """The last order is the one that the player can change."""
    *before, order = plan
    ready = board.copy()
    ready.order(side, *before)
    origin = _origin(ready, side, order)
    return {
        "order": order.to_json(),
        "before": [each.to_json() for each in before],
        "cost": goals.price(board, side, plan),
        "from": list(origin) if origin else None,
        "fields": [field._asdict() for field in _fields(board, order)],
    }


def _origin(board: Board, side: int, order: orders.Order) -> Point | None:
    """Where the order's route begins, if it has one."""
    if not isinstance(order, orders.Send | orders.Move | orders.Fly):
        return None
    trial = board.copy()
    events = trial.order(side, order)
    number = next(e.pair or 0 for e in events if e.kind in (Kind.ORDERED, Kind.DEPARTED))
    piece = pieces_of(trial, side)[PairId(side, number)]
    if not isinstance(piece, Pair):
        return piece.pos
    return piece.home if isinstance(order, orders.Move) and order.end is End.HOME else piece.travel


def _fields(board: Board, order: orders.Order) -> list[Field]:
    match order:
        case orders.Send() | orders.Weigh() if board.ruleset.features.heavy_stones:
            return [Field("weight", order.weight, 0), Field("home_weight", order.home_weight, 0)]
        case orders.Send():
            return [Field("weight", order.weight, 0, 1)]
        case orders.BuildFleet() | orders.Reinforce():
            return [Field("weight", order.weight, 1, whole=False)]
        case orders.Inform():
            return [Field("information", order.information, 1)]
    return []
