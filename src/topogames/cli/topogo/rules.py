"""``topogames topogo rules``."""

import sys
from typing import Annotated

import typer

from topogames.cli.output import AsJson, print_json
from topogames.cli.topogo import options


def rules(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[NAME|FILE]",
            help="A TOML file, - for standard input, or beginner, quick or level1.",
            show_default="beginner",
        ),
    ] = None,
    level: options.Level = None,
    seed: Annotated[int, typer.Option(help="For a generated map that has no seed of its own.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Check a ruleset, and print it as TOML with every setting filled in."""
    from topogames.topogo.rulesets.toml import write_toml

    settings = options.choose_ruleset(level, source, None, seed).to_json()
    if as_json:
        print_json(settings)
    else:
        sys.stdout.buffer.write(write_toml(settings).encode())  # TOML is always UTF-8
