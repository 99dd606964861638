"""What an order would do, if nobody gave another."""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from topogames.core import deadline
from topogames.core.errors import IllegalError
from topogames.topogo.adapter.position import event_view, is_loss
from topogames.topogo.adapter.schemas import (
    Consequences,
    OrderPreview,
    PreviewedCollapse,
    PreviewedEnding,
    Quote,
)
from topogames.topogo.coach.goals import Plan, links_to_try, price, usual_home_weight
from topogames.topogo.engine.board import Board
from topogames.topogo.engine.previews import Forecast, Preview
from topogames.topogo.model.events import End, Ending, Event, Kind, PairId
from topogames.topogo.model.orders import Move, Order, Send
from topogames.topogo.units import spot

MAX_PREVIEWED_NODES = 200
"""Each costs a simulation of the rest of the game, so on a huge map only the nearest are tried."""
LINKS_TRIED = 2
"""In a network, a Node is quoted from this many places, with a new Forge if one is needed."""
NODE_SECONDS, LEVEL_1_NODE_SECONDS = 2.0, 10.0
"""A busy board's simulations are slow, so `node_previews` stops after this much work."""

_EFFECTS = Kind.FAILED, Kind.RESISTED, Kind.SHIELDED, Kind.ALLIED, Kind.REVERTED
_TASKS = Kind.SHIPPED, Kind.SPLITTING, Kind.COMBINING, Kind.CROSSING


def preview_view(
    start: Board, side: int, order: Order, before: Sequence[Order] = ()
) -> OrderPreview:
    """What an order would do. Each collapse says where the order's Pair is ``at`` by then.

    The cost and the gains include those of any orders ``before`` it.
    """
    board, preview = _preview(start, side, (*before, order))
    collapses: list[PreviewedCollapse] = [
        {**event_view(collapse), "at": _position_at(collapse, board, side, order, preview.pair)}
        for collapse in preview.collapses
    ]
    has_stores = board.ruleset.features.stores
    consequences = _consequences(board, side, order, preview) if has_stores else Consequences()
    return {
        **_quote(start, preview),
        "pair": preview.pair,
        "collapses": collapses,
        "ends": _ending(preview.forecast, board.forecast()),
        **consequences,
    }


def node_previews(board: Board, side: int, pair: int | None) -> list[Quote | None]:
    """What a `Send` to each Node would do; ``None`` for those that the side holds or can't try."""
    ruleset, held = board.ruleset, board.nodes_held(side)
    if pair is not None:
        board.pair(side, pair)
    start = spot(ruleset.sides[side].start)
    others = [node for node in range(len(ruleset.nodes)) if node not in held]
    others.sort(key=lambda node: ruleset.space.distance(start, spot(ruleset.nodes[node].pos)))
    board.forecast()
    quotes, home = dict[int, Quote](), usual_home_weight(ruleset)
    # From level 2 a side may have no Forge, and a Node may lie where shortest paths tie.
    refusals = (IllegalError,) if ruleset.features.stores else ()
    seconds = NODE_SECONDS if ruleset.features.stores else LEVEL_1_NODE_SECONDS

    def quote(nodes: list[int]) -> None:
        for node in nodes:
            plans: Iterable[Plan] = [(Send(node, (), 1 + home, pair, home),)]
            if pair is None and ruleset.rulings.score == "linked":
                plans = islice(links_to_try(board, side, node), LINKS_TRIED)
            for plan in plans:
                with suppress(*refusals):
                    found = _quote(board, _preview(board, side, plan)[1])
                    if found["safe"] or node not in quotes:
                        quotes[node] = found
                    if found["safe"]:
                        break

    quote(others[:1])
    with suppress(deadline.TooSlowError), deadline.within(seconds):
        quote(others[1:MAX_PREVIEWED_NODES])
    return [quotes.get(node) for node in range(len(ruleset.nodes))]


def _preview(start: Board, side: int, plan: Plan) -> tuple[Board, Preview]:
    """The board before a plan's last order, and that order's preview, with the cost of them all."""
    *before, order = plan
    if not before:
        return start, start.preview(side, order)
    board = start.copy()
    board.order(side, *before)
    preview = board.preview(side, order)
    return board, replace(preview, cost=round(preview.cost + price(start, side, (*before,)), 6))


def _quote(board: Board, preview: Preview) -> Quote:
    scores = zip(preview.forecast.scores, board.forecast().scores, strict=True)
    return {
        "cost": preview.cost,
        "departs": preview.departs,
        "arrives": preview.arrives,
        "in_time": preview.arrives is not None and preview.arrives <= board.ruleset.time_limit,
        "safe": preview.safe,
        "gains": [round(after - before, 6) for after, before in scores],
    }


def _ending(future: Forecast, otherwise: Forecast) -> PreviewedEnding | None:
    """The end that an order brings about. Scores stop there, so its gains say little."""
    outcome = future.outcome
    is_changed = (future.time, outcome) != (otherwise.time, otherwise.outcome)
    if not outcome or future.time is None or outcome.ending is Ending.TIME_LIMIT or not is_changed:
        return None
    return {"time": future.time, "winners": list(outcome.winners), "ending": outcome.ending.value}


def _consequences(board: Board, side: int, order: Order, preview: Preview) -> Consequences:
    given, future = board.copy().order(side, order), preview.forecast.events
    with_order, without = _effects((*given, *future)), _effects(board.forecast().events)
    effects = (e for key, e in with_order.items() if key not in without and not e.cycles)
    averted = (e for key, e in without.items() if key not in with_order and is_loss(e))
    signal = next((e for e in given if e.kind in (Kind.BROADCAST, Kind.NARROWCAST)), None)
    radius = board.ruleset.constants.signal_range
    return {
        "done": _done(board, given, preview),
        "effects": [event_view(event) for event in effects],
        "averts": [event_view(event) for event in averted],
        "reach": {"origin": list(signal.route[0]), "radius": radius} if signal and radius else None,
    }


def _effects(events: Iterable[Event]) -> dict[Hashable, Event]:
    """The events by what happens to whom, and not when. A captured piece has its old number."""
    effects: dict[Hashable, Event] = {}
    for event in events:
        if is_loss(event) or event.kind in _EFFECTS:
            key = event.kind, event.side, event.other or event.pair, event.party, *event.destroyed
            effects.setdefault(key, event)
    return effects


def _done(board: Board, given: list[Event], preview: Preview) -> float | None:
    """When the order has been carried out; ``None`` if it never is."""
    first = next((e for e in given if e.kind not in (Kind.STOPPED, Kind.PAUSED)), None)
    if first is None or first.pair != preview.pair:
        return board.time
    if first.kind is Kind.BUILDING:
        own = (e for e in preview.forecast.events if (e.side, e.pair) == (first.side, first.pair))
        return next((event.time for event in own if event.kind is Kind.BUILT), None)
    if first.kind in _TASKS and first.until is not None:
        return first.until
    travels = first.kind in (Kind.ORDERED, Kind.DEPARTED, Kind.SHIPPED)
    return preview.arrives if travels else board.time


def _position_at(
    collapse: Event, board: Board, side: int, order: Order, number: int | None
) -> list[float] | None:
    """Where the stone that the order moves is at the collapse, or from level 2 a step before."""
    homes_stay = not board.ruleset.features.heavy_stones
    for cycle in collapse.cycles if homes_stay else ():
        if (side, number) in cycle.pairs:
            first = 2 * cycle.pairs.index(PairId(side, number or 0))
            ends, home = cycle.stones[first : first + 2], board.ruleset.sides[side].start
            return list(ends[spot(ends[0]) == spot(home)])
    later = board.copy()
    later.order(side, order)
    later.advance(until=max(collapse.time - (0 if homes_stay else board.step), board.time))
    is_home = isinstance(order, Move) and order.end == End.HOME
    places = (p.home if is_home else p.travel for p in later.pairs(side) if p.number == number)
    return next(map(list, places), None)
