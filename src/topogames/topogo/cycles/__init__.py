"""Rule 16: Pairs collapse when a cycle's Red Edges outweigh its Black ones.

Any such cycle can be shortened to one that alternates Red and Black. So a board is stable exactly
when its Red Edges are a minimum-weight perfect matching of its stones.

Stones 2k and 2k + 1 are the Home and Travel of Pair k. ``black`` is the table of Distances between
stones, and ``red`` has each Pair's Red value.
"""

import numpy as np

from topogames.topogo.cycles.matching import Loop, loops_by_matching
from topogames.topogo.cycles.screen import CLEAR, UNDECIDED, VIOLATED, screen

__all__ = ["Loop", "doomed_loops", "is_stable"]

_ROOM = 1 << 59
"""The screen's sums must stay below this."""


def is_stable(black: np.ndarray, red: np.ndarray) -> bool:
    verdict = screen(black, red, np.zeros(len(black), np.int64))[0]
    return not loops_by_matching(black, red) if verdict == UNDECIDED else verdict == CLEAR


def doomed_loops(black: np.ndarray, red: np.ndarray) -> list[Loop]:
    """Cycles that between them hold every Pair to be destroyed; none on a stable board."""
    verdict, walk = screen(black, red, np.zeros(len(black), np.int64))
    if verdict == CLEAR:
        return []
    if verdict == VIOLATED and _is_whole_story(black, red, walk[::-1]):
        return [Loop.through(walk[::-1].tolist(), black, red)]
    return loops_by_matching(black, red)


def _is_whole_story(black: np.ndarray, red: np.ndarray, entries: np.ndarray) -> bool:
    """Whether `loops_by_matching` would stop at this one cycle, as it usually does.

    It would if trading the cycle's Red Edges for its Black ones gives a best matching under the
    weights that it uses, and the screen can tell that many times faster.
    """
    scale = len(red) + 1
    if int(black.max()) * scale**2 * len(black) ** 2 >= _ROOM:
        return False
    spared = np.ones(len(red), np.int64)
    spared[entries >> 1] = 0
    homes = np.arange(0, len(black), 2)
    weights = (black * scale + 1) * scale
    weights[homes, homes + 1] = weights[homes + 1, homes] = red * scale**2 + spared
    traded = np.column_stack([entries ^ 1, np.roll(entries, -1)]).ravel()
    order = np.concatenate([traded, np.flatnonzero(spared.repeat(2))])
    weights = np.ascontiguousarray(weights[order][:, order])
    matched = weights.diagonal(1)[::2].copy()
    return screen(weights, matched, np.zeros(len(black), np.int64))[0] == CLEAR
