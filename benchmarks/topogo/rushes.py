"""Scripted rushes for levels 2 to 6. Each expands and defends itself as the built-in bots do, but
gives its one plan of attack first call on its Resource, from a Time that the seed picks."""

import math
import random
from collections.abc import Callable
from functools import partial

from topogames import topogo
from topogames.topogo.bots.builtin import STRATEGIES
from topogames.topogo.bots.estimates.fleets import EnemyFleets
from topogames.topogo.bots.estimates.signals import information_cost, resistance, signal_range
from topogames.topogo.bots.lookahead import TRIED
from topogames.topogo.bots.situation import Situation
from topogames.topogo.bots.stones import all_stones, is_active_capitol
from topogames.topogo.bots.strategy import Strategies, Strategy, StrategyBot
from topogames.topogo.bots.tactics.defence import defend_capitol
from topogames.topogo.bots.tactics.expansion import claim_nodes, expand
from topogames.topogo.bots.tactics.linked.defence import expel_intruders
from topogames.topogo.bots.tactics.linked.linking import link_nodes
from topogames.topogo.bots.tactics.linked.raids import launch_raids
from topogames.topogo.bots.tactics.signal_defence import resist_signals
from topogames.topogo.bots.tactics.stalling import stall
from topogames.topogo.engine.descriptions import Piece, Status
from topogames.topogo.units import Point

OPENINGS = (0, 0.01, 0.1)
"""The share of the game for which a rush only expands."""
MARGIN = 1.3
HEAVY = 5
SWARM = 2.1


def early_fleet(s: Situation, target: Piece) -> None:
    """Wave after wave from the Capitol, each as soon as it outweighs the defence."""
    if s.realm.capitol is not None:
        _launch(s, s.realm.capitol, target)


def next_door(s: Situation, target: Piece) -> None:
    """Take the open Node nearest to the enemy's Capitol, ship everything there, and build."""
    barred = EnemyFleets(s).by_goal
    nodes = [n for n, at in enumerate(s.map.places) if n in s.stores or at not in barred]
    nodes = [node for node in nodes if node in s.stores or node not in s.holders]
    node = min(nodes, key=lambda node: s.map.distance(s.map.places[node], target.pos))
    if node not in s.stores:
        if all(pair.goal != s.map.places[node] for pair in s.pairs):
            _send(s, s.map.places[node], weight=4)
    elif (
        _launch(s, node, target) and s.on_schedule and s.spare >= (2 if s.is_linked(node) else 100)
    ):
        s.give(topogo.Ship(node, math.floor(s.spare / 2)))


def heavy_home(s: Situation, target: Piece) -> None:
    """Pairs with a heavy Home, at the enemy stone where they would collapse most, or else any."""
    if s.base is None or sum(p.home_weight >= HEAVY and bool(p.route) for p in s.pairs) >= 3:
        return
    home = s.map.places[s.base]
    ready = [p for p in s.pairs if p.status is Status.IDLE and p.home == p.travel == home]
    aims = sorted({stone.goal for stone in s.enemy_pair_stones} | {target.pos})
    aims = s.rng.sample(aims, min(len(aims), 5))
    # A weightless Travel stone flies cheaply, and one of Weight 1 survives more.
    weight = int(s.spare > 2 * s.move_cost(s.map.distance(home, target.pos), 1))

    def damage(aim: Point) -> int:
        victims = s.lookahead.victims(home, s.map.path(home, aim), weight)
        return sum(1 if pair.side != s.side else -1 for pair in victims if pair != TRIED)

    cost = s.constants.pair_cost + (HEAVY + 1) ** 2 + s.move_cost(s.map.distance(home, target.pos))
    if ready and s.spare >= cost - s.constants.pair_cost:
        aim, number = max(aims, key=damage), ready[0].number
        send = topogo.Send(aim, s.map.path(home, aim).via, 1 - weight, number)
        s.give(topogo.Weigh(number, HEAVY + weight, HEAVY), send)
    elif s.on_schedule:
        s.buy(cost, topogo.Build(at=s.base))
        s.reserve(cost)


def relayed_broadcast(s: Situation, target: Piece) -> None:
    """The Capitol broadcasts, with all the Information that it can buy, through a forward Pair."""
    if (capitol := s.capitol) is None or not s.on_schedule:
        return
    if not (relays := _relays(s, target, 0.3 * min(signal_range(s), 100))):
        return
    need = capitol.information + 1
    s.buy(2 * information_cost(s, capitol.information, need), topogo.Inform(capitol.number, need))
    if any(
        resistance(stone.piece) ** 3 < capitol.information
        and stone.pos != target.pos
        and any(s.map.distance(stone.pos, at) <= signal_range(s) for at in relays)
        for stone in all_stones(s.other_pairs, s.other_pieces)
    ):
        s.give(topogo.Broadcast(capitol.number))


def narrowcast(s: Situation, target: Piece) -> None:
    """A Fleet whose Information beats the Capitol's, through a Pair beside it or from close by."""
    if (capitol := s.capitol) is None or capitol.node is None:
        return
    need, close = resistance(target) ** 2 + 1, 2 * s.constants.adjacent
    has_relay = bool(s.fleets and _relays(s, target, close))
    for fleet in s.fleets:
        is_near = s.map.distance(fleet.pos, target.pos) <= 2 * close
        if fleet.information < need or fleet.route:
            continue
        halting = [topogo.Halt(fleet.number)] * (fleet.status is Status.BUILDING)
        if is_near or (has_relay and fleet.pos == capitol.pos):
            s.give(*halting, topogo.Narrowcast(fleet.number, *target.id))
        elif fleet.status is Status.IDLE:
            aim = _short_of(s, fleet.pos, target, close)
            path = s.map.path(fleet.pos, aim)
            if not s.give(topogo.Fly(fleet.number, aim, path.via)):
                s.reserve(s.fleet_move_cost(path.length, fleet.weight))
    if s.income > 3 and all(fleet.status is not Status.BUILDING for fleet in s.fleets):
        _grow(s, capitol.node, MARGIN * need + 0.1)


def swarm(s: Situation, target: Piece) -> None:
    """A light Fleet at each of the enemy's Nodes in turn, from the nearest of the side's own."""
    places, bound = s.map.places, {fleet.goal for fleet in s.fleets}
    aims = [n for n, sides in s.holders.items() if s.side not in sides and places[n] not in bound]
    for fleet in s.fleets:
        if fleet.status is Status.IDLE and aims and s.is_linked(s.map.node_at(fleet.pos)):
            aim = min(aims, key=lambda node: s.map.distance(fleet.pos, places[node]))
            aims.remove(aim)
            s.give(topogo.Fly(fleet.number, aim, s.map.path(fleet.pos, places[aim]).via))
    if s.on_schedule and aims and (own := list(filter(s.is_linked, s.stores))):
        node = min(own, key=lambda node: s.map.distance(places[node], target.pos))
        s.buy(s.constants.fleet_cost * SWARM**2, topogo.BuildFleet(SWARM, node))


def raids_only(s: Situation, target: Piece) -> None:
    launch_raids(s)


def stalling(s: Situation, target: Piece) -> None:
    """It never attacks, and steps off a Node when that would keep the game going."""
    if s.ruleset.rulings.all_occupied == "end":
        stall(s)


def _launch(s: Situation, node: int, target: Piece) -> bool:
    """Build at ``node`` to outweigh the defence, and fly. Whether it is still building."""
    here, need = s.map.places[node], max(target.weight, EnemyFleets(s).weight_at(target.pos, 0))
    need *= MARGIN if s.board.time > 0.1 * s.ruleset.time_limit else 1.05
    fleet, path = next(iter(s.fleets_at(here)), None), s.map.path(here, target.pos)
    if fleet and fleet.status is Status.IDLE:
        if not s.give(topogo.Fly(fleet.number, target.pos, path.via)):
            s.reserve(s.fleet_move_cost(path.length, fleet.weight))
        return False
    if not fleet or fleet.status is not Status.BUILDING:
        _grow(s, node, need)
    return True


def _grow(s: Situation, node: int, weight: float) -> None:
    """All in at the start. Later Fleets wait for an income, and leave some of it for movement."""
    constants, is_first = s.constants, not s.fleets and s.board.time < 0.02 * s.ruleset.time_limit
    rate = min(max(0.7 * s.income, constants.min_rate), constants.max_rate)
    if is_first or s.income > 3 or node != s.realm.capitol:
        at_once = is_first or node != s.realm.capitol
        s.give(topogo.BuildFleet(round(weight, 2), node, None if at_once else round(rate, 2)))


def _relays(s: Situation, target: Piece, gap: float) -> list[Point]:
    """The side's forward stones in range of the Capitol. One is sent if none is on its way."""
    assert s.capitol is not None
    home, reach = s.capitol.pos, min(signal_range(s), 100)
    pairs = [p for p in s.pairs if p.home == home and s.map.distance(p.goal, target.pos) < reach]
    if not any(s.map.distance(pair.goal, target.pos) < 1.5 * gap for pair in pairs):
        _send(s, _short_of(s, home, target, gap), weight=4)
    return [pair.travel for pair in pairs if s.map.distance(pair.travel, target.pos) < reach]


def _short_of(s: Situation, start: Point, target: Piece, gap: float) -> Point:
    start = (start, *s.map.path(start, target.pos).via)[-1]
    return s.map.between(target.pos, start, min(gap / s.map.distance(target.pos, start), 1))


def _send(s: Situation, goal: Point, weight: int) -> None:
    if s.base is not None and s.on_schedule:
        home = s.map.places[s.base]
        path = s.map.path(home, goal)
        cost = s.constants.pair_cost + s.move_cost(path.length)
        if not s.lookahead.is_safe(home, path) and s.spare < 4 * cost:
            return
        if s.buy(cost, topogo.Send(goal, path.via, weight, home_weight=weight // 2, at=s.base)):
            s.lookahead.expect(home, path)
        else:
            s.reserve(cost)


Plan = Callable[[Situation, Piece], None]
RUSHES: dict[str, tuple[int, Plan]] = {
    "early_fleet": (2, early_fleet),
    "next_door": (2, next_door),
    "heavy_home": (2, heavy_home),
    "relayed_broadcast": (4, relayed_broadcast),
    "narrowcast": (4, narrowcast),
}
"""Each with the level from which it can be played."""
LINKED_RUSHES: dict[str, tuple[int, Plan]] = {
    "swarm": (2, swarm),
    "raids_only": (2, raids_only),
    "stalling": (2, stalling),
}
"""These are for the standard game alone."""


def _rush(plan: Plan, opening: float, s: Situation) -> None:
    target = next((piece for piece in s.other_pieces if is_active_capitol(piece)), None)
    if target and s.board.time >= opening * s.ruleset.time_limit:
        plan(s, target)


def rusher(name: str, seed: int) -> topogo.Bot:
    tactic = partial(_rush, (RUSHES | LINKED_RUSHES)[name][1], OPENINGS[seed % len(OPENINGS)])
    strategy = Strategy([defend_capitol, resist_signals], [claim_nodes, stall, tactic, expand])
    master = STRATEGIES["master"].linked
    linked = master._replace(routine=[expel_intruders, tactic, link_nodes])
    return StrategyBot(Strategies(strategy, strategy, linked), random.Random(seed))
