"""The keys of a ruleset file. Each is optional there, since it can be inherited."""

from typing import Any

from pydantic import StrictFloat, StrictInt, StrictStr

from topogames.topogo.documents import Shape

Numbers = list[StrictFloat]


class SpaceShape(Shape):
    kind: StrictStr | None = None
    size: Numbers | None = None


class ConstantsShape(Shape):
    adjacent: StrictFloat | None = None
    pair_cost: StrictFloat | None = None
    build_time: StrictFloat | None = None
    speed: StrictFloat | None = None
    move_cost: StrictFloat | None = None
    weight_cost: StrictFloat | None = None
    red: Any = None
    red_margin: StrictFloat | None = None


class HandicapShape(Shape):
    income: StrictFloat | None = None
    stock: StrictFloat | None = None


class SideShape(HandicapShape):
    start: Numbers


class NodeShape(Shape):
    name: StrictStr | None = None
    pos: Numbers
    value: StrictFloat


class MapShape(Shape):
    sides: StrictInt | None = None
    seed: StrictInt | None = None
    nodes: StrictInt | None = None
    values: Numbers | None = None


class RulesetShape(Shape):
    version: StrictInt | None = None
    extend: StrictStr | None = None
    name: StrictStr | None = None
    level: StrictInt | None = None
    clock: StrictStr | None = None
    precision: StrictFloat | None = None
    time_limit: StrictFloat | None = None
    income: StrictFloat | None = None
    stock: StrictFloat | None = None
    handicaps: dict[StrictStr, HandicapShape] | None = None
    space: SpaceShape | None = None
    constants: ConstantsShape | None = None
    map: MapShape | None = None
    sides: list[SideShape] | None = None
    nodes: list[NodeShape] | None = None
