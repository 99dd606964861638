"""Which Pairs an unstable board loses, by minimum-weight perfect matching."""

from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np
import rustworkx


@dataclass(frozen=True)
class Loop:
    """A violating cycle. It enters each Pair by the stone listed, and leaves by the other."""

    entries: tuple[int, ...]
    red: int
    black: int

    @classmethod
    def through(cls, entries: list[int], black: np.ndarray, red: np.ndarray) -> Self:
        links = zip(entries, entries[1:] + entries[:1], strict=True)
        black_sum = sum(int(black[entry ^ 1, following]) for entry, following in links)
        return cls(tuple(entries), sum(int(red[entry >> 1]) for entry in entries), black_sum)

    @property
    def pairs(self) -> list[int]:
        return [stone >> 1 for stone in self.entries]


def loops_by_matching(black: np.ndarray, red: np.ndarray) -> list[Loop]:
    """Cycles that between them hold every Pair to be destroyed; none on a stable board.

    Take the sets of disjoint cycles with the greatest excess of Red over Black, and of those the
    ones with the fewest Pairs: each Pair in any of them goes. Every such set is a best matching, so
    we keep asking for the one that drops the most Pairs not yet doomed, until it drops none.
    """
    blacks, reds = black.tolist(), red.tolist()
    scale = len(reds) + 1
    # Value outranks the number of Black Edges, which outranks the number of Pairs spared.
    ceiling = (max(map(max, blacks), default=0) + 1) * scale * scale
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph(multigraph=False)
    graph.add_nodes_from([None] * len(blacks))
    graph.extend_from_weighted_edge_list(
        [
            (a, b, ceiling - (blacks[a][b] * scale + 1) * scale)
            for a, b in combinations(range(len(blacks)), 2)
        ]
    )
    loops: list[Loop] = []
    doomed: set[int] = set()
    while True:
        for pair, value in enumerate(reds):
            weight = ceiling - value * scale * scale - (pair not in doomed)
            graph.update_edge(2 * pair, 2 * pair + 1, weight)
        matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        fresh = [loop for loop in _loops(matching, black, red) if not doomed >= set(loop.pairs)]
        if not fresh:
            return loops
        loops += fresh
        doomed.update(pair for loop in fresh for pair in loop.pairs)


def _loops(matching: set[tuple[int, int]], black: np.ndarray, red: np.ndarray) -> list[Loop]:
    """Where a matching differs from the Red Edges, the two alternate round cycles."""
    partner = {a: b for edge in matching for a, b in (edge, edge[::-1])}
    loops = []
    seen: set[int] = set()
    for pair in range(len(red)):
        if pair in seen or partner[2 * pair] == 2 * pair + 1:
            continue
        entries = [2 * pair]
        while (stone := partner[entries[-1] ^ 1]) != entries[0]:
            entries.append(stone)
        loops.append(Loop.through(entries, black, red))
        seen.update(loops[-1].pairs)
    return loops
