"""Cutting a chain with a Fleet: at the Node whose Pairs carry most, for what they can resist."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from topogames.topogo.bots.estimates import simulation
from topogames.topogo.bots.estimates.fleets import EnemyFleets, grown_weight
from topogames.topogo.bots.estimates.networks import DEFENCE_WORTH, networks_of
from topogames.topogo.bots.situation import Situation
from topogames.topogo.bots.stones import is_active_capitol, stones_of
from topogames.topogo.bots.tactics.linked.defence import building
from topogames.topogo.engine.descriptions import Pair, Piece, Status
from topogames.topogo.model.events import PieceKind
from topogames.topogo.model.orders import Fly, Halt
from topogames.topogo.units import Point

ANSWERED_SHARE = 0.35
"""An attack counts for this share if its target's side could pay for Weight to resist it."""
PAYBACK = 0.2
"""An attack must gain this many times what it costs."""
CONQUEST_SHARE = 0.1
"""A Capitol that can't buy enough Weight is worth this share of all that the board yields."""
LEAST_WEIGHT = 2.5
MOST_SITES = 4
SAVING_SHARE = 0.06
"""A new Fleet waits until the side has saved the income of this share of a game."""
BUILDING_SHARE = 0.2
"""A Fleet is built for no longer than this share of the Time that is left."""


class Attack(NamedTuple):
    rating: float
    node: int
    gain: float
    cost: float


def turn_back(s: Situation) -> None:
    """Stop a Fleet that is about to meet a heavier one."""
    enemy = EnemyFleets(s)
    for fleet in s.fleets:
        delay = s.time_to_arrive(fleet)
        if fleet.route and enemy.weight_at(s.map.snap(fleet.goal), delay) > fleet.weight:
            if delay <= 3 * s.constants.delay:
                s.give(Halt(fleet.number))
            s.wake_in(max(delay - 3 * s.constants.delay, s.board.step))


def move_fleets(s: Situation) -> None:
    idle = [
        f for f in s.fleets if f.status is Status.IDLE and (s.on_schedule or f.number in s.ready)
    ]
    if not idle:
        return
    targets = _Targets(s)
    for fleet in sorted(idle, key=lambda fleet: -fleet.weight):
        if fleet.weight < s.constants.least_fleet or targets.needs_guard(fleet):
            continue
        attacks = sorted(targets.attacks(fleet.pos, fleet.weight), reverse=True)
        best = attacks[: s.style.simulations // 2]
        if len(best) > 1 and simulation.can_simulate(s):
            attacks = sorted((targets.simulated(fleet, each) for each in best), reverse=True)
        for attack in attacks[:1]:
            if not s.buy(attack.cost - fleet.cargo, _fly(s, fleet, attack.node)):
                s.reserve(attack.cost)
            targets.nodes.remove(attack.node)


def build_fleets(s: Situation) -> None:
    """Put what the side has saved into one Fleet, at the Node from which it would cut most."""
    least = max(
        LEAST_WEIGHT**2 * s.constants.fleet_cost, SAVING_SHARE * s.ruleset.time_limit * s.income
    )
    if not s.on_schedule or s.spare < least or "fleets" in s.style.without:
        return
    targets, options = _Targets(s), []
    outlay = min(0.8 * s.spare, s.constants.max_rate * s.time_left * BUILDING_SHARE)
    for node in sorted(filter(s.is_linked, s.stores), key=targets.distance_from)[:MOST_SITES]:
        place = s.map.places[node]
        weight = grown_weight(s, s.escort_weight(place), outlay)
        order, cost = building(s, node, weight)
        is_needed = any(map(targets.needs_guard, s.fleets_at(place)))
        if is_needed or s.owed_at(node) or place in targets.enemy.by_goal:
            continue
        for attack in targets.attacks(place, weight, cost / s.constants.max_rate):
            if attack.gain > PAYBACK * (cost + attack.cost):
                options.append((attack.rating, order))
    if options:
        s.give(max(options, key=lambda option: option[0])[1])


def _fly(s: Situation, fleet: Piece, node: int) -> Fly:
    return Fly(fleet.number, node, s.map.path(fleet.pos, s.map.places[node]).via)


class _Targets:
    """The Nodes at which the enemy has something to capture, and no own Fleet is bound."""

    def __init__(self, s: Situation) -> None:
        self._s, self._networks, self.enemy = s, networks_of(s), EnemyFleets(s)
        # A side that offers an Alliance is spared, if the offer is returned.
        self._enemies = set(s.board.playing) - {s.side, *s.realm.allies, *s.realm.offers}
        aimed_at = {s.map.node_at(fleet.goal) for fleet in s.fleets if fleet.route}
        held = (node for node, sides in s.holders.items() if self._enemies & {*sides})
        self.nodes = [node for node in held if node not in aimed_at]
        self._pieces_at: defaultdict[tuple[int, int | None], list[Piece]] = defaultdict(list)
        for piece in s.other_pieces:
            self._pieces_at[piece.side, piece.node].append(piece)

    def distance_from(self, node: int) -> float:
        places, distance = self._s.map.places, self._s.map.distance
        others = (other for other in self.nodes if other != node)
        return min((distance(places[node], places[other]) for other in others), default=0)

    def needs_guard(self, fleet: Piece) -> bool:
        """Whether it is the escort of Pairs that the enemy is at, or is coming to."""
        s, node = self._s, self._s.map.node_at(fleet.pos)
        if node is None or s.fleets_at(s.map.places[node])[0].number != fleet.number:
            return False
        if coming := self.enemy.weight_at(s.map.places[node], s.time_left):
            return coming <= fleet.weight or s.owed_at(node) > 0
        own = (pair for pair in self._networks.pairs_at[node] if pair.side == s.side)
        ends = (end for pair in own for end in self._networks.ends.get(pair.id, ()))
        return any(s.holders.get(end, [s.side]) != [s.side] for end in ends)

    def attacks(self, start: Point, weight: float, wait: float = 0) -> Iterator[Attack]:
        s = self._s
        for node in self.nodes:
            length = s.map.distance(start, s.map.places[node])
            delay = wait + length / s.constants.speed
            if length < s.constants.adjacent or delay >= s.time_left:
                continue
            if self.enemy.weight_at(s.map.places[node], delay) >= weight:
                continue
            cost = s.fleet_move_cost(length, weight)
            # The longer the flight, the more the board will have changed.
            surety = 1 / (1 + (length / (2 * s.map.usual_gap)) ** 2)
            sides = self._enemies.intersection(s.holders[node])
            gain = surety * sum(self._gain(side, node, weight, delay, wait) for side in sides)
            if gain > PAYBACK * cost:
                rating = gain / (delay + s.ruleset.time_limit / 10) * s.noise()
                yield Attack(rating, node, gain, cost)

    def simulated(self, fleet: Piece, attack: Attack) -> Attack:
        """Rate an attack by the mean of its estimate, and of what it gains if nobody answers."""
        trial = simulation.after(self._s, self._s.board, _fly(self._s, fleet, attack.node))
        gain = min(simulation.gain_of(self._s, trial), attack.gain / ANSWERED_SHARE)
        return attack._replace(rating=attack.rating * (1 + gain / attack.gain) / 2)

    def _gain(self, side: int, node: int, weight: float, delay: float, wait: float) -> float:
        """What a Fleet that leaves after ``wait`` would take from one of a Node's holders."""
        s, networks, constants = self._s, self._networks, self._s.constants
        there = (pair for pair in networks.pairs_at[node] if pair.side == side)
        pairs = [pair for pair in there if self._falls(pair, node, weight)]
        gain, sure_gain = networks.loss(side, (pair.id for pair in pairs), delay), 0.0
        units = sum((math.ceil(weight) + pair.weight / 2) ** 2 - pair.weight**2 for pair in pairs)
        budget = s.board.resources[side] + s.board.incomes[side] * delay / 2
        for piece in self._pieces_at[side, node]:
            if piece.weight < weight and is_active_capitol(piece):
                gain += s.board.incomes[side] * s.time_left
                units += (capitol_units := weight**2 * constants.capitol_cost)
                if capitol_units * constants.weight_cost > budget:
                    gain += CONQUEST_SHARE * sum(s.map.values) * s.ruleset.time_limit
            elif piece.weight < weight and piece.kind is PieceKind.FORGE:
                sure_gain += s.map.values[node] * (s.time_left - delay) / 4
        budget = min(budget, DEFENCE_WORTH * gain) * s.style.cautious
        if self._builds_guard(side, node, weight, min(budget, constants.max_rate * (delay - wait))):
            return 0.0
        return sure_gain + gain * (ANSWERED_SHARE if budget > units * constants.weight_cost else 1)

    def _builds_guard(self, side: int, node: int, weight: float, budget: float) -> bool:
        """Whether a side that uses Fleets could have a heavier one at the Node, for ``budget``."""
        s = self._s
        guard = grown_weight(s, self.enemy.weight_at(s.map.places[node], 0), budget)
        return guard > weight and any(fleet.side == side for fleet in s.enemy_fleets)

    def _falls(self, pair: Pair, node: int, weight: float) -> bool:
        snap, place = self._s.map.snap, self._s.map.places[node]
        stones = stones_of(pair)
        escort = max(self.enemy.weight_at(snap(stone.pos), 0) for stone in stones)
        return max(escort, min(x.weight for x in stones if snap(x.pos) == place)) < weight
