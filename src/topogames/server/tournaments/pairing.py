"""Who meets whom in the next round. Both systems are a matching of least cost."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

import rustworkx

Result = Literal["1-0", "0-1", "1/2-1/2", "0-0"]
How = Literal["played", "forfeit", "bye", "corrected"]
Board = tuple[str, str | None]
"""The players in the first and the second seat. A bye has no second."""

POINTS: dict[Result | None, tuple[float, float]] = {
    "1-0": (1, 0),
    "0-1": (0, 1),
    "1/2-1/2": (0.5, 0.5),
    "0-0": (0, 0),
    None: (0, 0),
}

# Each fault of a Swiss pairing outweighs any number of those after it.
_REPEAT, _SEAT_THRICE, _SCORE, _SEAT = 10**22, 10**18, 10**11, 10**8


class Pairing(NamedTuple):
    """One game of a round. A board that is played from both seats has two legs."""

    round: int
    board: int
    leg: int
    first: str
    second: str | None
    game_id: str | None = None
    result: Result | None = None
    how: How | None = None

    @property
    def players(self) -> tuple[str, ...]:
        return (self.first, self.second) if self.second else (self.first,)


def points_of(history: Sequence[Pairing]) -> dict[str, float]:
    points: dict[str, float] = {}
    for pairing in history:
        for player, taken in zip(pairing.players, POINTS[pairing.result], strict=False):
            points[player] = points.get(player, 0) + taken
    return points


def swiss(players: Sequence[str], history: Sequence[Pairing]) -> list[Board]:
    """Pair ``players``, who come strongest first. It is empty once all have met.

    Equal scores meet, the top half of a group against the bottom half. Two players meet again, or
    one has a second bye, only if the round can't be paired otherwise.
    """
    met, points = _meetings(history), points_of(history)
    if all(met[frozenset(two)] for two in combinations(players, 2)):
        return []
    ranked = sorted(players, key=lambda player: -points.get(player, 0))
    halves = [round(2 * points.get(player, 0)) for player in ranked]
    group, excess, last = Counter(halves), Counter[str](), dict[str, int]()
    for pairing in history:
        if pairing.second and pairing.leg == 1:
            for player, sign in (pairing.first, 1), (pairing.second, -1):
                excess[player], last[player] = excess[player] + sign, sign

    def cost(i: int, j: int) -> int:
        if j == len(ranked):
            byes = met[frozenset([ranked[i]])]
            return _REPEAT * byes + _SCORE * (halves[i] - halves[-1]) ** 2 + _SEAT * 2 * (j - i)
        one, other, gap = ranked[i], ranked[j], halves[i] - halves[j]
        clash = min(abs(excess[one]), abs(excess[other])) * (excess[one] * excess[other] > 0)
        seats = _SEAT_THRICE * (clash > 1) + _SEAT * (last.get(one, 0) * last.get(other, 0) > 0)
        order = j - i if gap else (j - i - group[halves[i]] // 2) ** 2
        return _REPEAT * met[frozenset([one, other])] + seats + _SCORE * gap**2 + order

    def seated(number: int, one: str, other: str) -> Board:
        """Whoever has had the first seat less gets it. Among equals, boards alternate."""
        claims = [(excess[each], last.get(each, 0)) for each in (one, other)]
        is_first = claims[0] < claims[1] or (claims[0] == claims[1] and number % 2 == 0)
        return (one, other) if is_first else (other, one)

    pairs = _matching(len(ranked) + len(ranked) % 2, cost)
    boards = [seated(n, ranked[i], ranked[j]) for n, (i, j) in enumerate(pairs) if j < len(ranked)]
    return boards + [(ranked[i], None) for i, j in pairs if j == len(ranked)]


def round_robin(
    entrants: Sequence[str], players: Sequence[str], history: Sequence[Pairing]
) -> list[Board]:
    """Pair those ``entrants`` who are still ``players``. It is empty once all have met.

    It follows the circle method, and after a late entry or a withdrawal fits in what it can.
    """
    met, rounds, playing = _meetings(history), len(entrants) - 1 | 1, set(players)

    def round_of(i: int, j: int) -> int | None:
        two = frozenset([entrants[i], entrants[j]])
        return (
            (2 * i if j == rounds else i + j) % rounds if two <= playing and not met[two] else None
        )

    pairs = [(i, j) if (i + j) % 2 else (j, i) for i, j in _matching(len(entrants), round_of)]
    boards: list[Board] = [(entrants[i], entrants[j]) for i, j in pairs]
    resting = playing.difference(*boards) if boards else set()
    return boards + [(player, None) for player in entrants if player in resting]


def _meetings(history: Sequence[Pairing]) -> Counter[frozenset[str]]:
    return Counter(frozenset(pairing.players) for pairing in history if pairing.leg == 1)


def _matching(count: int, cost: Callable[[int, int], int | None]) -> list[tuple[int, int]]:
    """As many pairs as there can be, at the least cost. A pair that costs ``None`` is barred."""
    costs = [(i, j, c) for i, j in combinations(range(count), 2) if (c := cost(i, j)) is not None]
    top = 1 + max((each for _, _, each in costs), default=0)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from(costs)
    pairs = rustworkx.max_weight_matching(graph, True, lambda each: top - each)
    return sorted((min(pair), max(pair)) for pair in pairs)
