"""The defender's threats: safe merges that would leave a type scarce enough to draw."""

from numba import int64

from topogames.aether.engine.kernel.intrinsics import trailing_zeros
from topogames.aether.engine.kernel.layout import LANES, WORDS, State, inline
from topogames.aether.engine.kernel.position import (
    ONE,
    drawing_carriers,
    is_near,
    least_carriers,
    list_safe_merges,
    lowest_move,
    safe_sources,
)

MOST_THREATS = 4


@inline
def excess_carriers(s: State) -> int:
    """How many carriers the scarcest type must lose for a lemma to apply; 0 if there is none."""
    return least_carriers(s) - drawing_carriers(s, 2) if s.shape_scarcity else 0


@inline
def list_threats(s: State, excess: int, most: int) -> int:
    """Fill ``s.threats`` with up to ``most`` safe merges that lower an ``excess`` of carriers."""
    count, scarcest, least = 0, 0, least_carriers(s)
    for kind in range(s.types if excess > 0 else 0):
        scarcest |= (s.carriers[kind] == least) << kind
    for word in range(WORDS if scarcest else 0):
        targets = s.occupied[word]
        while targets:
            target = word * 64 + trailing_zeros(targets)
            targets &= targets - ONE
            wanted = s.cells[target] & scarcest
            lanes = safe_sources(s, target) if wanted else 0
            while lanes:
                if s.near[target * LANES + trailing_zeros(lanes)] & wanted:
                    s.threats[count] = lowest_move(s, target, lanes)
                    count += 1
                    if count == most:
                        return count
                lanes &= lanes - 1
    return count


@inline
def _survives(s: State, threat: int, merge: int) -> bool:
    """Whether a safe merge can still be played, and is still safe, after another."""
    start, goal, source, target = threat >> 8, threat & 255, merge >> 8, merge & 255
    if source in (start, goal):
        return False
    landed = s.cells[start] | s.cells[goal] | s.cells[source]
    if target not in (start, goal):
        return not is_near(s, target, goal) or landed | s.cells[target] != s.full
    spoilt = False
    for lane in range(LANES):
        spoilt |= landed | s.near[goal * LANES + lane] == s.full
    return not spoilt


@inline
def list_parries(s: State, level: int) -> int:
    """List the safe merges, except those that clearly leave one of the defender's threats."""
    count = list_safe_merges(s, level)
    for threat in range(list_threats(s, 1, MOST_THREATS) if excess_carriers(s) == 1 else 0):
        kept = 0
        for index in range(count):
            merge = int64(s.moves[level, index])
            s.moves[level, kept] = merge
            kept += not _survives(s, s.threats[threat], merge)
        count = kept
    return count
