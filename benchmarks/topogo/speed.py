"""TopoGo's engine against the first release, rule 16 against networkx, and waits in play."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import combinations, product
from statistics import mean
from time import process_time
from typing import Any

import networkx

from benchmarks.baselines.release import run_both
from benchmarks.measure import best_of, report, timed
from topogames import topogo
from topogames.topogo.adapter.game import GAME
from topogames.topogo.mechanics.cycles import is_stable
from topogames.topogo.mechanics.cycles.network import Network
from topogames.topogo.model.exact_ruleset import exact_ruleset
from topogames.topogo.rulesets import resolve
from topogames.topogo.units import Spot, spot

SEEDS = range(5)
RULES = exact_ruleset(topogo.load_ruleset("beginner"))
LATE = 700
"""A Time late in the game of level 5, whose limit is 800."""

SCRIPT = """
import dataclasses, itertools, json, sys, time
from topogames import topogo
try:
    from topogames.topogo.adapter import previews
    previews.NODE_SECONDS, quote_nodes = 1e9, previews.node_previews
except ImportError:
    from topogames.topogo.view import previews
    previews.SURVEY_SECONDS, quote_nodes = 1e9, previews.survey

TASKS = {
    "replay": lambda record, board: record.replay().digest(),
    "quote": lambda record, board: quote_nodes(board, 0, None),
    "shade": lambda record, board: board.safe_nodes(0),
    "play": lambda record, board: topogo.play(board, ["raider"] * 2, 0).digest(),
}
names = map(str, itertools.count())


def run(task, record):
    # Under another name, a ruleset finds nothing cached by an earlier run.
    ruleset = dataclasses.replace(record.ruleset, name=next(names))
    record = dataclasses.replace(record, ruleset=ruleset)
    board = record.replay() if task in ("quote", "shade") else topogo.Board(ruleset)
    began = time.process_time()
    result = TASKS[task](record, board)
    return time.process_time() - began, result


task, text, runs = json.load(sys.stdin)
record = topogo.read_record(text)
print(json.dumps(min((run(task, record) for _ in range(runs)), key=lambda each: each[0])))
"""
"""It gives the least CPU time of some runs, of which the first also loads the compiled code."""


def stones_of(board: topogo.Board) -> list[Spot]:
    return [spot(end) for pair in board.pairs() for end in (pair.home, pair.travel)]


def board_at(game: topogo.Board, time: int) -> topogo.Board:
    board = topogo.Board(game.ruleset)
    for given in (given for given in game.history if given.time < time):
        board.advance(until=given.time)
        board.order(given.side, given.order)
    board.advance(until=time)
    return board


def moments(game: topogo.Board, every: int) -> Iterator[topogo.Board]:
    """A game again, stopping at regular Times."""
    return (board_at(game, time) for time in range(every, int(game.time), every))


def check(stones: list[Spot]) -> bool:
    return is_stable(*Network(RULES, stones).edges())


def grown(pairs: int, seed: int) -> list[Spot]:
    """A stable board of eight sides, made by adding each random Pair that keeps it so."""
    chance = random.Random(seed)
    homes = [spot(corner) for corner in product((125, 375), repeat=3)]
    stones: list[Spot] = []
    while len(stones) < 2 * pairs:
        added = [chance.choice(homes), spot([chance.uniform(0, 500) for _ in range(3)])]
        stones += added if check(stones + added) else []
    return stones


def against_networkx(name: str, boards: list[list[Spot]]) -> None:
    """Our time includes the Distances; networkx is handed its graph ready made."""
    ours = theirs = 0.0
    for stones in boards:
        black, red = (edges.tolist() for edges in Network(RULES, stones).edges())
        graph: Any = networkx.Graph()
        for a, b in combinations(range(len(stones)), 2):
            graph.add_edge(a, b, weight=red[a >> 1] if a ^ b == 1 else black[a][b])
        seconds, matching = timed(partial(networkx.min_weight_matching, graph))
        assert (sum(graph[a][b]["weight"] for a, b in matching) == sum(red)) == check(stones)
        ours, theirs = ours + best_of(3, partial(check, stones)), theirs + seconds
    each = f"{ours / len(boards) * 1e6:.0f} µs against {theirs / len(boards) * 1e3:.1f} ms"
    report(name, f"{theirs / ours:.0f}x ({each})", "200x", theirs / ours >= 200)


def limit(name: str, times: list[float], most: float) -> None:
    figure = f"mean {mean(times) * 1e3:.1f} ms, worst {max(times) * 1e3:.1f} ms"
    report(name, figure, f"{most * 1e3:.0f} ms", max(times) <= most)


def crowded(sides: int, nodes: int, shells: int) -> topogo.Board:
    """Twelve Pairs a side in each shell, at rest; a shell is under half as wide as the last."""
    options = {"map": {"sides": sides, "nodes": nodes}, "stock": 1000, "time_limit": 5000}
    board = topogo.Board(resolve(options, seed=1))
    corners = [(0, a, b * 1.618) for a, b in product((-1, 1), repeat=2)]
    directions = [(*corner[turn:], *corner[:turn]) for corner in corners for turn in range(3)]
    for shell in range(shells):
        for side, direction in product(range(sides), directions):
            start = board.ruleset.sides[side].start
            goal = [x + step * 25 / 2.2**shell for x, step in zip(start, direction, strict=True)]
            board.order(side, topogo.Send(tuple(goal)))
        board.advance(100)
    return board


def against_release(name: str, task: str, board: topogo.Board, runs: int, target: int = 0) -> None:
    text = topogo.Record.from_board(board).to_text()
    (then, expected), (now, result) = run_both(SCRIPT, [task, text, runs])
    assert result == expected, f"{name}: the release gives another result"
    figure = f"{then / now:.1f}x ({now:.2f} s against {then:.2f} s)"
    report(name, figure, f"{target}x" if target else "", then / now >= target)


class Timed:
    """A bot that notes the processor time of its longest decision."""

    def __init__(self, name: str, seed: int) -> None:
        self._bot, self.longest = topogo.bot(name, seed), 0.0

    def choose(self, board: topogo.Board, side: int) -> topogo.Decision:
        started = process_time()
        decision = self._bot.choose(board, side)
        self.longest = max(self.longest, process_time() - started)
        return decision


def higher_levels() -> None:
    for name in (f"level{level}" for level in range(2, 7)):
        game = topogo.play(topogo.Board(name), ["raider"] * 2, 0)
        against_release(f"replay, {name}", "replay", game, 4, 5)
        against_release(f"raider against raider, {name}", "play", game, 2)
        if name == "level5":
            against_release("quoting every Node, late", "quote", board_at(game, LATE), 2, 10)
    masters = [Timed("master", seed) for seed in range(2)]
    topogo.play(topogo.Board("level5"), masters)
    longest = max(master.longest for master in masters)
    report("master's longest decision, level5", f"{longest:.2f} s", "1 s", longest <= 1)


def main() -> None:
    GAME.prepare()
    played = [timed(partial(topogo.play, topogo.Board(), ["raider"] * 2, seed)) for seed in SEEDS]
    games = [game for _, game in played]
    positions = [stones_of(board) for game in games for board in moments(game, 50)]
    against_networkx("stability, real positions", positions)
    against_networkx("stability, 50 Pairs", [grown(50, seed) for seed in SEEDS])

    limit("raider against raider", [seconds for seconds, _ in played], 3)
    previews, shadings = [], []
    for game in games:
        for board in moments(game, 200):
            shadings.append(timed(partial(board.safe_nodes, 0))[0])
        for board in moments(game, 200):
            previews += [timed(partial(board.preview, 0, topogo.Send(n)))[0] for n in range(30)]
    limit("route preview", previews, 0.05)
    limit("shading all Nodes", shadings, 0.3)
    against_release("shading 304 Nodes, 192 Pairs", "shade", crowded(8, 300, 2), 3, 10)
    higher_levels()
