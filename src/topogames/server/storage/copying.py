"""Copying all that one database holds into another, while a server may be using the first."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import select

from topogames.core.files import check_writable
from topogames.server.storage import Location, game_rows, is_url, open_database, path_of, schema
from topogames.server.storage.database import Database, StorageError

BATCH = 2000
_TABLES = [t for t in schema.metadata.sorted_tables if t not in (schema.snapshots, schema.workers)]


def back_up(source: Location, target: Path) -> int:
    """Write a new SQLite file, which appears once it is whole. Returns the number of games."""
    if target.exists():
        raise StorageError("this file exists already; name a new one", target)
    check_writable(target)
    with TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
        draft = Path(folder, "games.db")
        games = copy(source, draft) if is_url(source) else _copy_file(path_of(source), draft)
        draft.chmod(0o600)
        draft.replace(target)
    return games


def copy(source: Location, target: Location) -> int:
    """Fill an empty database, in one transaction. Returns the number of games."""
    with TemporaryDirectory() as folder:
        if not is_url(source):  # Opening the file itself would upgrade it.
            _copy_file(path_of(source), source := Path(folder, "games.db"))
        with closing(open_database(source)) as old, closing(open_database(target)) as new:
            return _copy_rows(old, new)


def _copy_file(source: Path, target: Path) -> int:
    if not source.is_file():
        raise StorageError("there is no such file", source)
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)
            return int(new.execute("SELECT count(*) FROM games").fetchone()[0])
    except sqlite3.Error as error:
        raise StorageError(f"this can't be read as a database of games: {error}", source) from None


def _copy_rows(source: Database, target: Database) -> int:
    with source.reading() as old, target.writing() as new:
        if any(new.scalar(select(table.c.id)) for table in (schema.games, schema.members)):
            raise StorageError("this database is not empty; it was left as it is", target.name)
        new.execute(schema.server.delete())
        for table in _TABLES:
            rows = old.execute(table.select(), execution_options={"yield_per": BATCH})
            for batch in rows.mappings().partitions(BATCH):
                new.execute(table.insert(), list(map(dict, batch)))
        return game_rows.count(new)
