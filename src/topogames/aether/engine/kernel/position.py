"""Making moves and finding the safe ones. A move is ``source << 8 | target``; 0 is no move.

Whatever speaks of safe moves assumes a position that is not hot.
"""

import numpy as np
from numba import int64, void

from topogames.aether.engine.kernel.intrinsics import popcount, safe_lanes, trailing_zeros
from topogames.aether.engine.kernel.layout import LANES, RECORD, WORDS, State, entry, inner

ONE = np.uint64(1)


@inner
def put(s: State, cell: int, token: int) -> None:
    s.key += s.salts[cell] * np.uint64(token - s.cells[cell])
    s.cells[cell] = token
    bit = ONE << np.uint64(cell & 63)
    s.occupied[cell >> 6] = s.occupied[cell >> 6] | bit if token else s.occupied[cell >> 6] & ~bit
    for lane in range(LANES):
        s.near[s.mirrors[cell * LANES + lane]] = token


@inner
def make(s: State, move: int) -> int:
    """Play a move, and return what `unmake` needs to take it back."""
    source, target = move >> 8 & 255, move & 255
    moved, met = int64(s.cells[source]), int64(s.cells[target])
    put(s, source, 0)
    put(s, target, moved | met)
    undo: int = moved << 16 | met
    return undo


@inner
def unmake(s: State, move: int, undo: int) -> None:
    put(s, move & 255, undo & 0xFFFF)
    put(s, move >> 8 & 255, undo >> 16)


@inner
def tokens(s: State) -> int:
    count: int = popcount(s.occupied[0]) + popcount(s.occupied[1]) + popcount(s.occupied[2])
    return count


@inner
def overlap(s: State, move: int) -> int:
    """How many types a move leaves with one carrier fewer."""
    count: int = popcount(s.cells[move >> 8] & s.cells[move & 255])
    return count


@inner
def safe_sources(s: State, target: int) -> int:
    lanes: int = safe_lanes(s, target, s.cells[target], s.full)
    return lanes


@inner
def lowest_move(s: State, target: int, lanes: int) -> int:
    move: int = int64(s.neighbours[target * LANES + trailing_zeros(lanes)]) << 8 | target
    return move


@inner
def add_moves(s: State, level: int, count: int, target: int) -> int:
    lanes = safe_sources(s, target)
    while lanes:
        s.moves[level, count] = lowest_move(s, target, lanes)
        count += 1
        lanes &= lanes - 1
    return count


@inner
def list_safe_merges(s: State, level: int) -> int:
    """Fill ``s.moves[level]``, by target and then by source, and return the count."""
    count = 0
    for word in range(WORDS):
        targets = s.occupied[word]
        while targets:
            count = add_moves(s, level, count, word * 64 + trailing_zeros(targets))
            targets &= targets - ONE
    return count


@inner
def list_safe_moves(s: State, level: int) -> int:
    """The safe merges, then the safe quiet moves."""
    count = list_safe_merges(s, level)
    for target in range(s.cell_count):
        if not s.cells[target]:
            count = add_moves(s, level, count, target)
    return count


@inner
def first_safe_move(s: State) -> int:
    for target in range(s.cell_count):
        lanes = safe_sources(s, target)
        if lanes:
            return lowest_move(s, target, lanes)
    return 0


@entry(void(RECORD, int64[::1]))
def set_up(s: State, cells: np.ndarray) -> None:
    for cell in range(len(cells)):
        put(s, cell, cells[cell])
