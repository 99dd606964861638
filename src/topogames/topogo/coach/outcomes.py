"""What a game's events cost a side, and how far ahead it ends."""

from collections.abc import Iterable

from topogames.core.errors import InputError
from topogames.topogo.engine.board import Board
from topogames.topogo.engine.descriptions import Pair, Piece
from topogames.topogo.model.events import Ending, Event, Kind, PairId
from topogames.topogo.model.orders import Order


def lost_in(event: Event) -> list[PairId]:
    """What a collapse destroys, a capture takes, or is lost unfinished."""
    if event.kind is Kind.CAPTURED and event.other:
        return [event.other]
    if event.kind is Kind.LOST:
        return [PairId(event.side or 0, event.pair or 0)]
    return event.destroyed if event.cycles else []


def losses(events: Iterable[Event]) -> dict[PairId, Event]:
    """Each piece that is lost, with the event that first takes it, the earliest first."""
    found: dict[PairId, Event] = {}
    for event in events:
        for piece in lost_in(event):
            found.setdefault(piece, event)
    return found


def pieces_of(board: Board, side: int | None = None) -> dict[PairId, Pair | Piece]:
    """Pairs and other pieces alike."""
    pieces: list[Pair | Piece] = [*board.pairs(side), *board.pieces(side)]
    return {piece.id: piece for piece in pieces}


def raiders(board: Board, side: int) -> set[PairId]:
    """The side's Pairs that are sent to be lost."""
    pairs = board.pairs(side)
    return {pair.id for pair in pairs if pair.route and not (pair.weight or pair.planned_weight)}


def contested(board: Board, event: Event, side: int) -> list[PairId]:
    """The side's Pairs that a collapse to come spares, unless a rival's raider takes Weight."""
    spared = {pair for cycle in event.cycles for pair in cycle.spared if pair.side == side}
    others = {pair.side for pair in event.destroyed} - {side} if spared else ()
    is_raid = any(raiders(board, other) & {*event.destroyed} for other in others)
    return sorted(spared) if is_raid else []


def final_scores(board: Board) -> list[float]:
    """The scores if nobody gave another order. A conqueror gets what the board has yet to yield."""
    future, ruleset = board.forecast(), board.ruleset
    scores = list(future.scores)
    if future.outcome and future.outcome.ending is Ending.CONQUEST:
        rest = sum(site.value for site in ruleset.sites) * (ruleset.time_limit - (future.time or 0))
        for winner in future.outcome.winners:
            scores[winner] += rest
    return scores


def lead(board: Board, side: int) -> float:
    """How far the side ends ahead of its best rival, by `final_scores`."""
    scores = final_scores(board)
    return scores.pop(side) - max(scores)


def after(board: Board, side: int, orders: Iterable[Order]) -> Board | None:
    """A copy of the board with the orders given, or ``None`` if any is refused."""
    trial = board.copy()
    try:
        trial.order(side, *orders)
    except InputError:
        return None
    return trial
