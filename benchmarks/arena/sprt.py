"""The SPRT's true error rates, in simulated matches at the edge of each hypothesis."""

import random
from statistics import fmean

from benchmarks.measure import report
from topogames.arena import Sprt

RUNS = 1000
CASES = [(20, 0.0), (20, 0.6), (10, 0.95), (100, 0.3)]
"""H1's Elo, against 0 for H0, and the share of draws."""


def simulate(elo1: float, draws: float, true_elo: float, rng: random.Random) -> Sprt:
    """Each start favours one seat, so the two games of a pair are not independent."""
    test, score = Sprt(0, elo1), 1 / (1 + 10 ** (-true_elo / 400))
    wins = score - draws / 2
    while True:
        bias = rng.uniform(-0.5, 0.5) * min(wins, 1 - draws - wins)
        luck = [rng.random() - each for each in (bias, -bias)]
        test.add(sum(1 if each < wins else 0.5 if each < wins + draws else 0 for each in luck))
        if test.accepted:
            return test


def main(runs: int = RUNS) -> None:
    rng = random.Random(1)
    for elo1, draws in CASES:
        for true_elo, wrong in (0, "H1"), (elo1, "H0"):
            tests = [simulate(elo1, draws, true_elo, rng) for _ in range(runs)]
            rate = fmean(test.accepted == wrong for test in tests)
            figure = f"{rate:.1%}, after {fmean(sum(test.pairs) for test in tests):.0f} pairs"
            report(f"0,{elo1}, {draws:.0%} draws: wrong {wrong}", figure, "5%", rate <= 0.065)
