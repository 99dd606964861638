"""Level 4: Signals at what can't resist them, and the Information and Weight to resist."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from topogames.topogo.affairs import SignalKind
from topogames.topogo.bots.higher.situation import Situation, is_built, posts_of
from topogames.topogo.events import End, PieceKind
from topogames.topogo.higher_orders import Broadcast, Inform, Narrowcast, Reinforce
from topogames.topogo.orders import Order, Weigh
from topogames.topogo.overview import Piece, Signal
from topogames.topogo.reports import Pair, Status
from topogames.topogo.units import Point

LEVEL = 4
PAYBACK = 3
"""A Signal must take this many times its price."""
MOST_SIGNALS = 2
"""In one decision."""
CAPTURING = SignalKind.BROADCAST, SignalKind.NARROWCAST


class Mark(NamedTuple):
    """A stone, as a Signal's source or its prey."""

    piece: Pair | Piece
    end: End
    pos: Point
    goal: Point

    @property
    def resistance(self) -> float:
        return min(self.piece.information, self.piece.weight)


def signal(s: Situation) -> None:
    if s.ruleset.level < LEVEL or not s.on_beat:
        return
    own = [*_marks([*s.pairs, *s.pieces])]
    prey = [*_prey(s)]
    if not own or not prey:
        return
    table = s.atlas.table([mark.pos for mark in own + prey] + [mark.goal for mark in prey])
    gaps, later = table[: len(own), len(own) : -len(prey)], table[: len(own), -len(prey) :]
    # A stone that is flying away must be caught before it is out of range.
    reached = (gaps <= _range(s)) & ((later <= _range(s)) | (later < gaps))
    relays: dict[Point, list[int]] = {}
    for row, mark in enumerate(own):
        if isinstance(pair := mark.piece, Pair) and pair.home != pair.travel:
            entry = pair.travel if mark.end is End.HOME else pair.home
            relays.setdefault(s.atlas.site(entry), []).append(row)
    options = []
    for row, source in enumerate(own):
        if _can_signal(s, source.piece):
            rows = [row, *relays.get(s.atlas.site(source.pos), ())]
            marks = {prey[n].piece.id: prey[n] for n in reached[rows].any(axis=0).nonzero()[0]}
            options += _casts(s, source, list(marks.values()))
    used: set[tuple[int, int]] = set()
    sent = 0
    for _, price, orders, pieces in sorted(options, key=lambda option: -option[0]):
        if sent < MOST_SIGNALS and not used & pieces and s.buy(price, *orders):
            used, sent = used | pieces, sent + 1


def inoculate(s: Situation) -> None:
    """Against the Signals on their way, and for a wary bot those that it could not see coming."""
    if s.ruleset.level < LEVEL:
        return
    signals = [w for w in s.board.signals if w.kind in CAPTURING and _is_hostile(s, w)]
    sources = [m for m in _marks([*s.other_pairs, *s.other_pieces]) if s.is_enemy(m.piece)]
    relays = [m for m in sources if isinstance(p := m.piece, Pair) and p.home != p.travel]
    near = [mark for mark in sources if mark.piece.information] if s.style.wary else []
    seat = s.capitol.pos if s.capitol else None
    for piece in sorted([*s.pieces, *filter(is_built, s.pairs)], key=lambda p: -_worth(s, p)):
        places = [m.pos for m in _marks([piece]) if m.pos != seat or piece.number == 1]
        # Any Signal at all takes a Pair that has no Information, and 1 is cheap.
        powers = [float(isinstance(piece, Pair) and piece.weight > 0)]
        powers += [_power(w) for w in signals if _will_strike(s, w, piece, places, relays)]
        if piece.number == 1 and seat:
            powers += [math.sqrt(mark.piece.information) for mark in near]
        elif not piece.route:
            close = (m for m in near if any(s.duration(m.goal, at) <= s.soon for at in places))
            powers += [
                math.sqrt(m.piece.information) for m in close if s.delay_of(m.piece) <= s.soon
            ]
        _harden(s, piece, math.ceil(max(powers) - 1e-9))


def _marks(pieces: list[Pair | Piece]) -> Iterator[Mark]:
    for piece in pieces:
        if isinstance(piece, Piece):
            yield Mark(piece, End.TRAVEL, piece.pos, piece.goal)
        elif is_built(piece):
            posts = posts_of(piece)[piece.home == piece.travel :]
            yield from (Mark(piece, post.end, post.pos, post.goal) for post in posts)


def _prey(s: Situation) -> Iterator[Mark]:
    """The enemy stones that no Signal of the side's is out to take, nor their Capitol shields."""
    own = [w for w in s.board.signals if w.sides == (s.side,) and w.kind in CAPTURING]
    aimed = {wave.target for wave in own}
    recent = (w for w in own if min(w.fronts.values()) + 3 * s.soon > s.board.time)
    swept = max((_power(wave) for wave in recent if wave.target is None), default=0)
    seats = {(p.side, p.pos) for p in s.other_pieces if _is_seat(p)}
    for mark in _marks([*s.other_pairs, *s.other_pieces]):
        piece = mark.piece
        is_shielded = (piece.side, mark.pos) in seats and not _is_seat(piece)
        is_open = piece.id not in aimed and mark.resistance >= swept and not is_shielded
        if is_open and s.is_enemy(piece) and _worth(s, piece):
            yield mark


def _casts(
    s: Situation, source: Mark, prey: list[Mark]
) -> Iterator[tuple[float, float, list[Order], set[tuple[int, int]]]]:
    """Each Signal that pays: its gain, its price, its orders and the pieces that it involves."""
    piece, had = source.piece, source.piece.information
    casts: list[tuple[int, list[Mark], Order]] = [
        (math.floor(m.resistance**2) + 1, [m], Narrowcast(piece.number, *m.piece.id, source.end))
        for m in prey
    ]
    for need in sorted({math.floor(mark.resistance**3) + 1 for mark in prey}):
        if len(taken := [mark for mark in prey if mark.resistance**3 < need]) > 1:
            casts.append((need, taken, Broadcast(piece.number, source.end)))
    for need, taken, order in casts:
        price = s.constants.signal_cost + _information_price(s, had, need)
        gain = sum(_worth(s, mark.piece) for mark in taken)
        if gain > PAYBACK * price:
            informing = [Inform(piece.number, need)] if need > had else []
            pieces = {piece.id, *(mark.piece.id for mark in taken)}
            yield gain - PAYBACK * price, price, [*informing, order], {*pieces}


def _can_signal(s: Situation, piece: Pair | Piece) -> bool:
    is_inert = isinstance(piece, Piece) and piece.kind is PieceKind.CAPITOL and not _is_seat(piece)
    return piece.status is not Status.BUILDING and piece.signals_at <= s.board.time and not is_inert


def _will_strike(
    s: Situation, wave: Signal, piece: Pair | Piece, places: list[Point], relays: list[Mark]
) -> bool:
    if wave.target is not None:
        return wave.target == piece.id
    origins = [*wave.fronts, *(mark.pos for mark in relays if mark.piece.side == wave.sides[0])]
    return any(s.atlas.distance(origin, at) <= _range(s) for origin in origins for at in places)


def _harden(s: Situation, piece: Pair | Piece, need: int) -> None:
    """Raise both its Information and its Weight to ``need``, if it is worth that."""
    orders: list[Order] = [Inform(piece.number, need)] if piece.information < need else []
    price = _information_price(s, piece.information, need)
    if (lack := math.ceil(need - piece.weight)) > 0:
        price += (need**2 - piece.weight**2) * s.constants.weight_cost
        if _is_seat(piece):
            orders.append(Reinforce(piece.number, need))
        elif isinstance(piece, Pair) and not piece.home_route:
            orders.append(Weigh(piece.number, lack, lack if piece.route else lack // 2))
        else:
            return
    if orders and price < _worth(s, piece):
        s.give(*orders)


def _worth(s: Situation, piece: Pair | Piece) -> float:
    """What the lead changes by if it changes hands."""
    constants = s.constants
    if isinstance(piece, Pair):
        goal = s.atlas.node_at(piece.goal) if piece.route else None
        hope = 0 if goal is None else s.atlas.values[goal] / 4
        return 2 * (s.yield_of(piece) + hope) * s.time_left
    if piece.kind is PieceKind.CAPITOL:
        matters = piece.founder in (piece.side, s.side)
        return matters * 2 * sum(s.atlas.values) * s.ruleset.time_limit
    if piece.kind is PieceKind.FORGE and piece.node is not None:
        return s.atlas.values[piece.node] * s.time_left * (piece.weight >= 1)
    return 2 * (piece.weight**2 * constants.fleet_cost + piece.cargo)


def _information_price(s: Situation, had: int, need: int) -> float:
    before, after = ((n * (n + 1) // 2) ** 2 for n in (had, max(need, had)))
    return (after - before) * s.constants.information_cost


def _power(wave: Signal) -> float:
    return float(wave.information ** (1 / 2 if wave.kind is SignalKind.NARROWCAST else 1 / 3))


def _range(s: Situation) -> float:
    return s.constants.signal_range or math.inf


def _is_hostile(s: Situation, wave: Signal) -> bool:
    return wave.sides[0] not in (s.side, *s.realm.allies)


def _is_seat(piece: Pair | Piece) -> bool:
    is_capitol = isinstance(piece, Piece) and piece.kind is PieceKind.CAPITOL
    return is_capitol and isinstance(piece, Piece) and piece.founder == piece.side
