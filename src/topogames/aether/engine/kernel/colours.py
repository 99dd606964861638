"""The colours lemma, which docs/how-it-works/aether-theory.md proves.

The defender keeps some types, here ``absent``, off the cells of one colour, which is ``away``.
"""

from numba import int64

from topogames.aether.engine.kernel.intrinsics import popcount
from topogames.aether.engine.kernel.layout import LANES, STATE_TYPE, State, inline
from topogames.aether.engine.kernel.position import is_near
from topogames.core.jit import jit


@inline
def types_on(s: State, colour: int) -> int:
    types = 0
    for cell in range(s.cell_count):
        types |= s.cells[cell] if s.colours[cell] == colour else 0
    return types


@inline
def _move_to_goal(s: State, goal: int, absent: int) -> int:
    """The defender's move once no token is away, or 0 if this cell won't serve alone."""
    around = move = 0
    for slot in range(goal * LANES, (goal + 1) * LANES):
        around |= s.near[slot]
        move = int64(s.neighbours[slot]) << 8 | goal if s.near[slot] else move
    return 0 if around & absent == absent else move


@inline
def _move_to_outlet(s: State, goal: int, outlet: int, absent: int) -> int:
    """The defender's move once no token is away, or 0 if these two cells won't serve."""
    shared = rest = move = 0
    for slot in range(goal * LANES, (goal + 1) * LANES):
        token, cell = int64(s.near[slot]), int64(s.neighbours[slot])
        if token and is_near(s, cell, outlet):
            shared, move = shared | token, cell << 8 | outlet
        else:
            rest |= token
    fails = not rest or rest & absent == absent
    for slot in range(outlet * LANES, (outlet + 1) * LANES):
        fails |= (shared | s.near[slot]) & absent == absent
    return 0 if fails else move


@inline
def _defence(s: State, away: int, absent: int) -> int:
    home_move = 0
    for cell in range(s.cell_count):
        if s.cells[cell] & absent == absent:
            return 0
        if s.cells[cell] and s.colours[cell] == away:
            home_move = cell << 8 | int64(s.neighbours[cell * LANES])
    for goal in range(s.cell_count):
        move = _move_to_goal(s, goal, absent) if s.colours[goal] == away else 0
        if move:
            return home_move or move
    # With only two types absent, any outlet that would serve has served as a goal above.
    if popcount(absent) == 2:
        return 0
    for goal in range(s.cell_count):
        if s.colours[goal] != away:
            continue
        for outlet in range(s.cell_count):
            move = _move_to_outlet(s, goal, outlet, absent) if s.colours[outlet] == away else 0
            if move:
                return home_move or move
    return 0


@jit(int64(STATE_TYPE))
def colour_defence(s: State) -> int:
    """A move that draws, if the lemma shows that the position is drawn; or else 0."""
    for away in range(2 if s.mirror[0] else 0):
        absent = s.full & ~types_on(s, away)
        # A single type is whole in each of its carriers.
        move = _defence(s, away, absent) if popcount(absent) > 1 else 0
        if move:
            return move
    return 0
