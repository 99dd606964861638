"""The option that moves a command's work to a cluster."""

from typing import Annotated

import typer

Scheduler = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS",
        help="Work on the Dask cluster with this scheduler, such as tcp://127.0.0.1:8786.",
        show_default="the local cores",
    ),
]
