"""The moments at which a player has something to decide, and so should be woken."""

import math
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from topogames.topogo.bots.node_map import node_map
from topogames.topogo.coach.outcomes import contested, lost_in, raiders
from topogames.topogo.engine.board import Board, events_of, orders_of
from topogames.topogo.engine.descriptions import Status
from topogames.topogo.model.events import Event, Kind, PieceKind

CAPTURE_NOTICE = 3
"""The last call comes this many steps before a capture, so that a Capitol can still move."""
NEWS_SHARE = 0.02
"""An event is news for this share of a game."""
PAUSE_SHARES = {False: 1 / 16, True: 1 / 50}
"""Resource wakes a side this share of a game after its last order, and then at twice the gap.

A game with stores has more to spend on.
"""


class Reason(StrEnum):
    THREAT = "threat"
    LAST_CALL = "last_call"
    """A loss is about to happen, in a game where late Weight could still prevent it."""
    LOSS = "loss"
    IDLE = "idle"
    RESOURCE = "resource"
    EVENT = "event"
    """Any event that `Event.concerns` the side."""


DEFAULT_REASONS = frozenset(Reason) - {Reason.LOSS, Reason.EVENT}


class Alert(NamedTuple):
    """It wakes its side once, when its ``key`` first appears with a ``time`` that has come."""

    side: int
    reason: Reason
    key: str
    time: float


def alerts(board: Board, side: int, forecast: Iterable[Event]) -> list[Alert]:
    """A side's alerts of the present and the future, given the events to come."""
    if board.is_game_over() or side not in board.playing:
        return []
    found = (*_threats(board, side, forecast), *_news(board, side), *_idle(board, side))
    return [
        Alert(side, reason, f"{side} {reason} {about}", time)
        for reason, about, time in (*found, *_resource(board, side))
    ]


_Found = Iterator[tuple[Reason, object, float]]


def _threats(board: Board, side: int, forecast: Iterable[Event]) -> _Found:
    expendable = raiders(board, side)
    for event in forecast:
        own = [piece for piece in lost_in(event) if piece.side == side]
        if own or contested(board, event, side):
            about = " ".join(f"{owner}:{number}" for owner, number in lost_in(event))
            if not expendable.issuperset(own):
                yield Reason.THREAT, about, board.time
            if board.ruleset.features.heavy_stones and event.kind is not Kind.LOST:
                time = event.time - board.step * (1 if event.cycles else CAPTURE_NOTICE)
                yield Reason.LAST_CALL, about, max(round(time, 6), board.time)


def _news(board: Board, side: int) -> _Found:
    events, since = events_of(board), board.time - NEWS_SHARE * board.ruleset.time_limit
    recent = [*takewhile(lambda event: event.time >= since, reversed(events))]
    if concerns := next((e for e in recent if e.concerns(side)), None):
        yield Reason.EVENT, concerns.time, board.time
    weighings = (e for e in reversed(events) if e.kind is Kind.WEIGHTED and e.side == side)
    weighted = {each.pair for each in weighings} if any(e.cycles for e in recent) else set()
    for event in recent:
        own = {piece.number for piece in lost_in(event) if piece.side == side}
        if own and (not event.cycles or own & weighted):
            yield Reason.LOSS, event.time, board.time


def _idle(board: Board, side: int) -> _Found:
    """In a network, a new link is a place to go on from.

    Pairs that wait where they were built count only while nothing else is under way.
    """
    pairs, is_linked_game = board.pairs(side), board.ruleset.rulings.score == "linked"
    is_busy, places = any(pair.route for pair in pairs), {}
    for pair in reversed(pairs):
        is_idle = pair.status is Status.IDLE and not (is_busy and pair.home == pair.travel)
        if not pair.standing and (is_idle or (is_linked_game and pair.status is Status.WEIGHTED)):
            places[pair.travel] = pair.number
    for piece in board.pieces(side):
        if piece.kind is PieceKind.FLEET and piece.status is Status.IDLE:
            places[piece.pos] = piece.number
    yield from ((Reason.IDLE, (number, *place), board.time) for place, number in places.items())


def _resource(board: Board, side: int) -> _Found:
    ruleset, now = board.ruleset, board.time
    pause = PAUSE_SHARES[ruleset.features.stores] * ruleset.time_limit
    last = next((given.time for given in reversed(orders_of(board)) if given.side == side), 0.0)
    lack, income = _usual_price(board) - board.resources[side], board.incomes[side]
    if lack > 0 and not income:
        return
    affordable = now + (lack / income if lack > 0 else 0)
    doublings = math.floor(math.log2(max((affordable - last) / pause, 1)))
    for count in (doublings, doublings + 1):
        time = math.ceil(max(last + pause * 2**count, affordable) / board.step - 1e-9) * board.step
        yield Reason.RESOURCE, (last, count), round(time, 6)


def _usual_price(board: Board) -> float:
    """Of a Pair that is sent to hold a Node."""
    ruleset, gap = board.ruleset, node_map(board.ruleset).usual_gap
    costs = ruleset.constants
    if ruleset.rulings.score == "linked":
        return costs.pair_cost + gap * costs.move_cost + 4 * costs.weight_cost
    return costs.pair_cost + 2 * gap * costs.move_cost + costs.weight_cost
