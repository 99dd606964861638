"""Whether the standard rulesets meet their design targets: about 80 minutes for all six.

`python -m benchmarks.topogo.standard standard2 standard3` plays only those. Each map is new, and
is played from every seat.
"""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any

from benchmarks.measure import report
from benchmarks.topogo.rushes import LINKED_RUSHES, RUSHES, rusher
from topogames import topogo
from topogames.arena import Estimate, Fixture, Played, seat_shares
from topogames.arena.estimates import share
from topogames.arena.executors import local_pool
from topogames.balance.topogo.measures import measure_board
from topogames.balance.topogo.summary import player_share, summarise
from topogames.core.game import Outcome
from topogames.core.machine import cores
from topogames.topogo.adapter.game import GAME

NODES = 4_000
GAMES, FEW_GAMES, SEAT_GAMES = 100, 30, 400
SCREENING_GAMES = 20
"""Each rush plays this many, and the one that wins most goes on to `GAMES`."""
FIRST_MAP = 1000
"""The rulesets and the bots were tuned on maps with lower seeds."""
ALL = tuple(f"standard{level}" for level in range(1, 7))
IN_FULL = ("standard2", "standard4")

Map = Callable[..., Iterable[Any]]


def play(rules: str, first: str, others: str, sides: int, game: int) -> Played:
    seat, options = game % sides, {"sides": sides, "seed": FIRST_MAP + game // sides}
    ruleset = topogo.rulesets.resolve({"extend": rules, "map": options})
    names = tuple(first if side == seat else others for side in range(sides))
    seeds = (game * sides + side for side in range(sides))
    bots = [
        rusher(name, seed)
        if name in RUSHES | LINKED_RUSHES
        else topogo.bot(name, seed, nodes=NODES)
        for name, seed in zip(names, seeds, strict=True)
    ]
    board = topogo.play(topogo.Board(ruleset), bots)
    outcome = board.outcome()
    assert outcome
    labels = tuple("first" if side == seat else f"other{side}" for side in range(sides))
    fixture = Fixture("topogo", {}, names, labels, game)
    measures = measure_board(board) if first == others == "master" else None
    return Played(fixture, Outcome(outcome.winners, outcome.ending.value), measures=measures)


def judge(what: str, figure: Estimate, games: int, low: float, high: float) -> None:
    value = figure.value or 0
    shown = f"{value:.0%} ({figure.low:.0%} to {figure.high:.0%}) in {games} games"
    report(what, shown, f"{low:.0%} to {high:.0%}", low <= value <= high)


class Study:
    def __init__(self, rules: str, play_all: Map) -> None:
        self._rules, self._play_all, self._ruleset = rules, play_all, topogo.load_ruleset(rules)
        self._games = GAMES if rules in (*IN_FULL, "standard1") else FEW_GAMES

    def run(self) -> None:
        print(f" {self._rules}")
        ruleset, in_full = self._ruleset, self._rules in IN_FULL
        games = self._play("careful", "careful", range(SEAT_GAMES * self._games // GAMES))
        judge("seat 0, between careful bots", seat_shares(games)[0], len(games), 0.43, 0.57)
        for weaker, stronger in pairwise(topogo.BOTS[0 if self._games == GAMES else -2 :]):
            self._match(stronger, weaker, 0.7, 1)
        if not ruleset.features.stores:
            return
        self._networks()
        mechanics = ["fleets", "forges"] * in_full + ["signals"] * ruleset.features.signals
        for mechanic in ["cycles", *mechanics, *["metric"] * (ruleset.level in (3, 6))]:
            self._match(f"master-no-{mechanic}", "master", 0, 0.2 if mechanic == "cycles" else 0.35)
            self._match(f"master-no-{mechanic}", "greedy", 0.5, 1, SCREENING_GAMES // 2)
        if in_full:
            games = self._play("master", "careful", range(GAMES))
            conquests = sum(game.outcome.ending == "conquest" for game in games)
            judge("conquest, master v careful", share(conquests, GAMES), GAMES, 0.2, 0.7)
            self._match("expert-no-alliances", "expert", 0, 0.249, sides=4)
            self._rushes()

    def _play(self, first: str, others: str, games: range, sides: int = 2) -> list[Played]:
        return list(self._play_all(partial(play, self._rules, first, others, sides), games))

    def _match(
        self, first: str, others: str, low: float, high: float, count: int = 0, sides: int = 2
    ) -> None:
        games = self._play(first, others, range(count or self._games), sides)
        judge(f"{first} v {others}", player_share(games, "first"), len(games), low, high)

    def _networks(self) -> None:
        found = summarise(self._play("master", "master", range(self._games)))
        judge("short Pairs", found.short_pairs, found.games, 0, 0.05)
        judge("linked stores", found.linked_stores, found.games, 0.6, 1)
        judge("score over Red Edges", found.red_share, found.games, 0.6, 1)
        orders = found.orders.value or 0
        report("orders a side, median", f"{orders:.0f}", "100 at most", orders <= 100)

    def _rushes(self) -> None:
        names = [
            n for n, (level, _) in (RUSHES | LINKED_RUSHES).items() if level <= self._ruleset.level
        ]
        games = {name: self._play(name, "master", range(SCREENING_GAMES)) for name in names}
        best = max(names, key=lambda name: player_share(games[name], "first").value or 0)
        games[best] += self._play(best, "master", range(SCREENING_GAMES, GAMES))
        for name, played in games.items():
            judge(f"{name} v master", player_share(played, "first"), len(played), 0, 0.25)


def main(names: tuple[str, ...] = ALL) -> None:
    GAME.prepare("master")
    with local_pool(cores()) as pool:
        for name in names:
            Study(name, pool.map if pool else map).run()


if __name__ == "__main__":
    main(tuple(sys.argv[1:]) or ALL)
