"""The solver's search on an executor's workers, which share no memory.

A position goes to a worker with a budget of nodes. If that runs out, it is split as `defence.hold`
would go on: into all the attacker's merges at once, or into the defences one after another. So no
task is long. The verdicts go into the caller's table, and from there into its checkpoints.
"""

import heapq
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from topogames.aether.engine.kernel import OPEN, PROVED, REFUTED, canonical, defence
from topogames.aether.engine.limits import Limits
from topogames.aether.engine.searcher import Searcher, cells_after
from topogames.aether.rules.board import Board
from topogames.aether.rules.moves import Player, Position
from topogames.aether.rules.positions import write_position
from topogames.aether.solver.monitor import Monitor
from topogames.aether.solver.threaded import ThreadedSearch, new_table
from topogames.core.parallel import Tasks

LOCAL_NODES = 2_000
"""A position that takes no more nodes than this is not worth sending to a worker."""
TASK_NODES = 1_000_000
SETTINGS = ("scarcity", "shape_scarcity", "canonical_above")
"""The fields of the kernel's state that a worker takes from the caller."""


class Task(NamedTuple):
    cells: tuple[int, ...]
    plies: int
    is_root: bool


class TaskResult(NamedTuple):
    verdict: int | None
    """That of `defence.hold`, or `None` if the nodes ran out."""
    defence: int
    nodes: int


def _search(searcher: Searcher, task: Task, nodes: int) -> TaskResult:
    state = searcher.state
    searcher.set_cells(task.cells)
    state["root_plies"] = task.plies if task.is_root else -1
    state["nodes"], state["node_limit"] = 0, nodes
    verdict = defence.hold(state, task.plies)
    is_cut_short = verdict == OPEN and searcher.is_stopped
    return TaskResult(None if is_cut_short else verdict, int(state["defence"]), searcher.nodes)


def _search_on_worker(
    board: Board, memory: int, settings: tuple[int, ...], task: Task, nodes: int
) -> TaskResult:
    searcher = Searcher(board, Limits(), _worker_table(board.size, board.types, memory, settings))
    searcher.use_symmetries()
    for name, value in zip(SETTINGS, settings, strict=True):
        searcher.state[name] = value
    return _search(searcher, task, nodes)


@lru_cache(maxsize=1)
def _worker_table(size: int, types: int, memory: int, settings: tuple[int, ...]) -> np.ndarray:
    """A process's tasks share one table for as long as all these arguments stay the same."""
    return new_table(size, memory)


@dataclass(order=True)
class _Branch:
    rank: tuple[int, ...]
    """Its place among its siblings, after those of its ancestors: the least goes first."""
    task: Task = field(compare=False)
    parent: "_Branch | None" = field(default=None, compare=False)
    moves: list[int] = field(default_factory=list, compare=False)
    verdicts: list[int] = field(default_factory=list, compare=False)
    result: tuple[int, int] | None = field(default=None, compare=False)

    @property
    def is_wanted(self) -> bool:
        return self.result is None and (self.parent is None or self.parent.is_wanted)


class DistributedSearch(ThreadedSearch):
    """It keeps two tasks under way for each of the executor's ``capacity``, or else ``threads``."""

    def __init__(
        self, board: Board, threads: int, memory: int, monitor: Monitor, executor: Executor
    ) -> None:
        super().__init__(board, 1, memory, monitor)
        self._executor, self._threads, self._memory = executor, threads, memory
        self._searcher = self.searchers[0]
        self._ready: list[_Branch] = []

    def hold(self, board: Board, plies: int, stage: str) -> tuple[int, int]:
        self._searcher.load(board)
        settings = tuple(int(self._searcher.state[name]) for name in SETTINGS)
        # The board is sent without its moves, which the workers do not need.
        on_worker = partial(
            _search_on_worker, Board.from_text(board.to_text()), self._memory, settings
        )
        root = _Branch((), Task(board.cells, plies, True))
        self._ready = [root]
        sent = Tasks[_Branch, TaskResult](self._executor)
        try:
            while root.result is None:
                self.monitor.tick(stage)
                capacity = getattr(self._executor, "capacity", 0) or self._threads
                if self._ready and len(sent) < 2 * capacity:
                    branch = heapq.heappop(self._ready)
                    if branch.is_wanted and not self._settle_locally(branch):
                        sent.submit(branch, partial(on_worker, branch.task, TASK_NODES))
                elif finished := sent.collect(self.monitor.until_next_tick()):
                    branch, result = finished
                    if not self._take_result(branch, result) and branch.is_wanted:
                        self._split(branch)
        finally:
            sent.cancel()
        return root.result

    def _settle_locally(self, branch: _Branch) -> bool:
        return self._take_result(branch, _search(self._searcher, branch.task, LOCAL_NODES))

    def _take_result(self, branch: _Branch, result: TaskResult) -> bool:
        """Return whether the result settles the branch."""
        self.monitor.nodes += result.nodes
        if result.verdict is not None:
            self._settle(branch, result.verdict, result.defence)
        return result.verdict is not None

    def _split(self, branch: _Branch) -> None:
        attacking = branch.task.plies & 1
        branch.moves = self._merges(branch.task) if attacking else self._defences(branch.task)
        if not branch.moves:
            self._settle(branch, REFUTED if attacking else PROVED, 0)
        for index in range(len(branch.moves))[: None if attacking else 1]:
            self._queue_child(branch, index)

    def _queue_child(self, branch: _Branch, index: int) -> None:
        cells = cells_after(branch.task.cells, branch.moves[index])
        task = Task(cells, branch.task.plies - 1, False)
        heapq.heappush(self._ready, _Branch((*branch.rank, index), task, branch))

    def _settle(self, branch: _Branch, verdict: int, move: int) -> None:
        branch.result = verdict, move
        self._searcher.set_cells(branch.task.cells)
        defence.store_verdict(self._searcher.state, branch.task.plies, verdict)
        if (parent := branch.parent) is None or not parent.is_wanted:
            return
        verdicts = parent.verdicts
        verdicts.append(verdict)
        is_last = len(verdicts) == len(parent.moves)
        if parent.task.plies & 1:
            if verdict != REFUTED or is_last:
                self._settle(parent, verdict, 0)
        elif verdict == REFUTED or is_last or verdicts.count(OPEN) == defence.MOST_OPEN_DEFENCES:
            self._settle(parent, min(verdicts), parent.moves[branch.rank[-1]])
        else:
            self._queue_child(parent, len(verdicts))

    def _safe_moves(self, task: Task) -> list[int]:
        text = write_position(Position(task.cells, self._searcher.variant[1], Player.FIRST, 0))
        moves = Board.from_text(text, draw_after=None).safe_moves()
        codes: list[int] = self._searcher.encode(moves).tolist()
        return codes

    def _merges(self, task: Task) -> list[int]:
        """The safe merges, with one for all that lead to symmetric positions."""
        state = self._searcher.state
        is_canonical = len(task.cells) - task.cells.count(0) - 1 > self.canonical_above
        distinct: dict[int, int] = {}
        for move in self._safe_moves(task):
            if task.cells[move & 255]:
                self._searcher.set_cells(cells_after(task.cells, move))
                key = canonical.canonicalise(state) if is_canonical else state["key"]
                distinct.setdefault(int(key), move)
        return list(distinct.values())

    def _defences(self, task: Task) -> list[int]:
        """The safe moves, best first by the ratings that a search of one node leaves behind."""
        state, plies = self._searcher.state, task.plies
        state["ratings"][plies >> 1] = 0
        _search(self._searcher, Task(task.cells, plies, True), 1)
        rated = np.flatnonzero(ratings := state["ratings"][plies >> 1])
        worth = dict(
            zip(state["moves"][plies][rated].tolist(), ratings[rated].tolist(), strict=True)
        )
        return sorted(self._safe_moves(task), key=lambda move: -worth.get(move, 0))
