"""The ``topogames aether`` commands."""

import typer

app = typer.Typer(help="Play and study Aether.", no_args_is_help=True)
