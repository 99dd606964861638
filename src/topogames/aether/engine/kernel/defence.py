"""The solver's search, which steers the defender towards a lemma.

`search.prove` takes the first defence that is not yet lost. This one chooses with care, since the
size of a proof depends on little else, and gives up on a line at the first merge left unanswered.
"""

import numpy as np
from numba import boolean, int64

from topogames.aether.engine.kernel.canonical import canonise
from topogames.aether.engine.kernel.intrinsics import popcount, trailing_zeros
from topogames.aether.engine.kernel.layout import LANES, MAX_PLIES, RECORD, State, entry, inner
from topogames.aether.engine.kernel.position import (
    is_mirrored,
    is_scarce,
    list_safe_moves,
    make,
    tokens,
    unmake,
)
from topogames.aether.engine.kernel.search import OPEN, PROVED, REFUTED, spent
from topogames.aether.engine.kernel.table import NEVER, recall, remember
from topogames.aether.engine.kernel.threats import list_parries, list_reductions, shortfall

WIDTH = 4
"""The defences tried at a depth, not counting those that lose, before it is called too shallow."""
CLOSER_LOOKS = 16
MIRRORING = 1 << 12
# Ratings fall in three bands: by promise, looked at closely, and the best so far by burden.
BY_PROMISE, LOOKED_AT, BY_BURDEN = 20_000, 40_000, 65_000


@inner
def _promise(s: State, move: int) -> int:
    """Best is to leave a type scarce, and next to more of its carriers so that it gets scarcer."""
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


@inner
def _copies_the_mirror(s: State, move: int) -> bool:
    source, target = move >> 8, move & 255
    landed = s.cells[source] | s.cells[target]
    return bool(not s.cells[s.opposite[source]] and s.cells[s.opposite[target]] == landed)


@inner
def _burden(s: State, move: int, enough: int) -> int:
    """A guess at the size of the proof after a move: its answers, weighed by what they leave."""
    undo = make(s, move)
    burden = 0
    for index in range(0 if is_mirrored(s) else list_parries(s, 0)):
        merge = int64(s.moves[0, index])
        undo_merge = make(s, merge)
        lacking = shortfall(s)
        lacking = lacking - list_reductions(s, lacking, 1) if s.shape_scarcity else 1
        unmake(s, merge, undo_merge)
        burden += 1 << 4 * min(lacking - 1, 3) if lacking > 0 else 0
        if burden >= enough:
            break
    unmake(s, move, undo)
    return burden


@inner
def _bring_forward(s: State, plies: int, place: int, count: int) -> None:
    """Move the best rated of the moves from ``place`` on to ``place``."""
    best = place
    for index in range(place + 1, count):
        if s.ratings[plies >> 1, index] > s.ratings[plies >> 1, best]:
            best = index
    moves, ratings = s.moves[plies], s.ratings[plies >> 1]
    moves[place], moves[best] = moves[best], moves[place]
    ratings[place], ratings[best] = ratings[best], ratings[place]


@inner
def _rate_defences(s: State, plies: int) -> int:
    """List the safe moves and rate them. Those with most promise are rated by their burden."""
    count = list_safe_moves(s, plies)
    unlike = 0
    for cell in range(s.cell_count if s.opposite[0] else 0):
        unlike += s.cells[cell] != s.cells[s.opposite[cell]]
    for index in range(count):
        move = int64(s.moves[plies, index])
        bonus = MIRRORING if 0 < unlike <= 4 and _copies_the_mirror(s, move) else 0
        s.ratings[plies >> 1, index] = BY_PROMISE + _promise(s, move) + bonus
    least = 1 << 14
    for place in range(min(count, CLOSER_LOOKS)):
        _bring_forward(s, plies, place, count)
        burden = _burden(s, int64(s.moves[plies, place]), least)
        s.ratings[plies >> 1, place] = BY_BURDEN - burden if burden < least else LOOKED_AT - place
        least = min(least, burden)
        if not least:
            break
    return count


@entry(int64(RECORD, int64))
def hold(s: State, plies: int) -> int:
    """As `prove`, but `OPEN` means that ``plies // 2`` defending moves settle nothing."""
    if spent(s):
        return OPEN
    s.nodes += 1
    attacking, lacking = plies & 1, shortfall(s)
    needs_a_move = plies == s.root_plies and not attacking
    if (is_scarce(s) and not needs_a_move) or (attacking and is_mirrored(s)):
        return REFUTED
    if not attacking and lacking == 1 and list_reductions(s, 1, 1):
        s.defence = s.threats[0]
        return REFUTED
    if plies == 1:
        return OPEN if list_parries(s, plies) else REFUTED
    if lacking > plies >> 1 and not s.opposite[0]:
        return OPEN

    key = canonise(s) if attacking and plies > 3 and tokens(s) > s.fold_above else s.key
    bounds = recall(s, key, plies) if plies != s.root_plies else 0
    if bounds >> 8:
        return PROVED
    if bounds >= plies:
        return REFUTED if bounds == NEVER else OPEN

    if attacking:
        verdict, count = REFUTED, list_parries(s, plies)
        first = int(count * s.stagger)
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
            _bring_forward(s, plies, place, count)
            move = int64(s.moves[plies, place])
            undo = make(s, move)
            outcome = hold(s, plies - 1)
            unmake(s, move, undo)
            verdict, unsettled = min(verdict, outcome), unsettled + (outcome == OPEN)
            s.defence = move
            if verdict == REFUTED or unsettled == WIDTH:
                break

    if verdict != OPEN or not spent(s):
        bounds = 1 << 8 if verdict == PROVED else plies if verdict == OPEN else NEVER
        remember(s, key, plies, bounds)
    return verdict


@entry(boolean(RECORD, boolean))
def is_settled(s: State, attacking: bool) -> bool:
    """Whether a lemma says that the player to move cannot win, or else cannot lose."""
    return is_scarce(s) or (attacking and is_mirrored(s))


@entry(int64(RECORD, int64[:, ::1]))
def answer_merges(s: State, answers: np.ndarray) -> int:
    """List each merge that no lemma answers at once, with the quickest defence to it.

    Return their number, or -1 if the search was stopped or found a merge that wins.
    """
    count = 0
    for index in range(list_parries(s, MAX_PLIES)):
        merge = int64(s.moves[MAX_PLIES, index])
        undo = make(s, merge)
        verdict = REFUTED
        if not is_scarce(s) and not (shortfall(s) == 1 and list_reductions(s, 1, 1)):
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
