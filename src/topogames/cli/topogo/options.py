"""The options that choose a ruleset, shared by the commands that need one."""

from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from topogames.cli.topogo.files import name_of, read_input
from topogames.core.errors import InputError

if TYPE_CHECKING:
    from topogames.topogo import Ruleset


class ClockMode(StrEnum):
    BASIC = "basic"
    FULL = "full"


BUILT_IN = "beginner, quick, level1 to level6, torus, sphere, hyperbolic, wells or literal"

Level = Annotated[int | None, typer.Option(help="Use this level's default ruleset.")]
Rules = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|FILE",
        help=f"A TOML file, or a built-in ruleset: {BUILT_IN}.",
        show_default="beginner",
    ),
]
Clock = Annotated[
    ClockMode | None,
    typer.Option(help="Whole units of Time, or by Interrupt.", show_default="the ruleset's"),
]


def choose_ruleset(
    level: int | None, rules: str | None, clock: ClockMode | None, seed: int | None, sides: int = 0
) -> "Ruleset":
    """Without ``rules``, more ``sides`` than the level's default has get a fair map."""
    from topogames.topogo import rulesets
    from topogames.topogo.faults import within

    default = rulesets.resolve({"level": level}, seed=seed)
    if rules == "-":
        with within(name_of(rules)):
            ruleset = rulesets.read_ruleset(read_input(rules, rulesets.MAX_BYTES), seed=seed)
    elif rules is not None:
        ruleset = rulesets.load_ruleset(rules, seed=seed)
    elif sides > len(default.sides):
        options = {"level": level, "name": f"fair map for {sides}", "map": {"sides": sides}}
        ruleset = rulesets.resolve(options, seed=seed)
    else:
        ruleset = default
    if level not in (None, ruleset.level):
        raise InputError(f"--level is {level}, but {rules} is a ruleset of level {ruleset.level}")
    return ruleset if clock is None else replace(ruleset, clock=clock.value)
