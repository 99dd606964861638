"""A part of a solve, as a worker gets it: one position, and a bounded search of it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from topogames.aether.engine.kernel import defence, position
from topogames.aether.engine.kernel.search import OPEN
from topogames.aether.engine.limits import Limits
from topogames.aether.engine.searcher import Searcher
from topogames.aether.solver.team import new_table

SETTINGS = ("scarcity", "shape_scarcity", "fold_above")


@dataclass(frozen=True)
class Setup:
    """What all the parts of a solve have in common."""

    size: int
    types: int
    memory: int
    settings: tuple[int, ...]
    """The state's `SETTINGS`."""


@dataclass(frozen=True)
class Part:
    cells: tuple[int, ...]
    plies: int
    is_root: bool


@dataclass(frozen=True)
class Finding:
    verdict: int | None
    """That of `defence.hold`, or `None` if the nodes ran out."""
    defence: int
    nodes: int


def search(searcher: Searcher, part: Part, nodes: int) -> Finding:
    state = searcher.state
    position.set_up(state, np.array(part.cells, np.int64))
    state["root_plies"] = part.plies if part.is_root else -1
    state["nodes"], state["node_limit"] = 0, nodes
    verdict = defence.hold(state, part.plies)
    is_cut_short = verdict == OPEN and searcher.spent
    return Finding(None if is_cut_short else verdict, int(state["defence"]), searcher.nodes)


def search_on_worker(setup: Setup, part: Part, nodes: int) -> Finding:
    """Each call has its own searcher. A process's calls share a table, as a team's threads do."""
    searcher = Searcher(setup.size, setup.types, Limits(), _table(setup))
    searcher.use_symmetries()
    for name, value in zip(SETTINGS, setup.settings, strict=True):
        searcher.state[name] = value
    return search(searcher, part, nodes)


@lru_cache(maxsize=1)
def _table(setup: Setup) -> np.ndarray:
    return new_table(setup.size, setup.memory)
