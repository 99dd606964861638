"""Ratings with intervals: a Bradley-Terry fit to all the games at once, in whatever order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from math import log

import numpy as np

from topogames.arena.estimates import Z
from topogames.core.errors import InputError, LimitError

CENTRE = 1500.0
SCALE = 400 / log(10)
"""Rating points for each unit of log odds."""
PRIOR = 500.0
"""The standard deviation of a rating before any game."""
MAX_PLAYERS = 3000
MAX_STEPS = 200
BLOCK = 100


@dataclass(frozen=True, slots=True)
class Result:
    """One game, with an entry for each side. Rank 0 is best, and equal ranks tie."""

    names: tuple[str, ...]
    ranks: tuple[int, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", tuple(self.names))
        object.__setattr__(self, "ranks", tuple(self.ranks))
        if len(self.names) < 2 or len(self.names) != len(self.ranks):
            raise InputError("a result needs two or more names, and a rank for each")
        if len(set(self.names)) < len(self.names):
            raise InputError("a result can't list a player twice")


@dataclass(frozen=True)
class Rating:
    """A player's results, and a rating with its 95% interval from ``low`` to ``high``."""

    name: str
    wins: int
    draws: int
    losses: int
    rating: float
    low: float
    high: float

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """The share of the points taken, a draw counting a half."""
        return (self.wins + self.draws / 2) / max(self.games, 1)


def rate(results: Iterable[Result], names: Iterable[str] = ()) -> list[Rating]:
    """Best first. ``names`` adds players who may have no games.

    A game in which all tie is a draw; in any other, the best rank wins and the rest lose.
    """
    games = Counter(results)
    players = sorted({name for game in games for name in game.names})
    if len(players) > MAX_PLAYERS:
        raise LimitError(f"at most {MAX_PLAYERS:,} players can be rated, not {len(players):,}")
    fitted = (
        dict(zip(players, _fit(_points(games, players), len(players)), strict=True))
        if players
        else {}
    )
    tally = _tally(games)
    table = []
    for name in {*players, *names}:
        rating, margin = fitted.get(name, (CENTRE, Z * PRIOR))
        wins, draws, losses = (tally[name, kind] for kind in ("win", "draw", "loss"))
        figures = (round(figure, 2) for figure in (rating, rating - margin, rating + margin))
        table.append(Rating(name, wins, draws, losses, *figures))
    return sorted(table, key=lambda row: (-row.rating, -row.games, row.name))


def _tally(games: Mapping[Result, int]) -> Counter[tuple[str, str]]:
    tally: Counter[tuple[str, str]] = Counter()
    for game, count in games.items():
        best, worst = min(game.ranks), max(game.ranks)
        for name, rank in zip(game.names, game.ranks, strict=True):
            tally[name, "draw" if best == worst else "win" if rank == best else "loss"] += count
    return tally


def _points(games: Mapping[Result, int], players: list[str]) -> dict[tuple[int, int], float]:
    """What each player has taken from each other one, a game of many sides split into pairs."""
    index = {name: number for number, name in enumerate(players)}
    halves: Counter[tuple[int, int, int]] = Counter()
    for game, count in games.items():
        sides = [(index[name], rank) for name, rank in zip(game.names, game.ranks, strict=True)]
        for (one, rank), (other, rival) in combinations(sides, 2):
            taken = 1 if rank == rival else 2 if rank < rival else 0
            halves[one, other, len(sides)] += taken * count
            halves[other, one, len(sides)] += (2 - taken) * count
    points: dict[tuple[int, int], float] = defaultdict(float)
    for (one, other, size), taken in sorted(halves.items()):
        # The pairs of one game are not independent. At this weight, the curvature of the
        # likelihood among equal players is the variance of its slope, as the intervals assume.
        points[one, other] += taken / 2 * 3 / (size + 1)
    return points


def _fit(points: Mapping[tuple[int, int], float], count: int) -> list[tuple[float, float]]:
    """Each player's most probable rating and its margin, by Newton's method.

    Only the curvature has an entry for every two players, and it takes 72 MB for 3,000.
    """
    precision = (SCALE / PRIOR) ** 2
    (winners, losers), taken = np.array(list(points)).T, np.array(list(points.values()))

    def cost(strengths: np.ndarray) -> float:
        surprise = np.logaddexp(0, strengths[losers] - strengths[winners])
        return float(taken @ surprise + precision * strengths @ strengths / 2)

    strengths, curvature = np.zeros(count), np.zeros((count, count))
    for _ in range(MAX_STEPS):
        upsets = (1 + np.tanh((strengths[losers] - strengths[winners]) / 2)) / 2
        gains, losses = (np.bincount(side, taken * upsets, count) for side in (winners, losers))
        curvature.fill(0)
        curvature[winners, losers] = -taken * upsets * (1 - upsets)
        curvature[losers, winners] -= taken * upsets * (1 - upsets)
        np.fill_diagonal(curvature, precision - curvature.sum(axis=1))
        step = np.linalg.solve(curvature, gains - losses - precision * strengths)
        if np.abs(step).max() < 1e-7:
            break
        while np.abs(step).max() > 0.1 and cost(strengths + step) > cost(strengths):
            step /= 2
        strengths += step
    # Games tell only differences, so the margin is that of the distance from the players' mean.
    # The games say nothing of that mean, whose variance is therefore the prior's.
    variances = _inverse_diagonal(curvature) - 1 / (precision * count)
    ratings, margins = CENTRE + SCALE * strengths, Z * SCALE * np.sqrt(variances)
    return list(zip(ratings.tolist(), margins.tolist(), strict=True))


def _inverse_diagonal(matrix: np.ndarray) -> np.ndarray:
    """Gauss-Jordan elimination in place, by blocks. NumPy's inverse takes four times the memory."""
    blocks = [slice(start, start + BLOCK) for start in range(0, len(matrix), BLOCK)]
    for pivot in blocks:
        inverse = np.linalg.inv(matrix[pivot, pivot])
        matrix[pivot, pivot] = np.eye(len(inverse))
        matrix[pivot] = inverse @ matrix[pivot]
        for other in (block for block in blocks if block is not pivot):
            factors, matrix[other, pivot] = matrix[other, pivot].copy(), 0
            matrix[other] -= factors @ matrix[pivot]
    return matrix.diagonal()
