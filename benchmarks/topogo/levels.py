"""The classic maps of levels 2 to 6: length, strength, rushes and mechanics. About 20 minutes.

`python -m benchmarks.topogo.levels level2 level4` plays only those.
"""

import sys
from collections import Counter
from statistics import median

from benchmarks.measure import report
from benchmarks.topogo.rushes import RUSHES, rusher
from topogames import topogo
from topogames.balance.topogo.measures import measure_board
from topogames.topogo.adapter.game import GAME
from topogames.topogo.rulesets import resolve

DEFAULTS = ("level2", "level3", "level4", "level5", "level6")
OTHERS = ("torus", "sphere", "hyperbolic", "wells")
ALL = (*DEFAULTS, *OTHERS, "alliances")
GAMES = 6
"""Of each match, seats swapped: so a rush has each seat with each of its three openings."""
SIDES = 4


def game(name: str, first: str, second: str, number: int) -> tuple[topogo.Board, int]:
    """One game of a match, and the seat of ``first``."""
    bots = [
        rusher(each, number) if each in RUSHES else topogo.bot(each, 2 * number + n)
        for n, each in enumerate((first, second))
    ]
    seat = number % 2
    return topogo.play(topogo.Board(name), bots[::-1] if seat else bots), seat


def has_won(board: topogo.Board, seat: int) -> bool:
    outcome = board.outcome()
    return outcome is not None and outcome.winners == (seat,)


def report_mechanics(boards: list[topogo.Board]) -> None:
    counts = sum((measure_board(board)["mechanics"] for board in boards), Counter[str]())
    each = (f"{name} {count / len(boards):.1f}" for name, count in sorted(counts.items()))
    report("in a game", ", ".join(each))


def match(name: str, first: str, second: str, games: int) -> tuple[int, list[topogo.Board]]:
    played = [game(name, first, second, number) for number in range(games)]
    return sum(has_won(*each) for each in played), [board for board, _ in played]


def study(name: str) -> None:
    ruleset, games = topogo.load_ruleset(name), GAMES if name in DEFAULTS else GAMES // 3
    print(f" {name}")
    wins, boards = match(name, "master", "raider", games)
    report("master v raider", f"{wins} of {games}")
    length = median(board.time for board in boards)
    report("their median length", f"{length:g}", "half the limit", length >= ruleset.time_limit / 2)
    report_mechanics(boards)
    wins, boards = match(name, "master", "careful", games)
    figure = f"{wins} of {games}, median length {median(board.time for board in boards):g}"
    report("master v careful", figure, "70% wins", wins >= 0.7 * games)
    for rush, (level, _) in RUSHES.items():
        if level <= ruleset.level:
            wins, _ = match(name, rush, "master", games)
            report(f"{rush} v master", f"{wins} of {games}", "20% at most", wins <= 0.2 * games)


def alliances() -> None:
    print(f" level2, {SIDES} sides")
    ruleset = resolve({"extend": "level2", "map": {"sides": SIDES, "seed": 1}})
    bots = ["master", "raider"] * (SIDES // 2)
    report_mechanics([topogo.play(topogo.Board(ruleset), bots, seed) for seed in range(GAMES // 2)])


def main(names: tuple[str, ...] = ALL) -> None:
    GAME.prepare()
    for name in names:
        if name == "alliances":
            alliances()
        else:
            study(name)


if __name__ == "__main__":
    main(tuple(sys.argv[1:]) or ALL)
