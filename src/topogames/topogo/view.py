"""A game as the browser draws it. The page knows no rules: it only interpolates."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from topogames.core.game import Json
from topogames.topogo.board import Board
from topogames.topogo.events import Cycle, Event, Kind, PairId
from topogames.topogo.orders import Order, Send
from topogames.topogo.reports import Pair, Preview
from topogames.topogo.ruleset import Ruleset
from topogames.topogo.units import plain, spot

SURVEYED_NODES = 200
"""Each costs a simulation of the rest of the game, so a huge map has only its nearest done."""


def game_view(public: Board, seen: Board, held: Iterable[Sequence[Order]]) -> Json:
    """``seen`` is the ``public`` board after one seat's ``held`` orders."""
    events, pairs = seen.events, seen.pairs()
    coming = seen.forecast().collapses if pairs and not seen.is_game_over() else []
    return {
        "time": seen.time,
        "step": seen.step,
        "moves": [
            {"time": time, "side": side, **order.to_json()} for time, side, order in public.history
        ],
        "held": [[order.to_json() for order in batch] for batch in held],
        "position": {
            "scores": seen.scores,
            "resources": seen.resources,
            "incomes": seen.incomes,
            "playing": seen.playing,
            "pairs": [_pair(pair) for pair in pairs],
        },
        "events": [_event(event) for event in events],
        "forecast": [_event(event) for event in coming],
        "tracks": _tracks(seen.ruleset, events),
        "accounts": _accounts(seen.ruleset, events),
    }


def summary(board: Board) -> Json:
    edges = [[p.side, list(p.home), list(p.travel)] for p in board.pairs() if p.weight]
    return {"time": board.time, "scores": board.scores, "edges": edges}


def preview_view(board: Board, side: int, order: Order) -> Json:
    """What an order would do. Each collapse says where the order's Pair is ``at`` by then."""
    preview = board.preview(side, order)
    collapses = [
        _event(collapse) | {"at": _place_in(collapse, board, side, order, preview.pair)}
        for collapse in preview.collapses
    ]
    return _quote(board, preview) | {"pair": preview.pair, "collapses": collapses}


def survey(board: Board, side: int, pair: int | None) -> list[Json | None]:
    """What a `Send` to each Node would do; ``None`` for those that the side holds."""
    ruleset, held = board.ruleset, board.nodes_held(side)
    start = spot(ruleset.sides[side].start)
    others = [node for node in range(len(ruleset.nodes)) if node not in held]
    others.sort(key=lambda node: ruleset.space.distance(start, spot(ruleset.nodes[node].pos)))
    board.forecast()
    quotes = {
        node: _quote(board, board.preview(side, Send(node, pair=pair)))
        for node in others[:SURVEYED_NODES]
    }
    return [quotes.get(node) for node in range(len(ruleset.nodes))]


def _quote(board: Board, preview: Preview) -> Json:
    scores = zip(preview.forecast.scores, board.forecast().scores, strict=True)
    return {
        "cost": preview.cost,
        "departs": preview.departs,
        "arrives": preview.arrives,
        "in_time": preview.arrives is not None and preview.arrives <= board.ruleset.time_limit,
        "safe": preview.safe,
        "gains": [round(after - before, 6) for after, before in scores],
    }


def _place_in(
    collapse: Event, board: Board, side: int, order: Order, number: int | None
) -> list[float] | None:
    for cycle in collapse.cycles:
        if (side, number) in cycle.pairs:
            first = 2 * cycle.pairs.index(PairId(side, number or 0))
            ends, home = cycle.stones[first : first + 2], board.ruleset.sides[side].start
            return list(ends[spot(ends[0]) == spot(home)])
    later = board.copy()
    later.order(side, order)
    later.advance(until=collapse.time)
    return next((list(pair.travel) for pair in later.pairs(side) if pair.number == number), None)


def _pair(pair: Pair) -> Json:
    return {
        "side": pair.side,
        "pair": pair.number,
        "status": pair.status.value,
        "home": list(pair.home),
        "travel": list(pair.travel),
        "weight": pair.weight,
        "route": [list(point) for point in pair.route],
        "until": pair.until,
        "standing": pair.standing,
        "planned_weight": pair.planned_weight,
    }


def _event(event: Event) -> Json:
    """Without the keys that its kind has no use for."""
    details = {
        "side": event.side,
        "pair": event.pair,
        "cost": event.cost or None,
        "route": [list(point) for point in event.route] or None,
        "until": event.until,
        "amount": event.amount,
        "nodes": list(event.nodes) if event.kind is Kind.INCOME else None,
        "cycles": [_cycle(cycle) for cycle in event.cycles] or None,
    }
    given = {key: value for key, value in details.items() if value is not None}
    return {"time": event.time, "kind": event.kind.value, **given}


def _cycle(cycle: Cycle) -> Json:
    return {
        "pairs": [list(pair) for pair in cycle.pairs],
        "stones": [list(stone) for stone in cycle.stones],
        "red": cycle.red,
        "black": cycle.black,
    }


def _tracks(ruleset: Ruleset, events: Iterable[Event]) -> list[Json]:
    """Each Pair's life. A leg is a list of keyframes, and holds until the next leg starts."""
    tracks: dict[tuple[int | None, int | None], Json] = {}
    for event in events:
        key = event.side, event.pair
        if event.kind is Kind.BUILT and event.side is not None:
            home = list(ruleset.sides[event.side].start)
            life = {"built": event.time, "weighted": None, "destroyed": None}
            names = {"side": event.side, "pair": event.pair}
            tracks[key] = names | life | {"home": home, "legs": [[[event.time, home]]]}
        elif event.kind in (Kind.DEPARTED, Kind.STOPPED):
            tracks[key]["legs"].append(_keyframes(ruleset, event))
        elif event.kind is Kind.WEIGHTED and tracks[key]["weighted"] is None:
            tracks[key]["weighted"] = event.time
        elif event.kind is Kind.COLLAPSE:
            for pair in event.destroyed:
                tracks[pair]["destroyed"] = event.time
    return list(tracks.values())


def _keyframes(ruleset: Ruleset, event: Event) -> list[list[object]]:
    lengths = (plain(ruleset.space.distance(*leg)) for leg in pairwise(map(spot, event.route)))
    return [
        [round(event.time + way / ruleset.constants.speed, 6), list(point)]
        for way, point in zip(accumulate(lengths, initial=0.0), event.route, strict=True)
    ]


def _accounts(ruleset: Ruleset, events: Iterable[Event]) -> list[list[Json]]:
    """Each side's keyframes. Between two, its score and its Resource grow by its income."""
    accounts: list[list[Json]] = [
        [{"time": 0.0, "score": 0.0, "resource": side.stock, "income": side.income, "nodes": []}]
        for side in ruleset.sides
    ]
    for event in events:
        if event.side is None or not (event.cost or event.kind is Kind.INCOME):
            continue
        frames = accounts[event.side]
        last = frames.pop() if frames[-1]["time"] == event.time else frames[-1]
        earned = last["income"] * (event.time - last["time"])
        frame = last | {
            "time": event.time,
            "score": round(last["score"] + earned, 6),
            "resource": round(last["resource"] + earned - event.cost, 6),
        }
        if event.kind is Kind.INCOME:
            frame |= {"income": event.amount, "nodes": list(event.nodes)}
        frames.append(frame)
    return accounts
