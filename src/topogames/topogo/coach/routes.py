"""Routes to try, when the straight one won't do. The same question always gets the same ones."""

import random
from collections.abc import Iterator, Sequence

from topogames.topogo.bots.node_map import NodeMap
from topogames.topogo.units import Point


def detours(nodes: NodeMap, start: Point, goal: Point, count: int) -> list[tuple[Point]]:
    """Routes by one waypoint, the shortest first."""
    rng = random.Random(0)

    def waypoint() -> Point:
        on_route = nodes.between(start, goal, rng.uniform(0.3, 0.95))
        return nodes.between(on_route, rng.choice(nodes.places), rng.uniform(0.1, 0.6))

    found = sorted(
        (waypoint() for _ in range(count)), key=lambda at: nodes.distance(start, at, goal)
    )
    return [(at,) for at in found]


def aims(nodes: NodeMap, stones: Sequence[Point], count: int) -> Iterator[Point]:
    """Goals for a raid: the stones themselves, and then places among and beside them."""
    rng = random.Random(0)
    yield from stones
    for _ in range(count if stones else 0):
        among = nodes.between(rng.choice(stones), rng.choice(stones), rng.random())
        yield nodes.between(among, rng.choice(nodes.places), rng.uniform(0, 0.5))
