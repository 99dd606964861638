"""``topogames club`` and ``topogames db``: looking after a server's database."""

import sys
import time
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from topogames.cli.serve import Db

club = typer.Typer(help="Start a club on a server.", no_args_is_help=True)
db = typer.Typer(help="Back up or move a server's database.", no_args_is_help=True)


class SignUp(StrEnum):
    OPEN = "open"
    INVITED = "invited"


@club.command()
def organiser(
    name: Annotated[str, typer.Argument(help="A new name, or a member's.")],
    db: Db = None,
    sign_up: Annotated[
        SignUp | None,
        typer.Option(help="Who may sign up.", show_default="as it is, and at first invited"),
    ] = None,
) -> None:
    """Make an organiser, with the password that you type or pipe in. The server may be running."""
    from topogames.server.club import members
    from topogames.server.storage import open_database

    with closing(open_database(db)) as database:
        if sys.stdin.isatty():
            password = typer.prompt("Password", hide_input=True, confirmation_prompt=True)
        else:
            password = sys.stdin.readline().rstrip("\r\n")
        member = members.make_organiser(database, name, password, time.time())
        with database.reading() as connection:
            mode = sign_up.value if sign_up else members.sign_up_mode(connection)
        members.set_sign_up(database, "open" if mode == "open" else "invited")
    who = "Anyone may sign up" if mode == "open" else "Signing up needs an invitation"
    print(f"{member.name} is an organiser, and can sign in under Club. {who}.")


@db.command()
def backup(file: Annotated[Path, typer.Argument(help="A new file.")], db: Db = None) -> None:
    """Write the database, as it is at one moment, to an SQLite file. The server may be running."""
    from topogames.server.storage import copying

    print(f"Backed up {_games(copying.back_up(db, file))} to {file}")


@db.command()
def copy(
    source: Annotated[str, typer.Argument(help="An SQLite file or a PostgreSQL URL.")],
    target: Annotated[str, typer.Argument(help="An empty database, of either kind.")],
) -> None:
    """Copy a database, such as a file into PostgreSQL. The source is left as it is."""
    from topogames.server.storage import copying

    print(f"Copied {_games(copying.copy(source, target))}")


def _games(count: int) -> str:
    return f"{count:,} game{'s' * (count != 1)}"
