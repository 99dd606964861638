"""The solver's search, which steers the defender towards a lemma.

`search.prove` takes the first defence that is not yet lost. This one chooses with care, since the
size of a proof depends on little else, and gives up on a line at the first merge left unanswered.
"""

import numpy as np
from numba import boolean, int64, void

from topogames.aether.engine.kernel import MAX_PLIES, OPEN, PROVED, REFUTED
from topogames.aether.engine.kernel.canonical import canonicalise
from topogames.aether.engine.kernel.colours import colour_defence, types_on
from topogames.aether.engine.kernel.intrinsics import popcount, trailing_zeros
from topogames.aether.engine.kernel.layout import LANES, STATE_TYPE, State, inline
from topogames.aether.engine.kernel.position import (
    is_mirrored,
    is_scarce,
    list_safe_moves,
    make,
    tokens,
    unmake,
)
from topogames.aether.engine.kernel.search import is_stopped
from topogames.aether.engine.kernel.table import NEVER, probe, store
from topogames.aether.engine.kernel.threats import excess_carriers, list_parries, list_threats
from topogames.core.jit import jit

MOST_OPEN_DEFENCES = 4
"""A depth is called too shallow once this many defences have neither held nor lost."""
MOST_ESTIMATED = 16
"""How many of the defences get an estimate of their proof's size."""
# Ratings fall in three bands: rated quickly, estimated, and the smallest estimate so far.
QUICK, ESTIMATED, SMALLEST = 20_000, 40_000, 65_000


@inline
def _quick_rating(s: State, move: int) -> int:
    """The best move leaves a type scarce and lands beside its carriers, to make it scarcer yet."""
    source, target = move >> 8, move & 255
    moved, met = int64(s.cells[source]), int64(s.cells[target])
    best, total, types = -(1 << 14), 0, moved | met
    while types:
        kind = trailing_zeros(types)
        types &= types - 1
        beside = -(moved >> kind & 1)
        for lane in range(LANES):
            beside += s.near[target * LANES + lane] >> kind & 1
        left = s.carriers[kind] - ((moved & met) >> kind & 1)
        best = max(best, 24 * min(beside, 2) - 64 * left)
        total += beside
    return int(best + 2 * total + 4 * popcount(moved & met) + (met != 0))


@inline
def _settles(s: State, move: int) -> bool:
    """Whether a move on an even board leaves no win, by the mirror or by colours."""
    undo = make(s, move)
    settles = is_mirrored(s) or not (types_on(s, 0) and types_on(s, 1)) or colour_defence(s)
    unmake(s, move, undo)
    return bool(settles)


@inline
def _proof_size(s: State, move: int, enough: int) -> int:
    """A guess at the size of the proof after a move: its answers, weighed by what they leave."""
    undo = make(s, move)
    size = 0
    for index in range(list_parries(s, 0)):
        merge = int64(s.moves[0, index])
        undo_merge = make(s, merge)
        excess = excess_carriers(s)
        excess = excess - list_threats(s, excess, 1) if s.shape_scarcity else 1
        unmake(s, merge, undo_merge)
        size += 1 << 4 * min(excess - 1, 3) if excess > 0 else 0
        if size >= enough:
            break
    unmake(s, move, undo)
    return size


@inline
def _pick_best(s: State, plies: int, place: int, count: int) -> None:
    """Move the best rated of the moves from ``place`` on to ``place``."""
    best = place
    for index in range(place + 1, count):
        if s.ratings[plies >> 1, index] > s.ratings[plies >> 1, best]:
            best = index
    moves, ratings = s.moves[plies], s.ratings[plies >> 1]
    moves[place], moves[best] = moves[best], moves[place]
    ratings[place], ratings[best] = ratings[best], ratings[place]


@inline
def _rate_defences(s: State, plies: int) -> int:
    """List the safe moves and rate them: all quickly, and the best by the size of their proof.

    If one settles the matter at once, it is listed alone.
    """
    count = list_safe_moves(s, plies)
    for index in range(count):
        move = int64(s.moves[plies, index])
        if s.mirror[0] and _settles(s, move):
            s.moves[plies, 0] = move
            return 1
        s.ratings[plies >> 1, index] = QUICK + _quick_rating(s, move)
    least = 1 << 14
    for place in range(min(count, MOST_ESTIMATED)):
        _pick_best(s, plies, place, count)
        size = _proof_size(s, int64(s.moves[plies, place]), least)
        s.ratings[plies >> 1, place] = SMALLEST - size if size < least else ESTIMATED - place
        least = min(least, size)
        if not least:
            break
    return count


@inline
def _table_key(s: State, plies: int) -> int:
    return canonicalise(s) if plies & 1 and plies > 3 and tokens(s) > s.canonical_above else s.key


@inline
def _bounds(verdict: int, plies: int) -> int:
    return 1 << 8 if verdict == PROVED else plies if verdict == OPEN else NEVER


@jit(int64(STATE_TYPE, int64))
def hold(s: State, plies: int) -> int:
    """As `prove`, but `OPEN` means that ``plies // 2`` defending moves settle nothing."""
    if is_stopped(s):
        return OPEN
    s.nodes += 1
    attacking, excess = plies & 1, excess_carriers(s)
    needs_a_move = plies == s.root_plies and not attacking
    if (is_scarce(s) and not needs_a_move) or (attacking and is_mirrored(s)):
        return REFUTED
    if not attacking and excess == 1 and list_threats(s, 1, 1):
        s.defence = s.threats[0]
        return REFUTED
    move = colour_defence(s)
    if move:
        s.defence = move
        return REFUTED
    if plies == 1:
        return OPEN if list_parries(s, plies) else REFUTED
    if excess > plies >> 1 and not s.mirror[0]:
        return OPEN

    key = _table_key(s, plies)
    bounds = probe(s, key, plies) if plies != s.root_plies else 0
    if bounds >> 8:
        return PROVED
    if bounds >= plies:
        return REFUTED if bounds == NEVER else OPEN

    if attacking:
        verdict, count = REFUTED, list_parries(s, plies)
        first = int(count * s.thread_offset)
        for index in range(count):
            move = int64(s.moves[plies, (first + index) % count])
            undo = make(s, move)
            verdict = hold(s, plies - 1)
            unmake(s, move, undo)
            if verdict != REFUTED:
                break
    else:
        verdict, count, unsettled = PROVED, _rate_defences(s, plies), 0
        for place in range(count):
            _pick_best(s, plies, place, count)
            move = int64(s.moves[plies, place])
            undo = make(s, move)
            outcome = hold(s, plies - 1)
            unmake(s, move, undo)
            verdict, unsettled = min(verdict, outcome), unsettled + (outcome == OPEN)
            s.defence = move
            if verdict == REFUTED or unsettled == MOST_OPEN_DEFENCES:
                break

    if verdict != OPEN or not is_stopped(s):
        store(s, key, plies, _bounds(verdict, plies))
    return verdict


@jit(void(STATE_TYPE, int64, int64))
def store_verdict(s: State, plies: int, verdict: int) -> None:
    """Store what `hold` found in another process, unless the table already says more."""
    key = _table_key(s, plies)
    if verdict != OPEN or probe(s, key, plies) < plies:
        store(s, key, plies, _bounds(verdict, plies))


@jit(boolean(STATE_TYPE, boolean))
def is_settled(s: State, attacking: bool) -> bool:
    """Whether a lemma says that the player to move cannot win, or else cannot lose."""
    return is_scarce(s) or (attacking and is_mirrored(s)) or colour_defence(s) != 0


@jit(int64(STATE_TYPE, int64[:, ::1]))
def answer_merges(s: State, answers: np.ndarray) -> int:
    """List each merge that no lemma answers at once, with the quickest defence to it.

    Return their number, or -1 if the search was stopped or found a merge that wins.
    """
    count = 0
    for index in range(list_parries(s, MAX_PLIES)):
        merge = int64(s.moves[MAX_PLIES, index])
        undo = make(s, merge)
        verdict = REFUTED
        if not is_settled(s, False) and not (excess_carriers(s) == 1 and list_threats(s, 1, 1)):
            for plies in range(2, MAX_PLIES, 2):
                s.root_plies = plies
                verdict = hold(s, plies)
                if verdict != OPEN:
                    break
            answers[count, 0], answers[count, 1] = merge, s.defence
            count += 1
        unmake(s, merge, undo)
        if verdict != REFUTED:
            return -1
    return count
