"""The search. It rests on one fact: the fastest win starts with a merge.

A position that is not hot is won exactly when some safe merge leaves a lost one, and lost exactly
when every safe move leaves a won one. So the attacker only merges, and no line can cycle.
"""

import numpy as np
from numba import int64

from topogames.aether.engine.kernel import OPEN, PROVED, REFUTED
from topogames.aether.engine.kernel.colours import colour_defence
from topogames.aether.engine.kernel.intrinsics import node_limit, trailing_zeros
from topogames.aether.engine.kernel.layout import STATE_TYPE, WORDS, State, inline
from topogames.aether.engine.kernel.position import (
    ONE,
    add_moves,
    first_safe_move,
    is_mirrored,
    is_scarce,
    list_safe_merges,
    list_safe_moves,
    make,
    overlap,
    safe_sources,
    unmake,
)
from topogames.aether.engine.kernel.table import NEVER, probe, store
from topogames.core.jit import jit


@inline
def is_stopped(s: State) -> bool:
    """Whether the search must stop. Once it has, `OPEN` means nothing and is not stored."""
    return bool(s.nodes >= node_limit(s))


@inline
def list_zugzwang_merges(s: State, level: int) -> int:
    """List the safe merges that might leave a zugzwang.

    A cell with two safe ways in keeps one of them unless the merge lands on it or next to it. A
    few such cells usually rule out every merge.
    """
    low, middle, high = s.occupied[0], s.occupied[1], s.occupied[2]
    for cell in range(s.cell_count):
        lanes = safe_sources(s, cell)
        if lanes & (lanes - 1):
            low &= s.reach[cell * WORDS]
            middle &= s.reach[cell * WORDS + 1]
            high &= s.reach[cell * WORDS + 2]
            if not low | middle | high:
                return 0
    count = 0
    for word, targets in enumerate((low, middle, high)):
        while targets:
            count = add_moves(s, level, count, word * 64 + trailing_zeros(targets))
            targets &= targets - ONE
    return count


@inline
def best_defence(s: State, level: int) -> int:
    """The safe move likeliest to hold: the merge that leaves the fewest carriers of types."""
    best, most = 0, -1
    for index in range(list_safe_merges(s, level)):
        move = int64(s.moves[level, index])
        shared = overlap(s, move)
        if shared > most:
            best, most = move, shared
    return best if best else first_safe_move(s)


@jit(int64(STATE_TYPE, int64))
def prove(s: State, plies: int) -> int:
    """Test that the player to move wins (odd ``plies``) or loses (even) within ``plies``."""
    if is_stopped(s):
        return OPEN
    s.nodes += 1
    if is_scarce(s) or (plies & 1 and is_mirrored(s)):
        return REFUTED
    if plies == 2:
        return OPEN if first_safe_move(s) else PROVED

    bounds = probe(s, s.key, plies) if plies > 4 else 0
    if 0 < bounds >> 8 <= plies:
        return PROVED
    if bounds & 255 >= plies:
        return REFUTED if bounds & 255 == NEVER else OPEN
    if plies > 4 and colour_defence(s):
        return REFUTED

    if plies & 1:
        verdict = OPEN if plies == 3 else REFUTED
        count = list_zugzwang_merges(s, plies) if plies == 3 else list_safe_merges(s, plies)
        for index in range(count):
            move = int64(s.moves[plies, index])
            undo = make(s, move)
            verdict = max(verdict, prove(s, plies - 1))
            unmake(s, move, undo)
            if verdict == PROVED:
                break
    else:
        # The first defence nearly always holds, so the rest are listed only when it fails.
        verdict = PROVED
        first = move = first_safe_move(s) if plies == 4 else best_defence(s, plies)
        index = count = 0
        while move:
            if move != first or not count:
                undo = make(s, move)
                verdict = prove(s, plies - 1)
                unmake(s, move, undo)
                if verdict != PROVED:
                    break
            if not count:
                count = list_safe_moves(s, plies)
            move = int64(s.moves[plies, index]) if index < count else 0
            index += 1

    if plies > 4 and verdict == PROVED:
        store(s, s.key, plies, plies << 8 | bounds & 255)
    elif plies > 4 and verdict == REFUTED:
        store(s, s.key, plies, NEVER)
    elif plies > 4 and not is_stopped(s):
        store(s, s.key, plies, bounds & 0xFF00 | plies)
    return verdict


@jit(int64(STATE_TYPE, int64[::1], int64, int64[::1]))
def prove_after(s: State, moves: np.ndarray, plies: int, verdicts: np.ndarray) -> int:
    """`prove` the position that each safe move leaves. Return how many were finished."""
    for index in range(len(moves)):
        undo = make(s, moves[index])
        verdicts[index] = prove(s, plies)
        unmake(s, moves[index], undo)
        if verdicts[index] == OPEN and is_stopped(s):
            return index
    return len(moves)
