"""Level 1's `master` on generated maps, seats swapped, and how long it thinks: about an hour."""

from contextlib import ExitStack
from functools import partial
from statistics import median
from time import process_time

from benchmarks.baselines.topogo_opponents import Mirror, Released
from benchmarks.measure import report
from topogames import topogo
from topogames.arena.executors import local_pool
from topogames.core.machine import cores
from topogames.topogo.adapter.game import GAME
from topogames.topogo.bots.builtin import DEFAULT_NODES

GAMES = 100
MATCHES = [
    ("master", "a tenth of the nodes", 65),
    ("master", "the mirror", 90),
    ("master", "the release's master", 80),
]
"""Each has the percentage that the first should win. `expert` plays as the release's master."""


class Timed:
    def __init__(self, name: str, seed: int) -> None:
        self._bot = topogo.bot(name, seed)
        self.times: list[float] = []

    def choose(self, board: topogo.Board, side: int) -> topogo.Decision:
        started = process_time()
        decision = self._bot.choose(board, side)
        self.times.append(process_time() - started)
        return decision


def play(name: str, opponent: str, game: int) -> tuple[bool, list[float]]:
    """Whether the first bot won alone, and the CPU time of each of its decisions."""
    GAME.prepare(name)
    ruleset = topogo.rulesets.resolve({"extend": "level1", "map": {"seed": 1000 + game // 2}})
    ours, seat, seed = Timed(name, game), game % 2, GAMES + game
    with ExitStack() as stack:
        other: topogo.Bot
        if opponent == "the release's master":
            other = stack.enter_context(Released("master", seed, ruleset))
        elif opponent == "a tenth of the nodes":
            other = topogo.bot("master", seed, nodes=DEFAULT_NODES // 10)
        else:
            other = Mirror()
        outcome = topogo.play(
            topogo.Board(ruleset), [other, ours] if seat else [ours, other]
        ).outcome()
    return outcome is not None and outcome.winners == (seat,), ours.times


def main() -> None:
    GAME.prepare("master")
    with local_pool(cores()) as pool:
        play_all = pool.map if pool else map
        for name, opponent, target in MATCHES:
            won, times = zip(*play_all(partial(play, name, opponent), range(GAMES)), strict=True)
            figure, met = f"{sum(won)} of {GAMES}", sum(won) * 100 >= target * GAMES
            report(f"{name} v {opponent}", figure, f"{target}%", met)
            longest = max(map(max, times))
            report("  its thought in a game, median", f"{median(map(sum, times)):.1f} s")
            report("  its longest decision", f"{longest:.2f} s", "1 s", longest <= 1)
