"""Fair maps from a seed: every side sees the same board from its own Starting Point.

A seed must give the same map for good. So chance comes only from `random.Random.random`, which
Python keeps the same from version to version, and every choice is made on integers.
"""

import random
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from math import prod

from topogames.topogo.faults import fault
from topogames.topogo.ruleset import MAX_NODES
from topogames.topogo.rulesets.symmetries import Symmetry, symmetry
from topogames.topogo.spaces import FlatBox
from topogames.topogo.units import Point, Spot, divide_up, exact, point, spot

# As on the beginner map, in percent of the room that each Node has.
NODE_GAP, START_GAP = 42, 50
MARGIN = 25
"""Nodes keep one part in this many from each face."""
TRIES = 200
"""Misses in a row before the gaps are narrowed."""
STEP = exact(0.01)


def fair_map(
    size: Point, sides: int, nodes: int, values: Sequence[float], seed: int, apart: float
) -> tuple[list[Point], list[tuple[Point, float]]]:
    """The Starting Points, and Nodes with their values, all at least ``apart`` from each other.

    ``nodes`` is rounded up to a multiple of ``sides``.
    """
    box = spot(size)
    group = symmetry(box, sides)
    count = min(divide_up(nodes, sides), MAX_NODES // sides)
    orbits = islice(_scatter(group, count * sides, random.Random(seed), exact(apart)), count)

    def placed(at: Spot) -> Point:
        axes = zip(at, box, group.extent, strict=True)
        return point(tuple(x + (edge - inner) // 2 for x, edge, inner in axes))

    valued = [(placed(at), value) for orbit, value in zip(orbits, cycle(values)) for at in orbit]
    return [placed(start) for start in group.orbit(group.start)], valued


def _scatter(
    group: Symmetry, nodes: int, chance: random.Random, apart: int
) -> Iterator[list[Spot]]:
    """Sets of Nodes, each a point and its images."""
    starts, room = group.orbit(group.start), _room(group.extent, nodes)
    taken: list[Spot] = []
    misses = 0
    while (gap := room * NODE_GAP // 100) >= apart:
        orbit = group.orbit(tuple(_draw(chance, edge, gap) for edge in group.extent))
        # Each image has the same neighbours as the first, so only that one is measured.
        if (
            all(_is_inside(at, group.extent) for at in orbit)
            and _is_clear(orbit[0], starts, room * START_GAP // 100)
            and _is_clear(orbit[0], orbit[1:] + taken, gap)
            and _is_reached_alike(orbit, starts)
        ):
            taken += orbit
            misses = 0
            yield orbit
        elif (misses := misses + 1) == TRIES:
            room, misses = room * 9 // 10, 0
    raise fault(("map",), f"can't fit {nodes:,} Nodes on this board; enlarge it or set map.nodes")


def _room(extent: Spot, nodes: int) -> int:
    """The edge of each Node's share of the box, or of its face or length if it is thin."""
    edges = sorted(extent, reverse=True)
    return max(_root(prod(edges[:power]) // nodes, power, edges[0]) for power in (1, 2, 3))


def _root(number: int, power: int, most: int) -> int:
    return bisect_right(range(most + 1), number, key=lambda root: root**power) - 1


def _draw(chance: random.Random, edge: int, gap: int) -> int:
    """A coordinate in round figures."""
    grid: int = 10 ** (len(str(min(edge // 20, gap // 3))) - 1)
    return int(chance.random() * (edge // grid + 1)) * grid


def _is_inside(at: Spot, extent: Spot) -> bool:
    return all(
        edge // MARGIN <= x <= edge - edge // MARGIN for x, edge in zip(at, extent, strict=True)
    )


def _is_clear(at: Spot, others: list[Spot], gap: int) -> bool:
    x, y, z = at
    return all(
        abs(x - u) >= gap or (x - u) ** 2 + (y - v) ** 2 + (z - w) ** 2 >= gap * gap
        for u, v, w in others
    )


def _is_reached_alike(orbit: list[Spot], starts: list[Spot]) -> bool:
    """Where images are rounded, a millionth must not cost some side a whole step of travel."""
    distance = FlatBox(()).distance
    steps = [sorted(divide_up(distance(start, at), STEP) for at in orbit) for start in starts]
    return all(each == steps[0] for each in steps)
