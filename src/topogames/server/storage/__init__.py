"""What the server stores, in SQLite or PostgreSQL. A game is its setup, its seats and its log."""

import os
from pathlib import Path

import platformdirs

from topogames.server.storage.database import Database
from topogames.server.storage.postgres import PostgresDatabase
from topogames.server.storage.sqlite import SqliteDatabase

Location = str | os.PathLike[str] | None
"""A file, a PostgreSQL URL, or ``None`` for the file in the user's data folder."""


def is_url(location: Location) -> bool:
    return isinstance(location, str) and "://" in location


def path_of(location: Location) -> Path:
    if location is None:
        return platformdirs.user_data_path("topogames", appauthor=False) / "games.db"
    return Path(location).expanduser()


def open_database(location: Location) -> Database:
    """Create or upgrade it. A foreign, newer or damaged one is refused and left as it is."""
    return (
        PostgresDatabase(str(location)) if is_url(location) else SqliteDatabase(path_of(location))
    )
