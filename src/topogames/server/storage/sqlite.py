"""A database in an SQLite file."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError

from topogames.server.storage.database import Database, StorageError, Transaction

APPLICATION_ID = int.from_bytes(b"topo")
"""Marks the file as ours, in SQLite's header."""

_SMALLEST_PAGE = 512
_FILE_ERRORS = {
    sqlite3.SQLITE_NOTADB: "this is not an SQLite database",
    sqlite3.SQLITE_CORRUPT: "the database is damaged",
}


class SqliteDatabase(Database):
    def __init__(self, path: Path) -> None:
        url = URL.create("sqlite", database=str(path.absolute()))
        super().__init__(str(path), create_engine(url, pool_size=10, max_overflow=-1))
        self._check_file(path)
        event.listen(self._engine, "connect", _configure)
        # Threads queue here rather than in SQLite's busy handler, which sleeps.
        self._writer = threading.Lock()
        try:
            self._migrate()
        except StorageError:
            self.close()
            raise

    def reading(self) -> Transaction:
        return self._transaction("BEGIN", "read")

    @contextmanager
    def writing(self, exclusive: bool = True, durable: bool = True) -> Iterator[Connection]:
        with self._writer, self._transaction("BEGIN IMMEDIATE", "written", durable) as connection:
            yield connection

    def time(self, connection: Connection) -> float:
        return time.time()

    @contextmanager
    def _transaction(self, begin: str, verb: str, durable: bool = True) -> Iterator[Connection]:
        with self._explaining(verb), self._engine.begin() as connection:
            if connection.info.setdefault("durable", True) != durable:
                connection.exec_driver_sql(
                    f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}"
                )
                connection.info["durable"] = durable
            connection.exec_driver_sql(begin)
            yield connection

    def _explain(self, cause: BaseException | str, verb: str) -> StorageError:
        if reason := _FILE_ERRORS.get(getattr(cause, "sqlite_errorcode", 0)):
            return self._refusal(reason)
        return StorageError(f"the database can't be {verb}: {cause}", self.name)

    def _check_file(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            size = path.stat().st_size if path.exists() else 0
        except OSError as error:
            reason = f"games can't be stored here: {error.strerror or error}"
            raise StorageError(reason, path) from error
        if path.is_dir():
            raise StorageError("this is a folder; name a file in it", path)
        if not os.access(path.parent, os.W_OK):
            raise StorageError("games can't be stored here: the folder is read-only", path)
        # SQLite refuses other foreign files by itself, but takes a very short one for empty.
        if 0 < size < _SMALLEST_PAGE:
            raise self._refusal(_FILE_ERRORS[sqlite3.SQLITE_NOTADB])

    def _migrate(self) -> None:
        with self._transaction("BEGIN IMMEDIATE", "opened") as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise self._refusal(_FILE_ERRORS[sqlite3.SQLITE_CORRUPT])
            owner = connection.exec_driver_sql("PRAGMA application_id").scalar()
            if owner != APPLICATION_ID and (owner or inspect(connection).get_table_names()):
                raise self._refusal("this database belongs to another program")
            self._upgrade(connection)
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
        # This fails if another server is opening the file just now; either journal is safe.
        with suppress(DBAPIError), self._engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # Transactions are begun by hand.
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, fsync leaves data in the drive's cache.
