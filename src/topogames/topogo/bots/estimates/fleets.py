"""The enemy's Fleets: how heavy they can grow, which places they guard, and which they threaten."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from topogames.topogo.bots.situation import Situation
from topogames.topogo.bots.stones import is_built, stones_of
from topogames.topogo.engine.board import state_of
from topogames.topogo.engine.descriptions import Piece
from topogames.topogo.units import Point, from_trillionths

DEFENDER_SHARE = 0.4
"""A cautious bot expects a defender to build this share of the most that it could."""
OWN_SHARE = 0.5
"""A cautious bot counts on this share of its own fastest building while an enemy Fleet comes."""


class Threat(NamedTuple):
    place: Point
    delay: float
    weight: float


def grown_weight(s: Situation, weight: float, paid: float) -> float:
    """A Fleet's Weight once ``paid`` more Resource has gone into it, by rule 18."""
    return math.sqrt(weight**2 + paid / s.constants.fleet_cost)


class EnemyFleets:
    def __init__(self, s: Situation) -> None:
        self._s, self._state = s, state_of(s.board)
        self.by_goal: defaultdict[Point, list[Piece]] = defaultdict(list)
        """The Fleets that are at each place, or on their way to it."""
        for fleet in s.enemy_fleets:
            self.by_goal[s.map.snap(fleet.goal)].append(fleet)

    def weight_at(self, place: Point, delay: float) -> float:
        """The Weight of the heaviest that will be at ``place`` after ``delay``."""
        s = self._s
        there = (f for f in self.by_goal.get(place, ()) if s.time_to_arrive(f) <= delay + s.soon)
        return max((self._weight_after(fleet, delay) for fleet in there), default=0.0)

    def defence_at(self, place: Point, delay: float) -> float:
        """As `weight_at`, with what a cautious bot expects the holder to build when attacked."""
        s, weight = self._s, self.weight_at(place, delay)
        if not s.style.cautious or (node := s.map.node_at(place)) is None:
            return weight
        sides = (side for side in s.holders.get(node, ()) if side != s.side)
        budget = max((self._budget(side, node, delay) for side in sides), default=0.0)
        return max(weight, grown_weight(s, self.weight_at(place, 0), DEFENDER_SHARE * budget))

    @cached_property
    def threats(self) -> list[Threat]:
        """The Fleets that are bound for the side's stones or close to them, the nearest first."""
        s, found = self._s, []
        stones = (stone for pair in filter(is_built, s.pairs) for stone in stones_of(pair))
        resting = [x.pos for x in stones if x.at_rest] + [p.pos for p in s.pieces if not p.route]
        places = dict.fromkeys(map(s.map.snap, resting))
        for fleet in s.enemy_fleets:
            goal, weight = s.map.snap(fleet.goal), self._weight_after(fleet, s.soon)
            if goal in places:
                found.append(Threat(goal, s.time_to_arrive(fleet), weight))
            for place in places if s.style.cautious else ():
                if place != goal and (delay := s.travel_time(fleet.pos, place)) <= s.soon:
                    found.append(Threat(place, delay, weight))
        return sorted((t for t in found if t.weight >= 1), key=lambda threat: threat.delay)

    def approaches(self) -> dict[int, Threat]:
        """For each of the side's Nodes that Fleets come to: the first's delay, the most Weight."""
        s, found = self._s, dict[int, Threat]()
        for fleet in s.enemy_fleets:
            weight = self._weight_after(fleet, s.soon)
            for node, delay in self._nodes_on_route(fleet):
                if node in s.stores and delay <= s.time_left and weight >= s.constants.least_fleet:
                    place, first, most = found.get(node, Threat(s.map.places[node], delay, weight))
                    found[node] = Threat(place, min(first, delay), max(most, weight))
        return found

    def _nodes_on_route(self, fleet: Piece) -> Iterator[tuple[int, float]]:
        """The side's Nodes that it passes, and the Node nearest to its goal, with their delays."""
        s, places, distance = self._s, self._s.map.places, self._s.map.distance
        flown = 0.0
        for a, b in pairwise((fleet.pos, *fleet.route)):
            for node in s.stores:
                if distance(a, places[node], b) < distance(a, b) + s.constants.adjacent / 2:
                    yield node, (flown + distance(a, places[node])) / s.constants.speed
            flown += distance(a, b)
        node = min(range(len(places)), key=lambda node: distance(fleet.goal, places[node]))
        yield node, s.time_to_arrive(fleet) + s.travel_time(s.map.snap(fleet.goal), places[node])

    @cached_property
    def heaviest(self) -> float:
        s = self._s
        return max((self._weight_after(fleet, s.soon) for fleet in s.enemy_fleets), default=0.0)

    def garrison_needed(self, place: Point) -> float:
        """The Weight of Fleet that should stay at one of the side's places."""
        s = self._s
        need = max((t.weight for t in self.threats if t.place == place), default=0.0)
        if s.style.cautious and s.base is not None and place == s.map.places[s.base]:
            rate = OWN_SHARE * min(s.constants.max_rate, s.income) / s.constants.fleet_cost
            for fleet in s.enemy_fleets:
                lack = fleet.weight**2 - rate * s.travel_time(fleet.pos, place)
                need = max(need, math.sqrt(max(lack, 0)))
        return need

    def _weight_after(self, fleet: Piece, delay: float) -> float:
        """The Fleet's Weight if its building goes on as fast as it can be paid for."""
        if (building := self._state.constructions.get(fleet.id)) is None:
            return fleet.weight
        paid = min(from_trillionths(building.owed), self._budget(fleet.side, building.node, delay))
        return grown_weight(self._s, fleet.weight, paid)

    def _budget(self, side: int, node: int, delay: float) -> float:
        """The most that another side can pay into a Fleet at a Node within ``delay``."""
        s, capitol = self._s, self._state.accounts[side].capitol
        if (store := s.other_stores.get((side, node))) is None:
            return 0.0
        amount, income = store.amount, store.income
        if node == capitol or store.lag is not None:
            amount, income = self._linked_totals[side]
        return min(amount + income * delay, s.constants.max_rate * delay)

    @cached_property
    def _linked_totals(self) -> defaultdict[int, list[float]]:
        """What each other side has at its Capitol and linked to it, and the income there."""
        sums: defaultdict[int, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for (side, node), store in self._s.other_stores.items():
            if store.lag is not None or node == self._state.accounts[side].capitol:
                sums[side][0] += store.amount
                sums[side][1] += store.income
        return sums
