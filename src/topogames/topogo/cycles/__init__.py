"""Rule 16: Pairs collapse when a cycle's Red Edges outweigh its Black ones.

Any such cycle can be shortened to one that alternates Red and Black. So a board is stable exactly
when its Red Edges are a minimum-weight perfect matching of its stones.

Stones 2k and 2k + 1 are the Home and Travel of Pair k. ``black`` is the table of Distances between
stones, and ``red`` has each Pair's Red value.
"""

import numpy as np

from topogames.topogo.cycles.matching import Loop, doomed_loops
from topogames.topogo.cycles.screen import CLEAR, UNDECIDED, screen

__all__ = ["Loop", "doomed_loops", "is_stable"]


def is_stable(black: np.ndarray, red: np.ndarray) -> bool:
    verdict = screen(black, red, np.zeros(len(black), np.int64))[0]
    return not doomed_loops(black, red) if verdict == UNDECIDED else verdict == CLEAR
