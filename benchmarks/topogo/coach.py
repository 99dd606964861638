"""What the coach is worth: play that is woken only by alerts, and the review's eye for blunders.

`python -m benchmarks.topogo.coach waking` or `blunders` runs one part.
"""

import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from statistics import median
from time import process_time

from benchmarks.measure import report
from benchmarks.topogo.standard import FIRST_MAP, NODES, Map, judge
from topogames import topogo
from topogames.arena.estimates import share
from topogames.arena.executors import local_pool
from topogames.core.machine import cores
from topogames.topogo import Board, Decision, Order, Send
from topogames.topogo.adapter.game import GAME
from topogames.topogo.bots.builtin import eager_bot
from topogames.topogo.bots.node_map import node_map
from topogames.topogo.coach.alerts import DEFAULT_REASONS, alerts
from topogames.topogo.coach.outcomes import after, losses
from topogames.topogo.coach.review import review

WAKING = {"standard1": (100, 30), "standard2": (100, 60), "standard4": (40, 60)}
"""How many games each plays, and about how many decisions it should take."""
BLUNDERS = {"standard1": 30, "standard2": 12}


@dataclass
class Woken:
    """A bot that decides only when the page would wake a player, with the default choices."""

    bot: topogo.Bot
    decisions: int = 0
    seen: set[str] = field(default_factory=set)

    def choose(self, board: Board, side: int) -> Decision:
        orders: tuple[Order, ...] = ()
        is_woken, until = self._look(board, side)
        if is_woken or not self.decisions:
            self.decisions += 1
            orders = self.bot.choose(board.copy(), side).orders
            board.order(side, *orders)
            until = self._look(board, side)[1]
        return Decision(orders, until)

    def _look(self, board: Board, side: int) -> tuple[bool, float]:
        """Whether a new alert is due, and the Time of the next."""
        found = alerts(board, side, board.forecast().events)
        chosen = [alert for alert in found if alert.reason in DEFAULT_REASONS]
        due = {alert.key for alert in chosen if alert.time <= board.time} - self.seen
        self.seen |= due
        later = (alert.time for alert in chosen if alert.time > board.time)
        return bool(due), min([board.ruleset.time_limit, *later])


def _board(rules: str, game: int) -> Board:
    return Board(topogo.load_ruleset(rules, seed=FIRST_MAP + game // 2))


def play_woken(rules: str, game: int) -> tuple[float, int]:
    """The woken `master`'s share of the win, and its number of decisions."""
    seat, woken = game % 2, Woken(eager_bot("master", game, nodes=NODES))
    bots = [woken, topogo.bot("master", -game, nodes=NODES)]
    outcome = topogo.play(_board(rules, game), bots[:: -1 if seat else 1]).outcome()
    assert outcome
    return (seat in outcome.winners) / len(outcome.winners), woken.decisions


def _own_goals(board: Board, side: int) -> Iterator[Order]:
    """Orders that collapse only the side's own weighted Pairs, or with stores break its chain."""
    weighted = {pair.id: pair for pair in board.pairs(side) if pair.weight}
    if board.ruleset.features.stores:
        between = node_map(board.ruleset).between
        yield from (
            topogo.Move(p.number, between(p.travel, p.home, 0.2)) for p in weighted.values()
        )
        return
    for order in map(Send, range(len(board.ruleset.nodes))):
        if trial := after(board, side, [order]):
            lost = losses(trial.forecast().events).keys() - losses(board.forecast().events).keys()
            if lost & weighted.keys() and all(pair.side == side for pair in lost):
                yield order


def _waste(board: Board, side: int) -> Iterator[Order]:
    """Orders that spend the price of several Pairs on nothing."""
    nodes, start = node_map(board.ruleset), board.ruleset.sides[side].start
    for place in nodes.places[: len(board.ruleset.nodes)]:
        near = nodes.between(start, place, min(30 / nodes.distance(start, place), 0.9))
        if not board.ruleset.features.stores:
            yield Send(near, (near, start) * 12, weight=0)
        else:
            yield Send(near, weight=5, home_weight=2)


@dataclass
class Blunderer:
    """It plays as its bot does, but for one blunder at its first chance after ``time``."""

    bot: topogo.Bot
    time: float
    blunders: Callable[[Board, int], Iterator[Order]]
    rng: random.Random
    planted: tuple[float, Order] | None = None

    def choose(self, board: Board, side: int) -> Decision:
        decision = self.bot.choose(board.copy(), side)
        if self.planted or board.time < self.time:
            return decision
        if not (
            legal := [each for each in self.blunders(board, side) if board.is_legal(side, each)]
        ):
            return decision
        self.planted = board.time, self.rng.choice(legal)
        return Decision((self.planted[1],), decision.until)


def find_blunder(rules: str, game: int) -> tuple[bool, float] | None:
    """Whether the review lists a planted blunder, and the seconds that both sides' review took."""
    board, rng, seat = _board(rules, game), random.Random(game), game % 2
    time = rng.uniform(0.05, 0.4) * board.ruleset.time_limit
    blunders = (_own_goals, _waste)[game // 2 % 2]
    player = Blunderer(topogo.bot("expert", game), time, blunders, rng)
    topogo.play(board, [player, topogo.bot("expert", -game)][:: -1 if seat else 1])
    began = process_time()
    found = [(mistake.time, mistake.order) for mistake in review(board).mistakes]
    return player.planted and (player.planted in found, process_time() - began)


def waking(play_all: Map) -> None:
    GAME.prepare("master")
    for rules, (games, wanted) in WAKING.items():
        wins, decisions = zip(*play_all(partial(play_woken, rules), range(games)), strict=True)
        judge(f"{rules}: woken master's wins", share(sum(wins), games), games, 0.45, 1)
        count = median(decisions)
        report(f"{rules}: its decisions", f"{count:.0f}", f"about {wanted}", count <= 1.2 * wanted)


def blunders(play_all: Map) -> None:
    for rules, games in BLUNDERS.items():
        results = [*filter(None, play_all(partial(find_blunder, rules), range(games)))]
        found, seconds = zip(*results, strict=True)
        judge(f"{rules}: blunders found", share(sum(found), len(found)), len(found), 0.8, 1)
        report(f"{rules}: a review of both sides", f"{median(seconds):.1f} s")


def main(parts: tuple[str, ...] = ("waking", "blunders")) -> None:
    with local_pool(cores()) as pool:
        for part in parts:
            {"waking": waking, "blunders": blunders}[part](pool.map if pool else map)


if __name__ == "__main__":
    main(*[tuple(sys.argv[1:])] * (len(sys.argv) > 1))
