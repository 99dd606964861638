"""Writes that share a transaction."""

import sqlite3
import threading
from contextlib import closing
from queue import SimpleQueue

from tests.server.storage.sql import execute
from topogames.server.storage import open_database
from topogames.server.storage.database import StorageError
from topogames.server.storage.group_commit import GroupCommit


def test_writes_that_wait_together_share_a_transaction_and_fail_alone(db):
    begun, release, seen = threading.Event(), threading.Event(), []
    results = SimpleQueue()

    def insert(connection, values):
        begun.set()
        assert release.wait(60)
        seen.append(values)
        return [
            connection.exec_driver_sql("INSERT INTO t VALUES (?)", (v,)).rowcount for v in values
        ]

    with closing(open_database(db)) as database, closing(GroupCommit(database, insert)) as batches:
        execute(db, "CREATE TABLE t (x NOT NULL)")
        batches.write(1, results.put)
        assert begun.wait(60)
        for value in (2, 3, None):
            batches.write(value, results.put)
        release.set()
        assert [results.get() for _ in range(3)] == [1, 1, 1]
        assert isinstance(results.get(), StorageError)
    assert seen[:2] == [[1], [2, 3, None]]
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("SELECT x FROM t").fetchall() == [(1,), (2,), (3,)]
