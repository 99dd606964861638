"""The strongest bot: it avoids every loss that it can see, and sets traps."""

import random

import numpy as np

from topogames.aether.board import Board
from topogames.aether.bots.simple import legal_moves
from topogames.aether.engine.kernel.layout import MAX_PLIES
from topogames.aether.engine.kernel.search import OPEN, PROVED
from topogames.aether.engine.limits import Limits
from topogames.aether.engine.root import Root, slack
from topogames.aether.engine.searcher import Searcher
from topogames.aether.values import Move

# The shares of the budget at which the first two stages end.
WIN_UNTIL = 0.15
TRAPS_UNTIL = 0.65


class MasterBot:
    """Plays a forced win, or else the best trap that it can't refute."""

    def __init__(self, chance: random.Random, limits: Limits) -> None:
        self._chance = chance
        self._limits = limits
        self._searcher: Searcher | None = None

    def choose(self, board: Board) -> Move:
        if board.is_game_over() or board.is_hot():
            return self._chance.choice(board.winning_moves() or legal_moves(board))
        if self._searcher is None or self._searcher.variant != (board.size, board.types):
            self._searcher = Searcher(board.size, board.types, self._limits)
        searcher = self._searcher
        searcher.load(board)

        safe = board.safe_moves()
        if len(safe) < 2:
            return self._chance.choice(safe or board.legal_moves)
        root = Root(searcher, board, safe)
        searcher.run(root.search, WIN_UNTIL)
        if root.win is not None or root.lost:
            return root.win or root.holding()

        self._chance.shuffle(safe)
        drawing = [move for move in safe if not move.merge] if slack(board) == 1 else []
        moves = [move for move in safe if move.merge] if drawing else safe
        ranked = searcher.run(lambda: _rank(searcher, board, moves), TRAPS_UNTIL)
        move, holds = searcher.run(lambda: _first_that_holds(searcher, ranked))
        return move if move and (holds or not drawing) else drawing[0]


def _rank(searcher: Searcher, board: Board, moves: list[Move]) -> list[Move]:
    """Order the moves by the share of safe replies that lose, then by how few replies are safe."""
    codes = searcher.encode(moves)
    tokens = len(board.tokens) - np.array([move.merge for move in moves])
    scores = np.zeros(len(moves))
    order = np.arange(len(moves))
    for plies in range(1, min(2 * len(board.tokens), MAX_PLIES), 2):
        counts = searcher.count_traps(codes[order], plies, slack(board))
        done = order[: len(counts)]
        safe, losing = counts[:, 0], counts[:, 1]
        scores[done] = losing / np.maximum(safe, 1) + 1e-3 * (1 - safe / (8 * tokens[done]))
        order = order[np.argsort(-scores[order], kind="stable")]
        if len(counts) < len(moves):
            break
    return [moves[index] for index in order]


def _first_that_holds(searcher: Searcher, moves: list[Move]) -> tuple[Move | None, bool]:
    """The first move not seen to lose, and True; else the one that loses last, and False."""
    slowest, longest = None, 0
    for move, code in zip(moves, searcher.encode(moves), strict=True):
        for plies in range(3, MAX_PLIES + 1, 2):
            verdicts = searcher.prove_after(np.array([code]), plies)
            if not len(verdicts) or verdicts[0] != OPEN:
                break
        if not len(verdicts) or verdicts[0] != PROVED:
            return move, True
        if plies > longest:
            slowest, longest = move, plies
    return slowest, False
