"""A resolved ruleset: everything that is fixed before a game starts, in a user's units."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from topogames.core.errors import InputError, LimitError, quoted, whole_number
from topogames.core.game import Json
from topogames.topogo.constants import Constants as Constants
from topogames.topogo.faults import CONTROL, Keys, checking, fault, figure, quantity, spell
from topogames.topogo.spaces import FlatBox, Space
from topogames.topogo.units import MILLION, Point, divide_up, exact, number, point, spot

VERSION = 1
"""Of the format in which rulesets are written and stored."""
MIN_SIDES, MAX_SIDES = 2, 8
MAX_NODES = 2_000
MAX_STEPS = 10_000_000
MAX_NAME = 60
DIMENSIONS = 3

Item = TypeVar("Item")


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
class Well:
    """A gravity well. It slows stones by 1 + ``depth`` at its centre, and not at all at its rim."""

    pos: Point
    radius: float
    depth: float = 1.0


@dataclass(frozen=True)
class Ruleset:
    """Checked as it is made, however that is, and rounded to millionths. Raises `InputError`."""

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
    wells: tuple[Well, ...] = ()

    def __post_init__(self) -> None:
        _name(("name",), self.name)
        if not isinstance(self.constants, Constants):
            raise fault(("constants",), f"must be Constants, not {quoted(self.constants)}")
        space = checked_space(self.space)
        _settle(
            self,
            level=checked_level(self.level),
            space=space,
            sides=_sides(self.sides, space),
            nodes=_nodes(self.nodes, space),
            time_limit=quantity(("time_limit",), self.time_limit, positive=True),
            precision=_precision(self.precision),
        )
        self._check_clock()
        self.constants.check(self.level)

    @property
    def sites(self) -> tuple[Node, ...]:
        """The Nodes, and after them, from level 2, each Starting Point as a Node."""
        starts = enumerate(self.sides if self.level > 1 else ())
        return (*self.nodes, *(Node(f"Start {n}", side.start, side.income) for n, side in starts))

    def _check_clock(self) -> None:
        if self.clock not in ("basic", "full"):
            raise fault(("clock",), f"must be 'basic' or 'full', not {quoted(self.clock)}")
        step = 1 if self.clock == "basic" else self.precision
        if (steps := divide_up(exact(self.time_limit), exact(step))) > MAX_STEPS:
            raise LimitError(
                f"a time_limit of {figure(self.time_limit)} at a precision of {figure(step)} is"
                f" {steps:,} steps, and the limit is {MAX_STEPS:,}"
            )

    def __hash__(self) -> int:
        """Cheap even with thousands of Nodes, since the engine looks rulesets up all the time."""
        return hash((self.name, self.time_limit, len(self.sides), len(self.nodes)))

    def to_json(self) -> Json:
        """Every setting, so that no later change of a default can alter the game."""
        if type(self.space) is not FlatBox:
            raise InputError(f"a ruleset on a {type(self.space).__name__} can't be stored")
        return {
            "version": VERSION,
            "name": self.name,
            "level": self.level,
            "clock": self.clock,
            "precision": self.precision,
            "time_limit": self.time_limit,
            "space": {"kind": "flat", "size": list(self.space.size)},
            "constants": self.constants.to_json(self.level),
            "sides": [vars(side) | {"start": list(side.start)} for side in self.sides],
            "nodes": [vars(node) | {"pos": list(node.pos)} for node in self.nodes],
        }


def checked_level(level: object) -> int:
    from topogames.topogo.mechanics import LEVELS  # which import this module

    with checking(("level",)) as name:
        level = whole_number(name, level, -(2**63), 2**63)
        if level not in LEVELS:
            known = ", ".join(map(str, LEVELS))
            raise InputError(f"level {level} is not available; choose from {known}")
    return level


def checked_space(space: Any) -> Space:
    if type(space) is FlatBox:
        keys = ("space", "size")
        edges = enumerate(coordinates(keys, space.size, DIMENSIONS))
        return FlatBox(tuple(quantity((*keys, axis), edge, positive=True) for axis, edge in edges))
    if not all(hasattr(space, method) for method in vars(Space) if not method.startswith("_")):
        raise fault(("space",), f"must be a space such as a FlatBox, not {quoted(space)}")
    other: Space = space
    return other


def coordinates(keys: Keys, value: object, count: int | None) -> Point:
    with checking(keys) as name:
        numbers = tuple(number(f"each number of {name}", each) for each in _listed(name, value))
    if count and len(numbers) != count:
        raise fault(keys, f"must have {count} numbers, for x, y and z, not {len(numbers)}")
    return numbers


def _settle(frozen: object, **values: object) -> None:
    for name, value in values.items():
        object.__setattr__(frozen, name, value)


def _listed(name: str, value: object) -> tuple[Any, ...]:
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping):
        raise InputError(f"{name} must be a list, not {quoted(value)}")
    return tuple(value)


def _all(key: str, value: object, kind: type[Item]) -> tuple[Item, ...]:
    items = _listed(key, value)
    for index, item in enumerate(items):
        if not isinstance(item, kind):
            raise fault((key, index), f"must be a {kind.__name__}, not {quoted(item)}")
    return items


def _sides(value: object, space: Space) -> tuple[Side, ...]:
    given = _all("sides", value, Side)
    if not MIN_SIDES <= len(given) <= MAX_SIDES:
        raise fault(("sides",), f"must list {MIN_SIDES} to {MAX_SIDES} sides, not {len(given)}")
    sides = tuple(
        Side(
            _on_board(("sides", index, "start"), side.start, space),
            quantity(("sides", index, "income"), side.income),
            quantity(("sides", index, "stock"), side.stock),
        )
        for index, side in enumerate(given)
    )
    _distinct("sides", "start", sides, "each side needs a Starting Point of its own")
    return sides


def _nodes(value: object, space: Space) -> tuple[Node, ...]:
    given = _all("nodes", value, Node)
    if not given:
        raise fault(("nodes",), "must list at least one Node")
    if len(given) > MAX_NODES:
        raise LimitError(f"nodes lists {len(given):,} Nodes, and the limit is {MAX_NODES:,}")
    nodes = tuple(
        Node(
            _name(("nodes", index, "name"), node.name),
            _on_board(("nodes", index, "pos"), node.pos, space),
            quantity(("nodes", index, "value"), node.value),
        )
        for index, node in enumerate(given)
    )
    _distinct("nodes", "name", nodes, "each Node needs a name of its own")
    return nodes


def _distinct(key: str, attribute: str, items: Iterable[object], demand: str) -> None:
    seen: dict[object, int] = {}
    for index, item in enumerate(items):
        value = getattr(item, attribute)
        if (first := seen.setdefault(value, index)) != index:
            shown = quoted(value) if isinstance(value, str) else _spell_point(value)
            twin = spell((key, first, attribute))
            raise fault((key, index, attribute), f"is {shown}, and so is {twin}: {demand}")


def _on_board(keys: Keys, value: object, space: Space) -> Point:
    size = space.size if isinstance(space, FlatBox) else ()
    at = spot(coordinates(keys, value, len(size)))
    if not space.contains(at):
        extent = f", which runs from (0, 0, 0) to {_spell_point(size)}" if size else ""
        raise fault(keys, f"is {_spell_point(point(at))}: that is off the board{extent}")
    return point(at)


def _spell_point(at: Point) -> str:
    return f"({', '.join(map(figure, at))})"


def _name(keys: Keys, name: object) -> str:
    if (
        not isinstance(name, str)
        or not name.strip()
        or len(name) > MAX_NAME
        or CONTROL.search(name)
    ):
        raise fault(keys, f"must be one line of 1 to {MAX_NAME} characters, not {quoted(name)}")
    return name


def _precision(value: object) -> float:
    precision = quantity(("precision",), value, positive=True)
    if precision != value or MILLION % exact(precision):
        demand = "must be a whole number of millionths that divides 1, such as 0.01 or 0.25"
        raise fault(("precision",), f"{demand}, not {quoted(value)}")
    return precision
