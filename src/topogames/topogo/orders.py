"""What a side can order. An order is checked for form when it is made, and for law when given.

A place is a Node's index or name, or a point. A side names its own Pairs by number, from 1.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, dataclass, fields
from functools import partial
from typing import Any, ClassVar

from topogames.core.errors import InputError, LimitError, quoted, unknown_name, whole_number
from topogames.core.game import Json
from topogames.topogo.units import LARGEST, Point, number

MAX_WAYPOINTS = 32

Place = int | str | Point


def _place(name: str, value: object) -> Place:
    if isinstance(value, str):
        return value
    if isinstance(value, Iterable) and not isinstance(value, Mapping | bytes):
        return tuple(number(f"each coordinate of {name}", coordinate) for coordinate in value)
    if hasattr(value, "__index__"):
        return whole_number(f"{name}, as a Node's index,", value, 0, LARGEST)
    raise InputError(f"{name} must be a Node's index or name, or a point, not {quoted(value)}")


def _waypoints(name: str, value: object) -> tuple[Place, ...]:
    if not isinstance(value, Iterable) or isinstance(value, str | Mapping | bytes):
        raise InputError(f"{name} must be a list of places, not {quoted(value)}")
    places = tuple(value)
    if len(places) > MAX_WAYPOINTS:
        raise LimitError(f"a route may have at most {MAX_WAYPOINTS} waypoints")
    return tuple(_place("a waypoint", place) for place in places)


_CHECKS: dict[str, Callable[[str, Any], object]] = {
    "to": _place,
    "via": _waypoints,
    "pair": partial(whole_number, low=1, high=LARGEST),
    "count": partial(whole_number, low=1, high=LARGEST),
    "weight": partial(whole_number, low=0, high=LARGEST),
    "winner": partial(whole_number, low=0, high=LARGEST),
}


@dataclass(frozen=True)
class Order:
    """The base of every order. In JSON, ``order`` is the class's name in lower case."""

    kinds: ClassVar[dict[str, type["Order"]]] = {}

    def __init_subclass__(cls) -> None:
        Order.kinds[cls.__name__.lower()] = cls

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if value is not None or field.default is not None:
                object.__setattr__(self, field.name, _CHECKS[field.name](field.name, value))

    def to_json(self) -> Json:
        given = {f.name: getattr(self, f.name) for f in fields(self)}
        defaults = {f.name: f.default for f in fields(self)}
        details = {key: _listed(value) for key, value in given.items() if value != defaults[key]}
        return {"order": type(self).__name__.lower(), **details}

    @staticmethod
    def from_json(data: object) -> "Order":
        if not isinstance(data, Mapping) or not isinstance(data.get("order"), str):
            raise InputError(
                f'an order looks like {{"order": "send", "to": 0}}, not {quoted(data)}'
            )
        name = data["order"]
        if name not in Order.kinds:
            raise unknown_name("order", name, Order.kinds)
        known = {field.name: field.default for field in fields(Order.kinds[name])}
        for key in data:
            if key != "order" and key not in known:
                raise unknown_name(f"key in a {name} order,", key, ["order", *known])
        for key, default in known.items():
            if default is MISSING and key not in data:
                raise InputError(f"a {name} order needs {key!r}")
        return Order.kinds[name](**{key: data[key] for key in known if key in data})


def _listed(value: Any) -> Any:
    return [_listed(item) for item in value] if isinstance(value, tuple) else value


@dataclass(frozen=True)
class Send(Order):
    """The standing order: build a Pair, travel ``to`` a place, and take ``weight`` on arrival.

    Each step is paid as it starts, and waits until it can be. A raid has ``weight=0``. With
    ``pair``, that Pair goes instead of a new one.
    """

    to: Place
    via: tuple[Place, ...] = ()
    weight: int = 1
    pair: int | None = None


@dataclass(frozen=True)
class Cancel(Order):
    """Drop the unpaid steps of a Pair's standing order. What is paid for still happens."""

    pair: int


@dataclass(frozen=True)
class Build(Order):
    count: int = 1


@dataclass(frozen=True)
class Move(Order):
    """Start a Pair's Travel stone on a route, paid now. An old route is not refunded."""

    pair: int
    to: Place
    via: tuple[Place, ...] = ()


@dataclass(frozen=True)
class Stop(Order):
    pair: int


@dataclass(frozen=True)
class Weigh(Order):
    """Add Weight to a Pair, which stops it for good."""

    pair: int
    weight: int = 1


@dataclass(frozen=True)
class Agree(Order):
    """Name the side that should win, or with ``None`` withdraw. The game ends when all agree."""

    winner: int | None = None


@dataclass(frozen=True)
class Resign(Order):
    pass
