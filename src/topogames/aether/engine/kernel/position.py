"""Making moves and finding the safe ones. A move is ``source << 8 | target``; 0 is no move.

Whatever speaks of safe moves assumes a position that is not hot.
"""

import numpy as np
from numba import int64, void

from topogames.aether.engine.kernel.intrinsics import popcount, safe_lanes, trailing_zeros
from topogames.aether.engine.kernel.layout import LANES, STATE_TYPE, TYPES, WORDS, State, inline
from topogames.core.jit import jit

ONE = np.uint64(1)


@inline
def put(s: State, cell: int, token: int) -> None:
    s.key += s.cell_keys[cell] * np.uint64(token - s.cells[cell])
    s.cells[cell] = token
    bit = ONE << np.uint64(cell & 63)
    s.occupied[cell >> 6] = s.occupied[cell >> 6] | bit if token else s.occupied[cell >> 6] & ~bit
    for lane in range(LANES):
        s.near[s.near_slots[cell * LANES + lane]] = token


@inline
def count_carriers(s: State, types: int, change: int) -> None:
    while types:
        s.carriers[trailing_zeros(types)] += change
        types &= types - 1


@inline
def make(s: State, move: int) -> int:
    """Play a move, and return what `unmake` needs to take it back."""
    source, target = move >> 8 & 255, move & 255
    moved, met = int64(s.cells[source]), int64(s.cells[target])
    put(s, source, 0)
    put(s, target, moved | met)
    count_carriers(s, moved & met, -1)
    undo: int = moved << 16 | met
    return undo


@inline
def unmake(s: State, move: int, undo: int) -> None:
    put(s, move & 255, undo & 0xFFFF)
    put(s, move >> 8 & 255, undo >> 16)
    count_carriers(s, undo >> 16 & undo, 1)


@inline
def tokens(s: State) -> int:
    count: int = popcount(s.occupied[0]) + popcount(s.occupied[1]) + popcount(s.occupied[2])
    return count


@inline
def overlap(s: State, move: int) -> int:
    """How many types a move leaves with one carrier fewer."""
    count: int = popcount(s.cells[move >> 8] & s.cells[move & 255])
    return count


@inline
def is_near(s: State, cell: int, other: int) -> bool:
    """Whether the two are neighbours, or the same."""
    return bool(s.reach[other * WORDS + (cell >> 6)] >> (cell & 63) & 1)


@inline
def safe_sources(s: State, target: int) -> int:
    lanes: int = safe_lanes(s, target, s.cells[target], s.full)
    return lanes


@inline
def lowest_move(s: State, target: int, lanes: int) -> int:
    move: int = int64(s.neighbours[target * LANES + trailing_zeros(lanes)]) << 8 | target
    return move


@inline
def add_moves(s: State, level: int, count: int, target: int) -> int:
    lanes = safe_sources(s, target)
    while lanes:
        s.moves[level, count] = lowest_move(s, target, lanes)
        count += 1
        lanes &= lanes - 1
    return count


@inline
def list_safe_merges(s: State, level: int) -> int:
    """Fill ``s.moves[level]``, by target and then by source, and return the count."""
    count = 0
    for word in range(WORDS):
        targets = s.occupied[word]
        while targets:
            count = add_moves(s, level, count, word * 64 + trailing_zeros(targets))
            targets &= targets - ONE
    return count


@inline
def list_safe_moves(s: State, level: int) -> int:
    """The safe merges, then the safe quiet moves."""
    count = list_safe_merges(s, level)
    for target in range(s.cell_count):
        if not s.cells[target]:
            count = add_moves(s, level, count, target)
    return count


@inline
def first_safe_move(s: State) -> int:
    for target in range(s.cell_count):
        lanes = safe_sources(s, target)
        if lanes:
            return lowest_move(s, target, lanes)
    return 0


@inline
def least_carriers(s: State) -> int:
    least = s.carriers[0]
    for kind in range(1, TYPES):
        least = min(least, s.carriers[kind])
    return int(least)


@inline
def drawing_carriers(s: State, merges: int) -> int:
    """The count of carriers that a lemma calls a draw after ``merges`` more; 0 if none does."""
    return int(s.shape_scarcity if tokens(s) - merges > s.shape_tokens else s.scarcity)


@inline
def is_scarce(s: State) -> bool:
    return least_carriers(s) <= drawing_carriers(s, 0)


@inline
def is_mirrored(s: State) -> bool:
    """Whether the position is its own mirror image, so that the player to move cannot win."""
    cell = 0
    while cell < s.cell_count and s.cells[cell] == s.cells[s.mirror[cell]]:
        cell += 1
    return bool(s.mirror[0] and cell == s.cell_count)


@jit(void(STATE_TYPE, int64[::1]))
def set_up(s: State, cells: np.ndarray) -> None:
    for kind in range(TYPES):
        s.carriers[kind] = 0 if kind < s.types else 255
    for cell in range(len(cells)):
        put(s, cell, cells[cell])
        count_carriers(s, cells[cell], 1)
