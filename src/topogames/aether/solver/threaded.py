"""Threads that search one position together, through one table."""

import numpy as np

from topogames.aether.engine.kernel import OPEN, defence
from topogames.aether.engine.limits import Limits
from topogames.aether.engine.searcher import Searcher
from topogames.aether.rules.board import Board
from topogames.aether.rules.symmetry import symmetries
from topogames.aether.solver.monitor import Monitor
from topogames.core.errors import LimitError

SMALL_BOARD_MEMORY = 32
"""Up to 5×5, a larger table only takes longer to set up."""
FEW_SYMMETRIES = 2_000


def new_table(size: int, memory: int) -> np.ndarray:
    memory = min(memory, SMALL_BOARD_MEMORY) if size <= 5 else memory
    try:
        return np.zeros(1 << memory.bit_length() + 16, np.uint64)
    except MemoryError:
        raise LimitError(f"this machine can't spare {memory:,} MB of memory") from None


class ThreadedSearch:
    """Each thread begins every list of merges at another place, and finds the rest in the table."""

    def __init__(self, board: Board, threads: int, memory: int, monitor: Monitor) -> None:
        self.monitor = monitor
        self.table = new_table(board.size, memory)
        self.searchers = [Searcher(board, Limits(), self.table) for _ in range(threads)]
        # Symmetric positions meet mostly near the root, and finding that out costs more in a
        # large group.
        self.is_symmetry_cheap = len(symmetries(board.size).table) <= FEW_SYMMETRIES
        self.canonical_above = len(board.tokens) - (10 if self.is_symmetry_cheap else 5)
        for number, searcher in enumerate(self.searchers):
            searcher.use_symmetries()
            searcher.state["thread_offset"] = number / threads
            searcher.state["canonical_above"] = self.canonical_above

    def hold(self, board: Board, plies: int, stage: str) -> tuple[int, int]:
        """The verdict of `defence.hold`, with the move that holds if it is a defender's."""

        def search(searcher: Searcher) -> tuple[int, int]:
            return defence.hold(searcher.state, plies), int(searcher.state["defence"])

        for searcher in self.searchers:
            searcher.load(board)
            searcher.state["root_plies"] = plies
        results = self.monitor.run(self.searchers, search, stage)
        return next((result for result in results if result[0] != OPEN), (OPEN, 0))
