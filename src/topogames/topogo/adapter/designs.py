"""A ruleset that is being edited: what is wrong with it, or else its settings and its balance."""

from collections.abc import Iterator
from dataclasses import fields

from topogames.core.errors import InputError
from topogames.core.game import Json
from topogames.topogo.adapter.schemas import Design, Nearness, Setting
from topogames.topogo.errors import InvalidValueError
from topogames.topogo.model.exact_ruleset import exact_ruleset
from topogames.topogo.rulesets import resolve
from topogames.topogo.rulesets.constants import Constants
from topogames.topogo.rulesets.explanations import EXPLANATIONS
from topogames.topogo.rulesets.levels import Features, unused_settings
from topogames.topogo.rulesets.ruleset import Ruleset
from topogames.topogo.rulesets.rulings import CHOICES, Rulings
from topogames.topogo.rulesets.toml import write_toml
from topogames.topogo.units import plain


def check_design(draft: Json) -> Design:
    """A draft may keep the constants and rulings of variants that it has turned off."""
    try:
        ruleset = resolve(_in_use(draft))
    except InputError as error:
        keys = list(error.keys) if isinstance(error, InvalidValueError) else []
        return {"problem": {"keys": keys, "message": error.message}}
    resolved = ruleset.to_json()
    return {
        "ruleset": resolved,
        "toml": write_toml(resolved),
        "settings": list(_settings(ruleset)),
        "nearness": list(_nearness(ruleset)),
    }


def _in_use(draft: Json) -> Json:
    tables = {"constants": Constants, "rulings": Rulings}
    choices: Json = {key: draft[key] for key in ("level", "variants") if key in draft}
    features, used = resolve(choices).features, dict(draft)
    for key, table in tables.items():
        if isinstance(draft.get(key), dict):
            unused = dict(unused_settings(table, features))
            used[key] = {name: value for name, value in draft[key].items() if name not in unused}
    return used


def _settings(ruleset: Ruleset) -> Iterator[Setting]:
    tables: dict[str, Features | Constants | Rulings] = {
        "variants": ruleset.features,
        "constants": ruleset.constants,
        "rulings": ruleset.rulings,
    }
    for key, table in tables.items():
        unused = dict(unused_settings(table, ruleset.features))
        for name in (each.name for each in fields(table) if each.name not in unused):
            value = getattr(table, name)
            yield {
                "table": key,
                "name": name,
                "value": value if isinstance(value, int | float) else str(value),
                "choices": list(CHOICES[name]) if key == "rulings" else [],
                "explanation": EXPLANATIONS[key][name],
            }


def _nearness(ruleset: Ruleset) -> Iterator[Nearness]:
    by_side = exact_ruleset(ruleset).node_distances
    for node in range(len(ruleset.nodes)):
        distances = [plain(each[node]) for each in by_side]
        # Coordinates are typed roundly, so twins may differ by a little.
        nearest = [side for side, each in enumerate(distances) if each < min(distances) + 0.5]
        yield {"sides": nearest, "distances": distances}
