"""A ruleset as the engine uses it: in millionths, with the sums that several mechanics share."""

from functools import cached_property, lru_cache

import numpy as np

from topogames.topogo.ruleset import Ruleset
from topogames.topogo.units import MILLION, Spot, divide_up, exact, spot

REMEMBERED_SPOTS = 10_000


class Rules:
    def __init__(self, ruleset: Ruleset) -> None:
        self.space = ruleset.space
        self.step = MILLION if ruleset.clock == "basic" else exact(ruleset.precision)
        self.time_limit = self.next_step(exact(ruleset.time_limit))
        self.starts = [spot(side.start) for side in ruleset.sides]
        self.incomes = [exact(side.income) for side in ruleset.sides]
        self.stocks = [exact(side.stock) for side in ruleset.sides]
        self.nodes = [spot(node.pos) for node in ruleset.nodes]
        self.node_values = [exact(node.value) for node in ruleset.nodes]
        self.node_indices = {node.name: index for index, node in enumerate(ruleset.nodes)}
        constants = ruleset.constants
        self.adjacent = exact(constants.adjacent)
        self.pair_cost = exact(constants.pair_cost)
        self.build_time = exact(constants.build_time)
        self.speed = exact(constants.speed)
        self.move_cost = exact(constants.move_cost)
        self.weight_cost = exact(constants.weight_cost)
        self._red = constants.red.as_integer_ratio()
        self._red_margin = exact(constants.red_margin)
        self._adjacent_nodes: dict[Spot, frozenset[int]] = {}

    @cached_property
    def node_distances(self) -> list[list[int]]:
        """From each Starting Point to each Node."""
        return [[self.space.distance(start, node) for node in self.nodes] for start in self.starts]

    def next_step(self, time: int) -> int:
        """The first step at or after ``time``."""
        return divide_up(time, self.step) * self.step

    def fare(self, distance: int) -> int:
        return divide_up(distance * self.move_cost, MILLION)

    def travel_time(self, distance: int) -> int:
        return self.next_step(divide_up(distance * MILLION, self.speed))

    def red_values(self, lengths: np.ndarray) -> np.ndarray:
        numerator, denominator = self._red
        values, rest = np.divmod(lengths, denominator)
        if numerator > 1:  # in two parts, since length × numerator could overflow
            values = values * numerator + rest * numerator // denominator
        less_margin: np.ndarray = np.maximum(values - self._red_margin, 0)
        return less_margin

    def nodes_adjacent_to(self, at: Spot) -> frozenset[int]:
        nodes = self._adjacent_nodes.get(at)
        if nodes is None:
            if len(self._adjacent_nodes) > REMEMBERED_SPOTS:
                self._adjacent_nodes.clear()
            nodes = self._adjacent_nodes[at] = frozenset(
                index
                for index, node in enumerate(self.nodes)
                if self.space.distance(at, node) < self.adjacent
            )
        return nodes


@lru_cache(maxsize=32)
def rules_of(ruleset: Ruleset) -> Rules:
    return Rules(ruleset)
