"""A sequential probability ratio test on pairs of games, each pair from one start."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import isfinite, log, log10, sqrt
from typing import Literal

from topogames.arena.estimates import Estimate, Z
from topogames.core.errors import InputError

SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
"""The shares of a pair's two points that the first bot can take."""
UNSEEN = 1e-3
"""An outcome that has yet to occur counts as this many pairs, so that it stays possible."""


@dataclass
class Sprt:
    """Tests whether the first bot is ``elo0`` points stronger (H0), or ``elo1`` (H1).

    It accepts H1 wrongly with a chance of about ``alpha``, and H0 with one of about ``beta``.
    """

    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05
    pairs: list[int] = field(default_factory=lambda: [0] * len(SCORES))
    """How many pairs gave the first bot 0, ½, 1, 1½ and 2 points."""

    def __post_init__(self) -> None:
        if not -1000 <= self.elo0 < self.elo1 <= 1000:
            raise InputError("an SPRT needs two Elo differences within ±1,000, the lower first")
        if not all(isfinite(rate) and 0 < rate < 0.5 for rate in (self.alpha, self.beta)):
            raise InputError("an SPRT's error rates must be above 0 and below 0.5")

    def add(self, points: float) -> None:
        """Count a pair in which the first bot took these points."""
        if points not in (0, 0.5, 1, 1.5, 2):
            raise InputError(f"a pair gives 0, 0.5, 1, 1.5 or 2 points, not {points}")
        self.pairs[round(2 * points)] += 1

    @property
    def bounds(self) -> tuple[float, float]:
        return log(self.beta / (1 - self.alpha)), log((1 - self.beta) / self.alpha)

    @property
    def llr(self) -> float:
        """The log of the ratio between the best likelihoods that H1 and H0 allow."""
        counts = [count or UNSEEN for count in self.pairs]
        low, high = (1 / (1 + 10 ** (-elo / 400)) for elo in (self.elo0, self.elo1))
        return _best_likelihood(counts, high) - _best_likelihood(counts, low)

    @property
    def accepted(self) -> Literal["H0", "H1"] | None:
        llr, (lower, upper) = self.llr, self.bounds
        return "H0" if llr <= lower else "H1" if llr >= upper else None

    @property
    def elo(self) -> Estimate:
        """With a 95% interval, which takes no account of the test's having chosen when to stop."""
        total = max(sum(self.pairs), 1)
        shares = [(count / total, score) for count, score in zip(self.pairs, SCORES, strict=True)]
        mean = sum(share * score for share, score in shares) if any(self.pairs) else 0.5
        margin = Z * sqrt(sum(share * (score - mean) ** 2 for share, score in shares) / total)
        scores = (min(max(each, 0.001), 0.999) for each in (mean, mean - margin, mean + margin))
        return Estimate(*(400 * log10(score / (1 - score)) for score in scores))


def _best_likelihood(counts: Sequence[float], mean: float) -> float:
    """The log-likelihood of the likeliest chances with this mean, less that of the seen shares.

    Each chance is its share over 1 + t(score - mean), where t is a Lagrange multiplier.
    """
    terms = [(count, score - mean) for count, score in zip(counts, SCORES, strict=True)]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(40):
        t = (low + high) / 2
        slope = sum(count * gap / (1 + t * gap) for count, gap in terms)
        low, high = (t, high) if slope > 0 else (low, t)
    return -sum(count * log(1 + t * gap) for count, gap in terms)
