"""The strongest bot: it avoids every loss that it can see, and sets traps."""

import random
from math import inf

from topogames.aether.bots.simple import legal_moves
from topogames.aether.engine.book import SOLVED_SIZES
from topogames.aether.engine.deepening import Deepening, LossSearch, ValueSearch, plies_to_draw
from topogames.aether.engine.draws import SHORT_SEARCH, DrawSearch
from topogames.aether.engine.kernel import PROVED
from topogames.aether.engine.limits import Limits
from topogames.aether.engine.searcher import Searcher
from topogames.aether.rules.board import Board
from topogames.aether.rules.moves import Move
from topogames.aether.rules.setup import is_standard_start

# The shares of the budget at which the first two stages end.
WIN_UNTIL = 0.15
TRAPS_UNTIL = 0.65
TRAPS_BEFORE_PROOF = 0.75
DEFENCE_UNTIL = 0.9
DEFENCE_MARGIN = 3
"""A defence may take this many short searches, since the book was made with one."""
TRAPS_TO_PROVE = 40


class MasterBot:
    """Plays a forced win, or else the best trap that it can't refute.

    From a start that the book has, it plays only moves that are proved to keep the draw.
    """

    def __init__(self, rng: random.Random, limits: Limits) -> None:
        self._rng = rng
        self._limits = limits
        self._searcher: Searcher | None = None
        self._draws: DrawSearch | None = None

    def choose(self, board: Board) -> Move:
        if board.is_game_over() or board.is_hot():
            return self._rng.choice(board.winning_moves() or legal_moves(board))
        if self._searcher is None or self._searcher.variant != (board.size, board.types):
            self._searcher, self._draws = Searcher(board, self._limits), None
        searcher = self._searcher
        searcher.load(board)

        safe = board.safe_moves()
        if len(safe) < 2:
            return self._rng.choice(safe or board.legal_moves)
        search = ValueSearch(searcher, board, safe)
        searcher.run(search.run, WIN_UNTIL)
        if search.win or search.is_lost():
            return search.best()

        # One ply short of the draw, a quiet move is no trap: it is the move to fall back on.
        moves = [move for move in safe if move.merge or plies_to_draw(board) > 1]
        self._rng.shuffle(moves)
        draws = self._draw_search(board)
        defences = set(_defences(draws, board, safe) if draws else ())
        traps = _TrapSearch(searcher, board, moves)
        searcher.run(traps.run, TRAPS_BEFORE_PROOF if defences else TRAPS_UNTIL)
        ranked = traps.moves + [m for m in safe if not m.merge and plies_to_draw(board) == 1]
        defence = next((move for move in ranked if move in defences), None)
        if not (draws and defence):
            return searcher.run(lambda: _first_that_holds(traps.moves, search))
        better = ranked[: min(ranked.index(defence), TRAPS_TO_PROVE)]
        # A whole short search could overrun a time limit by too much.
        least = SHORT_SEARCH[board.size] // (2 if self._limits.time else 1)
        return draws.run(lambda: draws.first_that_holds(better), 1, least) or defence

    def _draw_search(self, board: Board) -> DrawSearch | None:
        is_solved = board.size in SOLVED_SIZES and board.types == board.size
        if not (is_solved and is_standard_start(board.root())):
            return None
        assert self._searcher
        self._draws = self._draws or DrawSearch(board, self._limits)
        self._draws.load(board)
        self._draws.searcher.started = self._searcher.started
        return self._draws


def _defences(draws: DrawSearch, board: Board, safe: list[Move]) -> list[Move]:
    """Moves that keep the draw, if the last move of this side did."""
    found = draws.booked(safe)
    if board.ply and not (last := board.move_stack[-1]).merge:
        found.append(Move(last.target, last.source, merge=False))
    least = DEFENCE_MARGIN * SHORT_SEARCH[board.size]
    return found or list(filter(None, [draws.run(draws.find_defence, DEFENCE_UNTIL, least)]))


class _TrapSearch(Deepening):
    """Keeps in ``moves`` those that are not seen to lose, the best trap first."""

    def __init__(self, searcher: Searcher, board: Board, moves: list[Move]) -> None:
        super().__init__(searcher)
        self.moves = moves
        self._ratings = dict.fromkeys(moves, -inf)
        self._to_draw = plies_to_draw(board)
        self._deepest = 2 * len(board.tokens) + 2

    def is_settled(self) -> bool:
        return self.depth >= self._deepest

    def find_losses(self, plies: int) -> bool:
        verdicts = self.searcher.prove_after(self.moves, plies - 1)
        self.moves = [move for move in self.moves if verdicts.get(move) != PROVED]
        self._ratings |= self.searcher.rate_traps(self.moves, plies - 3, self._to_draw)
        self.moves.sort(key=lambda move: -self._ratings[move])
        return not self.searcher.is_stopped


def _first_that_holds(moves: list[Move], search: ValueSearch) -> Move:
    """Spend what is left on refuting the best move, then the next, until one stands."""
    fallback = search.best()
    fallback_depth = search.depth if fallback in moves else 0
    for move in moves:
        test = LossSearch(search.searcher, [move])
        test.run()
        if not test.losses:
            # The budget may end before this move is tested as deeply as the fallback was.
            return move if test.is_settled() or test.depth >= fallback_depth else fallback
        if move == fallback:
            fallback_depth = 0
    return fallback
