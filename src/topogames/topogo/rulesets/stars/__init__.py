"""Level 5's maps: the Sun's neighbours, or the stars of a user's catalogue."""

import csv
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from topogames.topogo.ruleset import Node
from topogames.topogo.rulesets.stars.chart import Star
from topogames.topogo.rulesets.stars.settings import StarsShape
from topogames.topogo.rulesets.stars.sky import lay_out
from topogames.topogo.units import Point

__all__ = ["StarsShape", "star_map"]


def star_map(
    table: Mapping[str, Any], *, size: Point, sides: int, folder: Path | None, apart: float = 2.0
) -> tuple[list[Point], list[Node]]:
    """The Starting Points and Nodes of a `[stars]` table, all at least ``apart`` from each other.

    The table's own `sides` or `starts` win over ``sides``.
    """
    rows = list(csv.reader(Path(__file__).with_name("nearby.csv").read_text("utf-8").splitlines()))
    stars = [Star(r[0], tuple(map(float, r[2:5])), float(r[5])) for r in rows[2:]]
    sky = lay_out(stars, StarsShape.check(table, "stars"), size, sides, apart)
    return sky.starts, sky.nodes
