"""A resolved ruleset: everything that is fixed before a game starts, in a user's units."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from topogames.topogo.spaces import Space
from topogames.topogo.units import Point

MIN_SIDES, MAX_SIDES = 2, 8


@dataclass(frozen=True)
class Side:
    """A Starting Point with its handicap: Resource for each unit of Time, and at the outset."""

    start: Point
    income: float
    stock: float


@dataclass(frozen=True)
class Node:
    name: str
    pos: Point
    value: float


@dataclass(frozen=True)
class Constants:
    adjacent: float = 1.0
    """Stones and Nodes are Adjacent below this Distance."""
    pair_cost: float = 1.0
    build_time: float = 10.0
    speed: float = 1.0
    move_cost: float = 0.1
    """For each unit of Distance."""
    weight_cost: float = 1.0
    red: Fraction = Fraction(1, 3)
    """A Red Edge's value for each unit of Distance: at most 1, with a denominator up to 10⁶."""
    red_margin: float = 0.00001
    """Taken off each Red value, so that exact ties don't collapse by rounding."""


@dataclass(frozen=True)
class Ruleset:
    name: str
    space: Space
    sides: tuple[Side, ...]
    nodes: tuple[Node, ...]
    time_limit: float
    level: int = 1
    clock: Literal["basic", "full"] = "basic"
    precision: float = 0.01
    """The length of a step in a full game. A basic game's is 1."""
    constants: Constants = field(default_factory=Constants)

    def __hash__(self) -> int:
        """Cheap even with thousands of Nodes, since the engine looks rulesets up all the time."""
        return hash((self.name, self.time_limit, len(self.sides), len(self.nodes)))
