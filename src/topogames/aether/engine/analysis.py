"""The value of a position, as far as it can be proved."""

from dataclasses import dataclass
from enum import StrEnum

from topogames.aether.engine.deepening import LossSearch, ValueSearch
from topogames.aether.engine.kernel import PROVED
from topogames.aether.engine.limits import Limits
from topogames.aether.rules.board import Board
from topogames.aether.rules.moves import Move


class Value(StrEnum):
    """For the player to move. All but `UNKNOWN` are proved."""

    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Analysis:
    value: Value
    plies: int | None
    """To the end with best play, the winning move included; `None` unless won or lost."""
    best: Move | None
    """The fastest win, the slowest loss, or a move that holds; `None` if the game is over."""
    depth: int = 0
    """Neither player can force a win in fewer plies than this."""
    nodes: int = 0


def warm_up() -> None:
    """Compile the kernel, or load it from the cache, now rather than at the first search."""
    from topogames.aether.engine.draws import SHORT_SEARCH, DrawSearch

    for size in SHORT_SEARCH:
        DrawSearch(Board(size), Limits(nodes=1))


def analyse(board: Board, time: float | None = None, nodes: int | None = None) -> Analysis:
    """Search for ``time`` seconds or ``nodes`` nodes; with neither, for one second."""
    limits = Limits.checked(time, nodes)
    if outcome := board.outcome():
        return Analysis(Value.LOSS, 0, None) if outcome.winner else Analysis(Value.DRAW, None, None)
    if wins := board.winning_moves():
        return Analysis(Value.WIN, 1, wins[0], 1)

    from topogames.aether.engine.draws import run_with_draws  # loads Numba
    from topogames.aether.engine.searcher import Searcher

    searcher, safe = Searcher(board, limits), board.safe_moves()
    search = ValueSearch(searcher, board, safe)
    nodes = run_with_draws(search, board, lambda draws: draws.help_value(search, safe))
    return to_analysis(search, nodes)


def to_analysis(search: ValueSearch, nodes: int) -> Analysis:
    if search.win or search.is_lost():
        value, plies = Value.WIN if search.win else Value.LOSS, search.depth
    else:
        value, plies = Value.DRAW if search.is_settled() else Value.UNKNOWN, None
    return Analysis(value, plies, search.best(), search.depth, nodes)


def best_moves(board: Board, analysis: Analysis, nodes: int) -> tuple[Move, ...] | None:
    """All the best moves of a position that ``analysis`` solved, or `None` if ``nodes`` run out.

    The game must be in play, and not one ply from the draw.
    """
    plies = analysis.plies
    if plies in (1, 2):
        return tuple(board.winning_moves() or board.legal_moves)
    safe = board.safe_moves()
    if plies == 4:
        return tuple(safe)

    from topogames.aether.engine.searcher import Searcher  # loads Numba

    searcher = Searcher(board, Limits(nodes=nodes))
    if plies is None:
        search = LossSearch(searcher, safe)
        searcher.run(search.run)
        return None if search.may_lose else tuple(m for m in safe if m not in search.losses)
    won = analysis.value is Value.WIN
    # A fastest win is a merge that leaves a loss; a slowest loss leaves no quicker win.
    moves = [move for move in safe if move.merge or not won]
    verdicts = searcher.run(lambda: searcher.prove_after(moves, plies - 1 if won else plies - 3))
    if len(verdicts) < len(moves):
        return None
    return tuple(move for move in moves if (verdicts[move] == PROVED) == won)
