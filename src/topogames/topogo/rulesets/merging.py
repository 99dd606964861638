"""Making one `Ruleset` of a chain of layers, which are listed nearest first."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

from topogames.core.errors import InputError, quoted, unknown_name, whole_number
from topogames.core.game import Json
from topogames.topogo.faults import CONTROL, Keys, ValueRefusedError, checking, fault, quantity
from topogames.topogo.ruleset import (
    MAX_NAME,
    MAX_NODES,
    MAX_SIDES,
    MIN_SIDES,
    Constants,
    Node,
    Ruleset,
    Side,
    checked_space,
)
from topogames.topogo.rulesets.maps import fair_map
from topogames.topogo.rulesets.tree import Layer, blame
from topogames.topogo.spaces import FlatBox

SPACES = {"flat": FlatBox}
MAX_SEED = 2**63 - 1

Layers = Sequence[Layer]


def merge(layers: Layers, seed: int | None) -> Ruleset:
    try:
        return _build(layers, seed)
    except ValueRefusedError as error:
        culprit = next((layer for layer in layers if _sets(layer, error.keys[:2])), layers[0])
        if culprit.builtin and culprit is not layers[0]:
            error.message += f" (inherited from {culprit.builtin!r})"
            culprit = Layer({}, path=layers[0].path)
        with blame(culprit.text, culprit.path):
            raise
    except InputError:
        with blame("", layers[0].path):
            raise


def _build(layers: Layers, seed: int | None) -> Ruleset:
    space, constants = _space(_table(layers, "space")), Constants(**_table(layers, "constants"))
    listed = _map(layers, space, constants, seed)
    sides = [
        Side(side["start"], _handicap(layers, index, "income"), _handicap(layers, index, "stock"))
        for index, side in enumerate(listed["sides"])
    ]
    _check_handicaps(layers, len(sides))
    nodes = [Node(**{"name": letters(index)} | node) for index, node in enumerate(listed["nodes"])]
    plain = {key: _value(layers, key) for key in ("time_limit", "level", "clock", "precision")}
    return Ruleset(_name(layers), space, tuple(sides), tuple(nodes), constants=constants, **plain)


def letters(index: int) -> str:
    """A, B, ... Z, AA, AB, ..."""
    rest, last = divmod(index, len(ascii_uppercase))
    return (letters(rest - 1) if rest else "") + ascii_uppercase[last]


def _sets(layer: Layer, keys: Keys) -> bool:
    if not keys or keys[0] not in layer.settings:
        return False
    value = layer.settings[str(keys[0])]
    return not isinstance(value, dict) or len(keys) == 1 or keys[1] in value


def _value(layers: Layers, key: str) -> Any:
    return next((layer.settings[key] for layer in layers if key in layer.settings), None)


def _table(layers: Layers, key: str) -> Json:
    tables = [layer.settings.get(key, {}) for layer in reversed(layers)]
    return {name: value for table in tables for name, value in table.items()}


def _name(layers: Layers) -> Any:
    """A file is named after itself. Other settings keep their parent's name, if also its map."""
    leaf = layers[0]
    if "name" not in leaf.settings and leaf.path:
        return CONTROL.sub("", leaf.path.stem).strip()[:MAX_NAME] or "custom"
    if "name" not in leaf.settings and leaf.settings.keys() & {"map", "sides", "nodes"}:
        return "custom"
    return _value(layers, "name")


def _space(table: Json) -> Any:
    with checking(("space", "kind")):
        if table["kind"] not in SPACES:
            raise unknown_name("space.kind", table["kind"], SPACES)
    return checked_space(SPACES[table["kind"]](table["size"]))


def _source(layers: Layers, key: str) -> int:
    """The nearest layer that lists or generates the sides, or the Nodes."""
    return next(i for i, layer in enumerate(layers) if layer.settings.keys() & {key, "map"})


def _map(layers: Layers, space: FlatBox, constants: Constants, seed: int | None) -> Json:
    """The ``sides`` and ``nodes``, each from the nearest list, or else generated."""
    listed = {key: layers[_source(layers, key)].settings.get(key) for key in ("sides", "nodes")}
    if None not in listed.values():
        return listed
    recipe = {"seed": (seed or 0) % (MAX_SEED + 1)} | _recipe(
        layers[max(_source(layers, key) for key in listed) :]
    )
    starts, nodes = fair_map(space.size, apart=2 * constants.adjacent, **_checked(recipe))
    generated = {
        "sides": [{"start": start} for start in starts],
        "nodes": [{"pos": pos, "value": value} for pos, value in nodes],
    }
    return {key: generated[key] if value is None else value for key, value in listed.items()}


def _recipe(layers: Layers) -> Json:
    """What a `map` leaves out is like the map that it replaces, with more Nodes for more sides."""
    recipe: Json = {}
    for settings in (layer.settings for layer in reversed(layers)):
        if sides := settings.get("sides"):
            recipe["sides"] = len(sides)
        if nodes := settings.get("nodes"):
            recipe |= {"nodes": len(nodes), "values": sorted({node["value"] for node in nodes})}
        given = settings.get("map", {})
        if recipe and min(given.get("sides", 0), recipe["sides"]) >= MIN_SIDES:
            scaled = recipe["nodes"] * (given["sides"] + 2) // (recipe["sides"] + 2)
            recipe["nodes"] = max(1, min(scaled, MAX_NODES))
        recipe |= given
    return recipe


def _checked(recipe: Json) -> Json:
    bounds = {"sides": (MIN_SIDES, MAX_SIDES), "nodes": (1, MAX_NODES), "seed": (0, MAX_SEED)}
    for key, (low, high) in bounds.items():
        with checking(("map", key)) as name:
            recipe[key] = whole_number(name, recipe[key], low, high)
    if not recipe["values"]:
        raise fault(("map", "values"), "must list at least one value")
    values = enumerate(recipe["values"])
    return recipe | {"values": [quantity(("map", "values", i), value) for i, value in values]}


def _handicap(layers: Layers, side: int, key: str) -> float:
    """From the nearest layer that sets it, for this side or else for all."""
    listing = layers[_source(layers, "sides")]
    for layer in layers:
        settings = layer.settings
        own = settings["sides"][side] if layer is listing and "sides" in settings else {}
        places: dict[Keys, Json] = {
            ("handicaps", str(side)): settings.get("handicaps", {}).get(str(side), {}),
            ("sides", side): own,
            (): settings,
        }
        for keys, table in places.items():
            if key in table:
                return quantity((*keys, key), table[key])
    raise fault(("sides", side, key), "is missing")


def _check_handicaps(layers: Layers, sides: int) -> None:
    """A handicap from before the sides were replaced may be for one that is gone."""
    for side in _table(layers[: _source(layers, "sides") + 1], "handicaps"):
        if side not in map(str, range(sides)):
            complaint = f"is for no side: they are numbered 0 to {sides - 1}, not {quoted(side)}"
            raise fault(("handicaps", side), complaint)
