"""Making puzzles: play sharp games, and keep from each the position of the rarest grade."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import cycle

from topogames.aether.coach.denial import safe_replies
from topogames.aether.coach.marks import Marks, mark_moves
from topogames.aether.coach.puzzles import TASKS, Puzzle, puzzle_from
from topogames.aether.engine.canonical import canonical_key
from topogames.aether.rules import variants
from topogames.aether.rules.board import Board, board_after
from topogames.aether.rules.moves import Move
from topogames.core.errors import InputError, unknown_name, whole_number

SIZES = (4, 5, 6, 7)
ONLY_SIZES = (4,)
"""On larger boards, moves that hold nearly always come in twos."""
MAX_COUNT = 10_000
NODES = 300_000
"""What a puzzle may take to prove, all its moves together."""
MOST_SAFE = 0.6
"""Positions with a larger share of safe moves are not searched."""
HARD_GRADE = 4
PATIENCE = 200
"""How many games in a row may bring nothing new."""


def make_puzzles(
    count: int = 10,
    *,
    kind: str | None = None,
    size: int | None = None,
    seed: int | None = None,
    hard: bool = False,
) -> Iterator[Puzzle]:
    """Yield new puzzles, no two alike. By default `win` and `safe`, and sizes 4 to 7, take turns.

    ``hard`` ones are composed rather than taken from games.
    A seed repeats exactly within a release.
    """
    count = whole_number("count", count, 1, MAX_COUNT)
    if kind is not None and kind not in TASKS:
        raise unknown_name("kind", kind, TASKS)
    usual = ONLY_SIZES if kind == "only" else SIZES
    sizes = usual if size is None else (whole_number("size", size, variants.MIN_SIZE, max(SIZES)),)
    wanted = cycle([(n, k) for n in sizes for k in ([kind] if kind else ["win", "safe"])])
    maker = _PuzzleMaker(random.Random(None if seed is None else str(seed)), hard)
    return (maker.make(*next(wanted)) for _ in range(count))


class _PuzzleMaker:
    def __init__(self, rng: random.Random, hard: bool) -> None:
        self._rng, self._hard = rng, hard
        self._keys: set[str] = set()
        self._made: Counter[tuple[int, str, int]] = Counter()

    def make(self, size: int, kind: str) -> Puzzle:
        """One puzzle from one game, of the grade that there is least of."""
        for _ in range(PATIENCE):
            source = self._compose if self._hard else self._play
            found = [puzzle for puzzle in source(size, kind) if puzzle and puzzle.kind == kind]
            self._rng.shuffle(found)
            found.sort(key=lambda puzzle: (self._made[size, kind, puzzle.grade], -puzzle.grade))
            for puzzle in found:
                if (key := canonical_key(puzzle.board())) not in self._keys:
                    self._keys.add(key)
                    self._made[size, kind, puzzle.grade] += 1
                    return puzzle
        raise InputError(f"{PATIENCE} tries on {size}×{size} brought no new {kind!r} puzzle")

    def _compose(self, size: int, kind: str) -> Iterator[Puzzle | None]:
        from topogames.aether.coach.composing import composed  # loads Numba

        for board in composed(size, self._rng):
            puzzle = puzzle_from(board, mark_moves(board, nodes=NODES), only=kind == "only")
            yield puzzle if puzzle and puzzle.grade >= HARD_GRADE else None

    def _play(self, size: int, kind: str) -> Iterator[Puzzle | None]:
        board = Board(size)
        while len(board.tokens) > 3 and board.ply < 2 * size * size:
            replies = safe_replies(board)
            if len(replies) <= MOST_SAFE * len(board.legal_moves):
                marks = mark_moves(board, nodes=NODES)
                yield puzzle_from(board, marks, only=kind == "only")
                if kind == "win":
                    yield from self._after_mistakes(board, marks)
                replies = {m: n for m, n in replies.items() if marks.marks[m].mark != "losing"}
            if not replies:
                return
            board.push(self._choose(board, replies))

    def _choose(self, board: Board, replies: dict[Move, int]) -> Move:
        """A denial, with some chance in it. Merges that waste carriers make dull draws."""

        def dullness(move: Move) -> float:
            moved, met = (set(board.token_at(cell) or "") for cell in (move.source, move.target))
            room = replies[move] / (len(board.tokens) - move.merge)
            return room + 0.3 * len(moved & met) + 0.3 * (not move.merge) + self._rng.random() / 2

        return min(replies, key=dullness)

    def _after_mistakes(self, board: Board, marks: Marks) -> Iterator[Puzzle | None]:
        """The positions after one losing move of each length."""
        losing = marks.moves("losing")
        self._rng.shuffle(losing)
        for move in {marks.marks[move].plies: move for move in losing}.values():
            after = board_after(board, move)
            yield puzzle_from(after, mark_moves(after, nodes=NODES))
