"""The options that commands of both games share."""

from pathlib import Path
from typing import Annotated

import typer

Workers = Annotated[
    int | None, typer.Option(min=1, help="Processes to work with.", show_default="one a core")
]
Seed = Annotated[int | None, typer.Option(help="Repeats the games, unless time limits a search.")]
Out = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Save the records here, and resume the run that is here."),
]
Scheduler = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS",
        help="Work on the Dask cluster with this scheduler, such as tcp://127.0.0.1:8786.",
        show_default="the local cores",
    ),
]


def split_names(names: str) -> list[str]:
    """The names in ``--bots``. A built-in bot's may be in any case; a user's is as written."""
    from topogames.arena.user_bots import is_user_bot

    given = filter(None, (name.strip() for name in names.split(",")))
    return [name if is_user_bot(name) else name.lower() for name in given]
