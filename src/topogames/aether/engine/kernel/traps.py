"""Rating moves by how likely a careful opponent is to go wrong after them."""

import numpy as np
from numba import boolean, float64, int64

from topogames.aether.engine.kernel import OPEN, PROVED
from topogames.aether.engine.kernel.intrinsics import popcount
from topogames.aether.engine.kernel.layout import LANES, STATE_TYPE, State
from topogames.aether.engine.kernel.position import list_safe_moves, make, overlap, tokens, unmake
from topogames.aether.engine.kernel.search import is_stopped, prove
from topogames.core.jit import jit

# A rating is the share of safe replies that lose, with three corrections tuned by matches.
CARRIER_PENALTY = 0.2
"""Taken off for each carrier that the move or a sound reply removes, since scarce types draw."""
SIZE_PENALTY = 0.04
"""Taken off on 3×3 and 4×4 for moving or making a set that lacks one type.

A few of those leave no trap to set there. On 5×5 the penalty would halve the wins.
"""
UNSAFE_BONUS = 0.1
"""Added in proportion to the share of replies that lose at once."""


@jit(int64(STATE_TYPE, int64[::1], int64, int64, float64[::1]))
def rate_traps(s: State, moves: np.ndarray, plies: int, to_draw: int, ratings: np.ndarray) -> int:
    """Rate safe moves, looking ``plies`` past each reply. Return how many were finished.

    ``to_draw`` is how many more quiet plies draw the game.
    """
    for index in range(len(moves)):
        rating = -CARRIER_PENALTY * overlap(s, moves[index])
        quiet_reply_draws = to_draw == 2 and not s.cells[moves[index] & 255]
        undo = make(s, moves[index])
        lacking = s.types - popcount(s.cells[moves[index] & 255])
        rating -= SIZE_PENALTY * (lacking == 1 and s.degree < LANES)
        s.nodes += 1
        safe = list_safe_moves(s, 0)
        total = 0.0
        for number in range(safe):
            reply = int64(s.moves[0, number])
            loses = False
            if plies > 1 and (s.cells[reply & 255] or not quiet_reply_draws):
                undo_reply = make(s, reply)
                loses = prove(s, plies) == PROVED
                unmake(s, reply, undo_reply)
            total += 1.0 if loses else -CARRIER_PENALTY * overlap(s, reply)
        rating += total / max(safe, 1) + UNSAFE_BONUS * (1 - safe / (tokens(s) * s.degree))
        unmake(s, moves[index], undo)
        if is_stopped(s):
            return index
        ratings[index] = rating
    return len(moves)


@jit((STATE_TYPE, int64, int64, boolean))
def tally_moves(s: State, plies: int, most: int, quiet_draws: bool) -> tuple[int, int, int, int]:
    """Count the hot pairs and the safe moves; and of those, how many lose, and how many may.

    It looks ``plies`` past each move, unless there is a hot pair or over ``most`` safe moves.
    """
    hot = lost = unsettled = 0
    for slot in range(s.cell_count * LANES):
        hot += slot % LANES < s.degree and s.cells[slot // LANES] | s.near[slot] == s.full
    safe = list_safe_moves(s, 0)
    for number in range(0 if hot or safe > most else safe):
        move = int64(s.moves[0, number])
        if s.cells[move & 255] or not quiet_draws:
            undo = make(s, move)
            verdict = prove(s, plies)
            unmake(s, move, undo)
            lost, unsettled = lost + (verdict == PROVED), unsettled + (verdict == OPEN)
    return hot // 2, safe, lost, unsettled
