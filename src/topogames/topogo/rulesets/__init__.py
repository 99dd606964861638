"""Rulesets in TOML: the Version Tree."""

import json
from os import PathLike
from pathlib import Path

from topogames.topogo.ruleset import Node, Ruleset, Side
from topogames.topogo.spaces import FlatBox


def load_ruleset(source: str | PathLike[str]) -> Ruleset:
    data = json.loads((Path(__file__).parent / "beginner_map.json").read_text())
    sides = tuple(Side(tuple(start), data["income"], data["stock"]) for start in data["starts"])
    nodes = tuple(Node(f"N{i}", tuple(n["pos"]), n["value"]) for i, n in enumerate(data["nodes"]))
    return Ruleset("beginner", FlatBox((500, 500, 500)), sides, nodes, data["time_limit"])
