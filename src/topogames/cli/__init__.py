"""The ``topogames`` command. Numba and the server are imported only by commands that use them."""

import sys
from typing import Annotated

import typer

from topogames.cli import aether, arena, club, topogo
from topogames.cli.output import complain
from topogames.cli.rate import rate
from topogames.cli.serve import serve
from topogames.core.errors import TopogamesError

app = typer.Typer(
    help="Strategy games on unusual spaces. With no command, serve the browser app.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve)
app.add_typer(aether.app, name="aether")
app.add_typer(topogo.app, name="topogo")
app.add_typer(arena.app, name="arena")
app.command()(rate)
app.add_typer(club.club, name="club")
app.add_typer(club.db, name="db")


@app.callback(invoke_without_command=True)
def _start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print(f"topogames {metadata.version('topogames')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve()


def main() -> None:
    """Exit with 0 when done, 1 when the input is refused, 2 on wrong usage, 130 on Ctrl-C."""
    try:
        app(prog_name="topogames")
    except TopogamesError as error:
        complain(str(error))
        sys.exit(1)
    except OSError as error:
        cause = error.strerror or str(error)
        complain(f"{error.filename}: {cause}" if error.filename else cause)
        sys.exit(1)
