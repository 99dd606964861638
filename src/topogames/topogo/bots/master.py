"""The strongest bot: it shortlists orders, simulates each, and gives the one that pays best."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from topogames.topogo.board import Board
from topogames.topogo.bots.base import Decision
from topogames.topogo.bots.outlook import Outlook
from topogames.topogo.bots.raids import find_raids, targets
from topogames.topogo.bots.simple import GreedyBot
from topogames.topogo.bots.sketch import Sketch
from topogames.topogo.events import Kind
from topogames.topogo.orders import Order, Send, Stop
from topogames.topogo.reports import Forecast, Pair, Status
from topogames.topogo.units import Point, point, spot

P = dict(SIMS=24, TAU=0.4, RAID=0.6, ALPHA=1.0, THREAT=0.0, AIMS=10, DETOUR=6, RESCUE=1, MIN=0.2)


class Option(NamedTuple):
    promise: float
    """A guess at what it gains for its cost, from the sketch."""
    cost: float
    order: Order


class MasterBot(GreedyBot):
    _simulations = 0

    def choose(self, board: Board, side: int) -> Decision:
        self._simulations = int(P["SIMS"])
        return super().choose(board, side)

    def _next(self, outlook: Outlook) -> Order | float:
        if not self._simulations:
            return 0.0
        if P["RESCUE"] and (rescue := self._best(outlook, list(self._rescues(outlook)))):
            return rescue.order
        if not outlook.can_build:
            return outlook.pause
        options = [*self._expansions(outlook, outlook.sketch, None), *self._raids(outlook)]
        options.sort(key=lambda option: option.promise, reverse=True)
        if options and (wait := outlook.wait_for(options[0].cost)):
            return wait
        best = self._best(outlook, options[:5])
        return outlook.pause if best is None else outlook.wait_for(best.cost) or best.order

    def _best(self, outlook: Outlook, options: list[Option]) -> Option | None:
        best, best_rate = None, 0.0
        options = options[: self._simulations]
        self._simulations -= len(options)
        if not options:
            return None
        before = self._lead(outlook, outlook.board.forecast())
        threat = self._threat(outlook, outlook.sketch) if P["THREAT"] else 0
        for option in options:
            trial = outlook.board.copy()
            trial.order(outlook.side, option.order)
            gain = self._lead(outlook, trial.forecast()) - before
            if P["THREAT"] and gain > 0:
                gain -= P["THREAT"] * (self._threat(outlook, Sketch.of(trial)) - threat)
            if isinstance(option.order, Stop):
                gain += 1e-3
            rate = gain / self._price(outlook, option.cost)
            if rate > best_rate:
                best, best_rate = option, rate
        return best

    def _price(self, outlook: Outlook, cost: float) -> float:
        return float((cost + 1) ** P["ALPHA"])

    def _threat(self, outlook: Outlook, sketch: Sketch) -> float:
        worst = 0.0
        for side in outlook.board.playing:
            if side != outlook.side:
                home = outlook.ruleset.sides[side].start
                for raid in find_raids(sketch, side, home, targets(sketch, side)):
                    delay = outlook.duration(outlook.distance(home, raid.goal))
                    worst = max(worst, raid.damage * self._worth(outlook, delay))
        return worst

    def _worth(self, outlook: Outlook, delay: float) -> float:
        """Of one unit of income that starts after ``delay``."""
        horizon = P["TAU"] * outlook.ruleset.time_limit
        return horizon * max(math.exp(-delay / horizon) - math.exp(-outlook.time_left / horizon), 0)

    def _lead(self, outlook: Outlook, forecast: Forecast) -> float:
        board = outlook.board
        incomes, lead = board.incomes, 0.0
        for event in forecast.events:
            if event.kind is Kind.INCOME and event.side is not None and event.amount is not None:
                share = 1 if event.side == outlook.side else -P["RAID"] / (board.sides - 1)
                change = event.amount - incomes[event.side]
                incomes[event.side] = event.amount
                lead += share * change * self._worth(outlook, event.time - board.time)
        return lead

    def _expansions(self, outlook: Outlook, sketch: Sketch, pair: Pair | None) -> Iterator[Option]:
        home = outlook.home
        start = pair.travel if pair else home
        for node in outlook.open_nodes(sketch.pairs):
            goal, value = outlook.ruleset.nodes[node].pos, outlook.ruleset.nodes[node].value
            if (
                not sketch.fits(home, goal)
                or (via := self._way(outlook, sketch, start, goal)) is None
            ):
                continue
            length = outlook.distance(start, *via, goal)
            cost = outlook.cost(length) - (outlook.constants.pair_cost if pair else 0)
            gain = value * self._worth(outlook, outlook.duration(length)) * self._whim()
            order = Send(node, via, pair=pair.number if pair else None)
            yield Option(gain / self._price(outlook, cost), cost, order)

    def _way(
        self, outlook: Outlook, sketch: Sketch, start: Point, goal: Point
    ) -> tuple[Point, ...] | None:
        """No waypoint if the straight route looks clear, else one that does, else ``None``."""
        home = outlook.home
        if not sketch.strike(home, start, goal):
            return ()
        bends = [self._between(outlook, goal) for _ in range(int(P["DETOUR"]))]
        for bend in sorted(bends, key=lambda bend: outlook.distance(start, bend, goal)):
            if sketch.fits(home, bend) and not (
                sketch.strike(home, start, bend) or sketch.strike(home, bend, goal)
            ):
                return (bend,)
        return None

    def _between(self, outlook: Outlook, goal: Point) -> Point:
        """A random place on the board, drawn towards the way from Home to ``goal``."""
        along, chance = outlook.ruleset.space.along, self._chance
        on_the_way = along(spot(outlook.home), spot(goal), chance.uniform(0.3, 0.9))
        aside = spot(chance.choice(outlook.ruleset.nodes).pos)
        return point(along(on_the_way, aside, chance.uniform(0.15, 0.5)))

    def _raids(self, outlook: Outlook) -> Iterator[Option]:
        sketch, home = outlook.sketch, outlook.home
        aims = targets(sketch, outlook.side)
        along, chance = outlook.ruleset.space.along, self._chance
        if aims:
            aims += [
                point(along(spot(chance.choice(aims)), spot(chance.choice(aims)), chance.random()))
                for _ in range(int(P["AIMS"]))
            ]
        for raid in find_raids(sketch, outlook.side, home, aims):
            length = outlook.distance(home, raid.goal)
            damage = sum(
                sketch.income(p) * (-1 if p.side == outlook.side else P["RAID"])
                for p in raid.victims
            )
            gain = damage * self._worth(outlook, outlook.duration(length)) * self._whim()
            cost = outlook.cost(length, 0)
            if gain > 0:
                yield Option(gain / self._price(outlook, cost), cost, Send(raid.goal, weight=0))

    def _rescues(self, outlook: Outlook) -> Iterator[Option]:
        """New orders for Pairs that are still free, and are doomed or have nothing to do."""
        lasting = {pair.id for pair in outlook.sketch.pairs}
        for pair in outlook.pairs:
            doomed = pair.id not in lasting and pair.planned_weight
            idle = pair.status is Status.IDLE and not pair.standing
            if doomed or idle:
                if pair.status is Status.MOVING:
                    yield Option(0, 0, Stop(pair.number))
                options = self._expansions(outlook, outlook.sketch.without(pair), pair)
                affordable = [option for option in options if option.cost <= outlook.spare]
                yield from sorted(affordable, key=lambda option: -option.promise)[:3]
