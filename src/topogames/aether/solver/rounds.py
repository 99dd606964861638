"""The order of work in a solve.

A draw takes two claims: the mover can't win, and can't be made to lose. Both are deepened in turn,
a defending move at a time. Between rounds, the ordinary search looks for a short win.
"""

from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic

from topogames.aether.engine import lemmas
from topogames.aether.engine.analysis import Analysis, analyse, to_analysis
from topogames.aether.engine.deepening import ValueSearch
from topogames.aether.engine.kernel import MAX_PLIES, PROVED, REFUTED
from topogames.aether.engine.limits import UNLIMITED, Limits
from topogames.aether.engine.searcher import Searcher
from topogames.aether.rules.board import Board
from topogames.aether.solver import checkpoints
from topogames.aether.solver.monitor import OutOfTimeError
from topogames.aether.solver.threaded import ThreadedSearch
from topogames.aether.solver.zugzwangs import find_scarcity

FIRST_NODES = 100_000
"""Nodes for the ordinary search before anything else: most positions need no more."""
SAVE_EVERY = 60.0


class Solver:
    """Runs the rounds of one solve, and saves its checkpoints."""

    def __init__(self, board: Board, search: ThreadedSearch, checkpoint: Path | None) -> None:
        self._board = board
        self._search = search
        self._monitor = search.monitor
        self._checkpoint = checkpoint
        self._moves = 1
        """How many defending moves the present round allows."""
        self._saved = monotonic()

    def solve(self) -> Analysis:
        board, monitor = self._board, self._monitor
        if self._checkpoint and self._checkpoint.exists():
            self._moves = checkpoints.load(self._checkpoint, board, self._search.table)
        if board.is_game_over() or board.is_hot():
            return analyse(board)
        root = ValueSearch(Searcher(board, Limits(nodes=1 << 24)), board, board.safe_moves())
        monitor.on_tick = self._save_if_due
        try:
            with suppress(OutOfTimeError):
                self._run_rounds(root)
        finally:
            monitor.on_tick = lambda: None
            self._save()
        return to_analysis(root, monitor.nodes)

    def _run_rounds(self, root: ValueSearch) -> None:
        board, monitor = self._board, self._monitor

        def seek_a_win(nodes: int) -> None:
            monitor.run([root.searcher], lambda _: root.run(), "looking for a forced win", nodes)

        seek_a_win(FIRST_NODES)
        if not root.is_settled() and not lemmas.known_scarcity(board.size, board.types):
            tick = partial(monitor.tick, "seeking a lemma")
            scarcity = find_scarcity(board.size, board.types, tick)
            for searcher in self._search.searchers:
                searcher.state["scarcity"] = scarcity
        while not root.is_settled() and 2 * self._moves < MAX_PLIES:
            before = monitor.nodes
            if self._is_decisive(root):
                seek_a_win(UNLIMITED)  # for the exact distance
            elif not root.is_settled():
                seek_a_win((monitor.nodes - before) // 4)
                self._moves += 1

    def _is_decisive(self, root: ValueSearch) -> bool:
        """Run one round, record in ``root`` each claim that holds, and say if one is false."""
        board, plies = self._board, 2 * self._moves
        depth = f"within {self._moves} defending move{'s' * (self._moves > 1)}"
        if root.may_win:
            verdict, _ = self._search.hold(board, plies + 1, f"ruling out a win {depth}")
            if verdict == PROVED:
                return True
            root.may_win = verdict != REFUTED
        if root.draw is None:
            verdict, code = self._search.hold(board, plies, f"ruling out a loss {depth}")
            if verdict == REFUTED:
                root.draw = root.searcher.decode(code)
            return verdict == PROVED
        return False

    def _save_if_due(self) -> None:
        if monotonic() - self._saved >= SAVE_EVERY:
            self._save()

    def _save(self) -> None:
        if self._checkpoint:
            checkpoints.save(self._checkpoint, self._board, self._search.table, self._moves)
        self._saved = monotonic()
