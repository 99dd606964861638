"""One form for all positions that a symmetry and a renaming of types turn into each other.

The form is the greatest list of tokens that any symmetry gives. Types are renamed on the way: they
start as one block, and each token met splits every block into the types it has, which take the
lower letters, and the rest.
"""

import numpy as np
from numba import int64, uint64, void

from topogames.aether.engine.kernel.intrinsics import byte_at, popcount
from topogames.aether.engine.kernel.layout import STATE_TYPE, State, inline
from topogames.aether.engine.kernel.position import make, unmake
from topogames.core.jit import jit


@inline
def _renamed(s: State, blocks: int, token: int) -> int:
    value = offset = 0
    for block in range(blocks if token else 0):
        value |= (1 << popcount(token & s.blocks[block])) - 1 << offset
        offset += popcount(s.blocks[block])
    return value


@inline
def _split(s: State, blocks: int, token: int) -> int:
    for block in range(blocks - 1, -1, -1):
        inside = s.blocks[block] & token
        if inside and inside != s.blocks[block]:
            for later in range(blocks, block, -1):
                s.blocks[later] = s.blocks[later - 1]
            s.blocks[block], s.blocks[block + 1] = inside, s.blocks[block] ^ inside
            blocks += 1
    return blocks


@inline
def _try(s: State, row: int, choices: int) -> int:
    """Keep one symmetry's image if it is the greatest yet. Return how many choices it offered.

    Twins go greater first. Where they differ but rename alike, a bit of ``choices`` decides.
    """
    s.blocks[0], blocks, offered, is_greater = s.full, 1, 0, False
    for slot in range(s.cell_count):
        if not s.has_twins:
            s.trial[slot] = byte_at(row + slot)
        elif not slot & 1:
            a, b = byte_at(row + slot), byte_at(row + slot + 1)
            lead = _renamed(s, blocks, s.cells[a]) - _renamed(s, blocks, s.cells[b])
            if lead == 0 and s.cells[a] != s.cells[b]:
                lead, offered = -(choices >> offered & 1), offered + 1
            s.trial[slot], s.trial[slot + 1] = (b, a) if lead < 0 else (a, b)
        token = s.cells[s.trial[slot]]
        value = _renamed(s, blocks, token)
        if value < s.image[slot] and not is_greater:
            return offered
        is_greater = is_greater or value > s.image[slot]
        s.image[slot] = value
        blocks = _split(s, blocks, token) if token else blocks
    for slot in range(s.cell_count if is_greater else 0):
        s.origins[slot] = s.trial[slot]
    return offered


@jit(uint64(STATE_TYPE))
def canonicalise(s: State) -> int:
    """Fill ``s.image`` with the form and ``s.origins`` with each token's cell. Return a hash."""
    largest = 0
    for cell in range(s.cell_count):
        s.image[cell], largest = -1, max(largest, popcount(s.cells[cell]))
    # The table comes in one run of rows for each cell, or pair of twins, that can come first.
    run = s.symmetry_count // (s.cell_count >> int64(s.has_twins))
    for first in range(0, s.symmetry_count, run):
        row = int64(s.symmetries) + first * s.cell_count
        leading = max(
            popcount(s.cells[byte_at(row)]), popcount(s.cells[byte_at(row + s.has_twins)])
        )
        for index in range(run if leading == largest else 0):
            choices = offered = 0
            while choices < 1 << offered:
                offered = max(offered, _try(s, row + index * s.cell_count, choices))
                choices += 1
    key = np.uint64(0x5851F42D4C957F2D)
    for slot in range(s.cell_count):
        key += s.cell_keys[slot] * uint64(s.image[slot])
    return key  # type: ignore[return-value]


@jit(void(STATE_TYPE, int64[::1], uint64[::1]))
def keys_after(s: State, moves: np.ndarray, keys: np.ndarray) -> None:
    """The hash of the form that each move leaves."""
    for index in range(len(moves)):
        undo = make(s, moves[index])
        keys[index] = canonicalise(s)
        unmake(s, moves[index], undo)
