"""Calling the kernel from Python: its memory, its budget and its thread. This loads Numba."""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from time import perf_counter
from typing import TypeVar

import numpy as np

from topogames.aether.engine import lemmas
from topogames.aether.engine.kernel import canonical, layout, position, search, traps
from topogames.aether.engine.limits import UNLIMITED, WAKE_EVERY, Limits
from topogames.aether.rules import torus
from topogames.aether.rules.board import Board
from topogames.aether.rules.moves import Move
from topogames.aether.rules.symmetry import Symmetries, symmetries

T = TypeVar("T")

STOP_POLL = 0.005
LEAST_NODES = 30_000
"""A few milliseconds' work, done even if a busy machine lets the deadline pass before it starts."""


@cache
def _geometry(size: int) -> dict[str, np.ndarray]:
    """The fields of the state that the size fixes."""
    neighbours = torus.torus(size).neighbours
    degree = len(neighbours[0])
    around = np.zeros((layout.CELLS, layout.LANES), np.uint8)
    near_slots = np.zeros((layout.CELLS, layout.LANES), np.uint16)
    reach = np.zeros((layout.CELLS, layout.WORDS), np.uint64)
    for cell, others in enumerate(neighbours):
        around[cell, :degree] = others
        slots = [other * layout.LANES + neighbours[other].index(cell) for other in others]
        # Four neighbours are each written twice, so that the loop over lanes has a fixed length.
        near_slots[cell] = slots * (layout.LANES // degree)
        members = sum(1 << member for member in (cell, *others))
        reach[cell] = [members >> 64 * word & (1 << 64) - 1 for word in range(layout.WORDS)]
    generator = random.Random(size)
    return {
        "cell_count": np.array(size * size),
        "mirror": np.resize(lemmas.mirror(size) or [0], layout.CELLS),
        "colours": np.add(*np.divmod(np.arange(layout.CELLS), size)) % 2,
        "degree": np.array(degree),
        "neighbours": around.ravel(),
        "near_slots": near_slots.ravel(),
        "reach": reach.ravel(),
        "cell_keys": np.array([generator.getrandbits(64) for _ in range(layout.CELLS)], np.uint64),
    }


def cells_after(cells: tuple[int, ...], move: int) -> tuple[int, ...]:
    """The cells after a move that is encoded as the kernel encodes it."""
    moved = list(cells)
    moved[move & 255] |= moved[move >> 8]
    moved[move >> 8] = 0
    return tuple(moved)


class Searcher:
    """A kernel state and its table for one size and number of types. Not for two threads."""

    def __init__(self, board: Board, limits: Limits, table: np.ndarray | None = None) -> None:
        """Searchers on several threads may share a ``table``: an entry is written in one store."""
        began = perf_counter()
        self.variant = size, types = board.size, board.types
        self.limits = limits
        self._indices = torus.torus(size).indices
        # Few nodes are deep enough to be stored. The table takes 2 to 128 MB.
        bits = min(max(limits.expected_nodes().bit_length() - 7, 16), 22)
        self._table = np.zeros(layout.BUCKET << bits, np.uint64) if table is None else table
        self.state: layout.State = np.zeros(1, layout.STATE)[0]
        for name, value in _geometry(size).items():
            self.state[name] = value
        self.state["types"] = types
        self.state["scarcity"] = lemmas.known_scarcity(size, types)
        self.state["shape_tokens"] = lemmas.shape_tokens(size)
        self.state["full"] = (1 << types) - 1
        self.state["table"] = self._table.ctypes.data
        self.state["table_shift"] = 65 - (len(self._table) // layout.BUCKET).bit_length()
        self.load(board)
        self.started = began

    @property
    def nodes(self) -> int:
        return int(self.state["nodes"])

    @property
    def is_stopped(self) -> bool:
        return bool(self.state["nodes"] >= self.state["node_limit"])

    def load(self, board: Board) -> None:
        """Set up a position and start a new budget. The table is kept."""
        self.started = perf_counter()
        self.state["nodes"] = 0
        self.set_board(board)

    def set_board(self, board: Board) -> None:
        """Set up a position within the same budget."""
        self.state["shape_scarcity"] = lemmas.shape_scarcity(board) or self.state["scarcity"]
        self.set_cells(board.cells)

    def set_cells(self, cells: Sequence[int]) -> None:
        """Set up a later position of the same game, to which the same lemmas apply."""
        position.set_up(self.state, np.array(cells, np.int64))

    def run(self, work: Callable[[], T], until: float = 1.0, least: int | None = None) -> T:
        """Do ``work`` on another thread, and stop the kernel at the share ``until`` of the budget.

        The caller only waits, so it keeps the deadline and hears Ctrl-C. The kernel may go on to
        ``least`` nodes whatever the budget.
        """
        time, nodes = self.limits.time, self.limits.nodes
        stop = self.limits.stop
        deadline = float("inf") if time is None else self.started + time * until
        limit = UNLIMITED if nodes is None else max(int(nodes * until), least or 0)
        least = int(LEAST_NODES * until) if least is None else least
        self.state["node_limit"] = limit
        with ThreadPoolExecutor(1, "aether-search") as worker:
            try:
                future = worker.submit(work)
                while not future.done() and (left := deadline - perf_counter()) > 0:
                    if stop and stop.is_set():
                        break
                    wait([future], min(left, STOP_POLL if stop else WAKE_EVERY))
            finally:
                self.state["node_limit"] = min(limit, least) if time or stop else 0
        return future.result()

    def use_symmetries(self) -> Symmetries:
        """Make ready for the solver's search and for canonical forms."""
        # Kept here, since threads that fill the cache at once each get a group of their own.
        self._group = group = symmetries(self.variant[0])
        self.state["symmetries"] = group.table.ctypes.data
        self.state["symmetry_count"] = len(group.table)
        self.state["has_twins"] = group.has_twins
        return group

    def forget(self) -> None:
        self._table.fill(0)

    def key(self) -> int:
        """A hash of the position's canonical form. This and the next need symmetries."""
        return int(canonical.canonicalise(self.state))

    def symmetric_groups(self, moves: Sequence[Move]) -> dict[int, list[Move]]:
        """The moves, by the key of the position that they leave."""
        keys = np.empty(len(moves), np.uint64)
        canonical.keys_after(self.state, self.encode(moves), keys)
        groups: dict[int, list[Move]] = {}
        for move, key in zip(moves, keys.tolist(), strict=True):
            groups.setdefault(key, []).append(move)
        return groups

    def tally(
        self, plies: int, quiet_draws: bool = False, most: int = UNLIMITED
    ) -> tuple[int, int, int, int]:
        """As `traps.tally_moves`. With no ``plies``, nothing is searched."""
        return traps.tally_moves(self.state, plies, most if plies else 0, quiet_draws)

    def prove(self, plies: int) -> int:
        return search.prove(self.state, plies)

    def encode(self, moves: Sequence[Move]) -> np.ndarray:
        indices = self._indices
        return np.array([indices[m.source] << 8 | indices[m.target] for m in moves], np.int64)

    def decode(self, code: int) -> Move:
        """A move of the position that is set up."""
        names, target = torus.torus(self.variant[0]).names, code & 255
        return Move(names[code >> 8], names[target], bool(self.state["cells"][target]))

    def prove_after(self, moves: Sequence[Move], plies: int) -> dict[Move, int]:
        """The verdict after each move. The last moves are missing if the budget ran out."""
        verdicts = np.empty(len(moves), np.int64)
        done = search.prove_after(self.state, self.encode(moves), plies, verdicts)
        return dict(zip(moves, verdicts[:done].tolist(), strict=False))

    def rate_traps(self, moves: Sequence[Move], plies: int, to_draw: int) -> dict[Move, float]:
        """Each move's worth as a trap. The last moves are missing if the budget ran out."""
        ratings = np.empty(len(moves), np.float64)
        done = traps.rate_traps(self.state, self.encode(moves), plies, to_draw, ratings)
        return dict(zip(moves, ratings[:done].tolist(), strict=False))
