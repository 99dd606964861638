"""Set-up positions with few safe moves, most of which lose, found by simulated annealing.

On 5×5 and 7×7, games almost never come to such positions. This loads Numba.
"""

import math
import random
from collections.abc import Iterator

from topogames.aether.engine.limits import UNLIMITED, Limits
from topogames.aether.engine.searcher import Searcher
from topogames.aether.rules import torus
from topogames.aether.rules.board import Board
from topogames.aether.rules.moves import Player, Position
from topogames.aether.rules.positions import write_position

STEPS = 60_000
HOTTEST, COLDEST = 1.5, 0.35
HOT_PAIR_COST = 4
MOST_HOLDING = 7
MOST_SEARCHED = 18
"""With more safe moves than this, a position is only counted."""
TRAP_WORTH, MOST_TRAPS = 0.7, 4


def composed(size: int, rng: random.Random) -> Iterator[Board]:
    """The positions of one run in which a safe move loses in 4 plies, and few don't.

    Each type has as many carriers as at the start. A lost position is followed by those one merge
    before it, which are won.
    """
    searcher = Searcher(Board(size), Limits(nodes=1))
    searcher.state["node_limit"] = UNLIMITED
    cells, occupied = [0] * size**2, rng.sample(range(size**2), size + rng.randint(2, size))
    for kind in range(size):
        for cell in rng.sample(occupied, size):
            cells[cell] |= 1 << kind
    cost, seen = math.inf, set()
    for step in range(STEPS):
        searcher.set_cells(trial := _changed(cells, size, rng))
        hot, safe, lost, _ = searcher.tally(3, most=MOST_SEARCHED)
        trial_cost: float = HOT_PAIR_COST * hot + safe - lost
        trial_cost -= TRAP_WORTH * min(lost, MOST_TRAPS)
        temperature = HOTTEST * (COLDEST / HOTTEST) ** (step / STEPS)
        if trial_cost <= cost - temperature * math.log(1 - rng.random()):
            cells, cost = trial, trial_cost
            if lost and safe - lost <= MOST_HOLDING and (safe, lost) not in seen:
                seen.add((safe, lost))
                found = _before_a_merge(cells, size, rng) if safe == lost else [cells]
                positions = (Position(tuple(each), size, Player.FIRST, 0) for each in found)
                yield from (Board.from_text(write_position(each)) for each in positions)


def _changed(cells: list[int], size: int, rng: random.Random) -> list[int]:
    """One of a token's types goes to another cell, or now and then all of them."""
    tokens = [cell for cell, token in enumerate(cells) if token]
    source = rng.choice(tokens)
    target = rng.choice(tokens) if rng.random() < 0.7 else rng.randrange(len(cells))
    kinds = 1 << rng.randrange(size) | 1 << rng.randrange(size) if cells[target] else -1
    swapped = (cells[source] ^ cells[target]) & kinds
    changed = cells.copy()
    changed[source] ^= swapped
    changed[target] ^= swapped
    return cells if (1 << size) - 1 in changed else changed


def _before_a_merge(cells: list[int], size: int, rng: random.Random) -> Iterator[list[int]]:
    for target, token in enumerate(cells):
        empty = [cell for cell in torus.torus(size).neighbours[target] if not cells[cell]]
        if empty and (part := token & rng.getrandbits(size)) not in (0, token):
            before = cells.copy()
            before[rng.choice(empty)], before[target] = part, token ^ part
            yield before
