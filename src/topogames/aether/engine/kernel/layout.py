"""The kernel's whole state as one record: Numba passes it as a single pointer."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

CELLS = 144
LANES = 8
WORDS = 3
"""A set of cells takes three 64-bit words."""
MAX_PLIES = 127
BUCKET = 4

STATE = np.dtype(
    [
        # near[cell] mirrors the tokens on the cell's neighbours, so that one load fetches them.
        ("near", np.uint16, (CELLS * LANES,)),
        ("cells", np.uint16, (CELLS,)),
        ("occupied", np.uint64, (WORDS,)),
        ("key", np.uint64),
        # Fixed by the size and the number of types.
        ("cell_count", np.int64),
        ("degree", np.int64),
        ("full", np.int64),
        ("neighbours", np.uint8, (CELLS * LANES,)),
        ("mirrors", np.uint16, (CELLS * LANES,)),  # where in `near` each cell's token is mirrored
        ("reach", np.uint64, (CELLS * WORDS,)),  # each cell with its neighbours, as a set
        ("salts", np.uint64, (CELLS,)),
        # The transposition table is a NumPy array that the owner of this record keeps alive.
        ("table", np.uint64),
        ("table_shift", np.uint64),
        ("nodes", np.int64),
        ("node_limit", np.int64),  # another thread lowers it to stop the search
        ("moves", np.uint16, (MAX_PLIES + 1, CELLS * LANES)),  # a list for each level
    ],
    align=True,
)
RECORD = numba.from_dtype(STATE)

State = Any
"""One element of an array of `STATE`."""

F = TypeVar("F", bound=Callable[..., Any])


def inner(function: F) -> F:
    """Compile a function that only other compiled code calls."""
    return cast(F, numba.njit(forceinline=True)(function))


def entry(signature: Any) -> Callable[[F], F]:
    """Compile and cache a function that Python calls, or that calls itself.

    Without its signature, a cached recursive function crashes the next process that loads it.
    """
    return cast(Callable[[F], F], numba.njit(signature, cache=True, nogil=True))
