"""The kernel's whole state as one record: Numba passes it as a single pointer."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from topogames.aether.engine.kernel import MAX_PLIES

CELLS = 144
TYPES = 16
"""Twelve, padded to fill a vector."""
LANES = 8
WORDS = 3
"""A set of cells takes three 64-bit words."""
BUCKET = 4

STATE = np.dtype(
    [
        # near[cell] copies the tokens on the cell's neighbours, so that one load fetches them.
        ("near", np.uint16, (CELLS * LANES,)),
        ("cells", np.uint16, (CELLS,)),
        ("occupied", np.uint64, (WORDS,)),
        ("key", np.uint64),
        ("carriers", np.uint8, (TYPES,)),  # 255 for the types that are not in play
        # Fixed by the size and the number of types.
        ("cell_count", np.int64),
        ("degree", np.int64),
        ("types", np.int64),
        ("full", np.int64),
        # A position is drawn once a type is down to `scarcity` carriers, or to `shape_scarcity`
        # while more than `shape_tokens` tokens are left.
        ("scarcity", np.int64),
        ("shape_scarcity", np.int64),
        ("shape_tokens", np.int64),
        ("mirror", np.uint8, (CELLS,)),  # each cell shifted by half the board; all 0 on odd sizes
        ("colours", np.uint8, (CELLS,)),  # 0 or 1, as on a chess board
        ("neighbours", np.uint8, (CELLS * LANES,)),
        ("near_slots", np.uint16, (CELLS * LANES,)),  # where in `near` each cell's token is copied
        ("reach", np.uint64, (CELLS * WORDS,)),  # each cell with its neighbours, as a set
        ("cell_keys", np.uint64, (CELLS,)),  # `key` sums each token times its cell's key
        # The transposition table is a NumPy array that the owner of this record keeps alive.
        ("table", np.uint64),
        ("table_shift", np.uint64),
        # Only for the solver and canonical forms. The symmetries are an array, as the table is.
        ("symmetries", np.uint64),
        ("symmetry_count", np.int64),
        ("has_twins", np.bool_),
        ("image", np.int64, (CELLS,)),
        ("origins", np.uint8, (CELLS,)),
        ("trial", np.uint8, (CELLS,)),
        ("blocks", np.int64, (TYPES,)),
        ("canonical_above", np.int64),  # with more tokens, look up the canonical form
        ("threats", np.int64, (8,)),
        ("root_plies", np.int64),  # the level that must be searched, not looked up
        ("defence", np.int64),  # the last move that was found to hold
        ("thread_offset", np.float64),  # how far into each list of merges a thread begins
        ("ratings", np.uint16, (MAX_PLIES // 2 + 1, CELLS * LANES)),
        ("nodes", np.int64),
        ("node_limit", np.int64),  # another thread lowers it to stop the search
        ("moves", np.uint16, (MAX_PLIES + 1, CELLS * LANES)),  # a list for each level
    ],
    align=True,
)
STATE_TYPE = numba.from_dtype(STATE)

State = Any
"""One element of an array of `STATE`."""

F = TypeVar("F", bound=Callable[..., Any])


def inline(function: F) -> F:
    """Compile a function that only other compiled code calls."""
    return cast(F, numba.njit(forceinline=True)(function))
