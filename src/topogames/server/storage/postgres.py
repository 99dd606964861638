"""A database in PostgreSQL, which several processes can serve as one."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy import Connection, create_engine, exc, inspect, make_url

from topogames.server.storage.database import Database, StorageError

LOCK = int.from_bytes(b"topo")
"""The key of the advisory lock that exclusive transactions take."""
CHANNEL = "topogames"
CONNECTIONS = 10
"""The most that a worker opens."""
LISTEN_STEP = 0.25

# Without these, a machine that loses power would keep its peer waiting, or hold a lock, for hours.
_TIMEOUTS: dict[str, Any] = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "tcp_user_timeout": 5000,
    "options": "-c idle_in_transaction_session_timeout=10s",
}
_TAKE_LOCK = f"SELECT pg_advisory_xact_lock({LOCK})"


class PostgresDatabase(Database):
    notifies = True

    def __init__(self, location: str) -> None:
        try:
            url = make_url(location)
        except (exc.ArgumentError, ValueError):
            url = None
        if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
            raise StorageError("a database is a file, or a URL like postgresql://user@host/name")
        try:
            engine = create_engine(
                url.set(drivername="postgresql+psycopg"),
                pool_size=CONNECTIONS,
                max_overflow=0,
                connect_args={key: each for key, each in _TIMEOUTS.items() if key not in url.query},
            )
        except ImportError:
            raise StorageError("PostgreSQL needs: pip install 'topogames[postgres]'") from None
        super().__init__(url.difference_update_query(["password"]).render_as_string(), engine)
        self._snapshots = engine.execution_options(isolation_level="REPEATABLE READ")
        self._closed = threading.Event()
        self._listener: threading.Thread | None = None
        try:
            self._migrate()
        except StorageError:
            self.close()
            raise

    def close(self) -> None:
        self._closed.set()
        if self._listener:
            self._listener.join()
        super().close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._explaining("read"), self._snapshots.begin() as connection:
            yield connection

    @contextmanager
    def writing(self, exclusive: bool = True, durable: bool = True) -> Iterator[Connection]:
        with self._explaining("written"), self._engine.begin() as connection:
            if exclusive:
                connection.exec_driver_sql(_TAKE_LOCK)
            if not durable:
                connection.exec_driver_sql("SET LOCAL synchronous_commit = off")
            yield connection

    def time(self, connection: Connection) -> float:
        now = connection.exec_driver_sql("SELECT extract(epoch FROM clock_timestamp())")
        return float(now.scalar_one())

    def notify(self, connection: Connection, messages: Sequence[str]) -> None:
        statement = "SELECT pg_notify(%s, message) FROM unnest(%s::text[]) AS message"
        connection.exec_driver_sql(statement, (CHANNEL, list(messages)))

    def listen(self, hear: Callable[[str | None], None]) -> None:
        self._listener = threading.Thread(target=self._listen, args=[hear], daemon=True)
        self._listener.start()

    def _listen(self, hear: Callable[[str | None], None]) -> None:
        import psycopg

        _, options = self._engine.dialect.create_connect_args(self._engine.url)
        while not self._closed.is_set():
            with suppress(psycopg.Error), psycopg.connect(**_TIMEOUTS | dict(options)) as link:
                link.autocommit = True
                link.execute(f"LISTEN {CHANNEL}")
                hear(None)
                while not self._closed.is_set():
                    for notice in link.notifies(timeout=LISTEN_STEP):
                        hear(notice.payload)
            self._closed.wait(LISTEN_STEP)

    def _explain(self, cause: BaseException | str, verb: str) -> StorageError:
        """Clients are told nothing of the database's address."""
        details = getattr(cause, "diag", None)
        reason = details.message_primary or "it does not answer" if details else cause
        first_line = str(cause).partition("\n")[0]
        error = StorageError(f"the database can't be {verb}: {first_line}", self.name)
        error.message = f"the database can't be {verb}: {reason}"
        return error

    def _migrate(self) -> None:
        with self._explaining("opened"), self._engine.begin() as connection:
            connection.exec_driver_sql(_TAKE_LOCK)
            if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
                raise self._refusal("this database's encoding must be UTF8")
            tables = set(inspect(connection).get_table_names())
            if tables and not tables >= {"alembic_version", "games", "seats", "events"}:
                raise self._refusal("this database belongs to another program")
            self._upgrade(connection)
