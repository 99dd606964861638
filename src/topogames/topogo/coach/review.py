"""Finding the orders that cost a side most. Every figure is an estimate.

Forecasts are cheap, so they pick the suspects among all the orders. Each suspect and its
alternatives are then played out by bots, a few times over with the same seeds.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from statistics import fmean
from typing import NamedTuple

from topogames.core.errors import InputError, whole_number
from topogames.topogo.bots.self_play import play
from topogames.topogo.coach import goals
from topogames.topogo.coach.goals import Plan
from topogames.topogo.coach.hints import hint
from topogames.topogo.coach.outcomes import after, final_scores, lead, losses, pieces_of, raiders
from topogames.topogo.engine.board import Board, GivenOrder
from topogames.topogo.model.events import Event, PairId
from topogames.topogo.model.orders import Agree, Order, Resign

SUSPECTS = 7
"""For each side."""
MISTAKES = 3
"""A review keeps this many for each side."""
PLAYOUTS = 4
LEAST_LOSS = 0.01
"""A loss counts from this share of the best final score."""
MOST_ORDERS = 2_000


class Projection(NamedTuple):
    time: float
    scores: list[float]
    """The final scores, had nobody given an order after this Time's."""


@dataclass(frozen=True)
class Suspect:
    side: int
    order: Order | None
    """``None`` stands for leaving a threat unanswered."""
    without: Board
    """The board after every other order of that Time."""
    played: Board
    threatened: PairId | None = None


@dataclass(frozen=True)
class Mistake:
    side: int
    time: float
    order: Order | None
    """``None`` if the mistake was to give no order."""
    better: Plan
    """It is empty if giving no order was best."""
    loss: float
    """The final lead after ``better``, less that after ``order``, with bots playing on."""
    event: Event | None
    """The collapse or capture that ``better`` avoids, if there is one."""


@dataclass(frozen=True)
class Review:
    projections: list[Projection]
    mistakes: list[Mistake]
    """The costliest come first."""


def review(
    board: Board, side: int | None = None, *, on_step: Callable[[], object] = lambda: None
) -> Review:
    """Review the game on ``board``, for one side or all. It calls ``on_step`` for each suspect."""
    sides = range(board.sides) if side is None else [whole_number("side", side, 0, board.sides - 1)]
    projections, suspects = survey(board)
    found = []
    for each in sides:
        judged = []
        for suspect in suspects[each]:
            judged.append(judge(board, suspect))
            on_step()
        found += _costliest(filter(None, judged))[:MISTAKES]
    return Review(projections, _costliest(found))


def survey(game: Board) -> tuple[list[Projection], list[list[Suspect]]]:
    """The projection at each Time with orders, and each side's suspects, the likeliest first."""
    if len(game.history) > MOST_ORDERS:
        raise InputError(
            f"a review takes {MOST_ORDERS:,} orders at most, not {len(game.history):,}"
        )
    board, lost = Board(game.ruleset), losses(game.events)
    projections, rated = [Projection(0.0, final_scores(board))], list[tuple[float, Suspect]]()
    given = (each for each in game.history if not isinstance(each.order, Agree | Resign))
    for time, group in groupby(given, lambda each: each.time):
        turn = list(group)
        if board.is_game_over():
            break
        board.advance(until=time)
        before, board = board, _given(board, turn)
        projections.append(Projection(time, final_scores(board)))
        for index, (_, side, order) in enumerate(turn):
            suspect = Suspect(side, order, _given(before, turn[:index] + turn[index + 1 :]), board)
            rated.append((_suspicion(suspect, lost), suspect))
        rated += _unanswered(before, board, {each.side for each in turn}, lost)
    projections.append(Projection(game.time, projections[-1].scores))
    rated.sort(key=lambda each: -each[0])
    by_side = ([each for _, each in rated if each.side == side] for side in range(game.sides))
    return projections, [suspects[:SUSPECTS] for suspects in by_side]


def judge(game: Board, suspect: Suspect) -> Mistake | None:
    """The mistake, if some alternative to the suspect does clearly better."""
    side, board = suspect.side, suspect.without
    if board.is_game_over() or side not in board.playing:
        return None
    trials = {plan: trial for plan in _alternatives(suspect) if (trial := after(board, side, plan))}
    if not trials:
        return None
    leads = {plan: _played_out(trial, side) for plan, trial in trials.items()}
    better = max(leads, key=leads.__getitem__)
    loss = leads[better] - _played_out(suspect.played, side)
    if loss < LEAST_LOSS * max(game.scores):
        return None
    event = _consequence(game, suspect, trials[better])
    return Mistake(side, board.time, suspect.order, better, round(loss, 1), event)


def _costliest(mistakes: Iterable[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda mistake: -mistake.loss)


def _given(board: Board, turn: Iterable[GivenOrder]) -> Board:
    """An order that is refused, for want of one that was left out, is left out too."""
    for _, side, order in turn:
        board = after(board, side, [order]) or board
    return board.copy()


def _new_pieces(suspect: Suspect) -> set[PairId]:
    """The side's pieces that the order makes or changes."""
    played, without = (pieces_of(each, suspect.side) for each in (suspect.played, suspect.without))
    return {id for id, piece in played.items() if piece != without.get(id)}


def _suspicion(suspect: Suspect, lost: dict[PairId, Event]) -> float:
    """What an order spends, less what it gains. It gains little if its piece was in fact lost."""
    side, board, played = suspect.side, suspect.without, suspect.played
    gain = lead(played, side) - lead(board, side)
    if gain > 0 and (_new_pieces(suspect) - raiders(played, side)) & lost.keys():
        gain /= 4
    spent = board.resources[side] - played.resources[side]
    if suspect.order and board.is_legal(side, suspect.order):
        spent = max(spent, board.price(side, suspect.order))
    return spent - gain


def _unanswered(
    before: Board, board: Board, acting: set[int], lost: dict[PairId, Event]
) -> Iterator[tuple[float, Suspect]]:
    """The threats that a Time's orders made and that came true, as they stood a step later."""
    coming, known = losses(board.forecast().events), losses(before.forecast().events)
    for side in (side for side in board.playing if acting != {side}):
        new = (id for id in coming if id.side == side and id not in known and id in lost)
        piece = next((id for id in new if id not in raiders(board, side)), None)
        if piece and coming[piece].time > board.time + board.step:
            later = board.copy()
            later.advance()
            stake = lead(before, side) - lead(board, side)
            yield stake / 2, Suspect(side, None, later, later, piece)


def _alternatives(suspect: Suspect) -> Iterator[Plan]:
    if suspect.threatened:
        yield from islice(goals.defend(suspect.without, suspect.threatened), 1)
        return
    yield ()
    if (plan := hint(suspect.without, suspect.side)[:2]) != (suspect.order,):
        yield plan


def _played_out(board: Board, side: int) -> float:
    """The bots begin a step later, or else they would simply give a better order as well."""
    board = board.copy()
    board.advance()
    bots = ["raider" if board.ruleset.features.stores else "careful"] * board.sides
    return fmean(lead(play(board.copy(), bots, seed), side) for seed in range(PLAYOUTS))


def _consequence(game: Board, suspect: Suspect, better: Board) -> Event | None:
    """The first loss that the order led to, as forecast or else as it came about."""
    played, side = suspect.played, suspect.side
    own = _new_pieces(suspect) - raiders(played, side)
    avoidable = losses(better.forecast().events).keys() - own
    for piece, event in losses(played.forecast().events).items():
        if piece.side == side and piece not in avoidable and piece not in raiders(played, side):
            return event
    later = losses(event for event in game.events if event.time > played.time)
    return next((event for piece, event in later.items() if piece in own), None)
