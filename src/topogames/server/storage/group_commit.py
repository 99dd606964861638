"""Group commit: writes that queue for the disk together are made in one transaction."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from sqlalchemy import Connection

from topogames.server.storage.database import Database

J = TypeVar("J")
T = TypeVar("T")

PAUSE = 0.02
"""When writes are queuing, a pause between transactions makes them fewer and larger."""
MAX_BATCH = 100
"""The most jobs in a transaction, so that a statement stays within SQLite's limit on values."""

_log = logging.getLogger(__name__)


class GroupCommit(Generic[J, T]):
    """One thread writes for all that are waiting. ``work`` gives a result for each job."""

    def __init__(self, database: Database, work: Callable[[Connection, list[J]], list[T]]) -> None:
        self._database, self._work = database, work
        self._lock = threading.Lock()
        self._queue: list[tuple[J, Callable[[T | Exception], None]]] = []
        self._is_writing = False
        self._writer = ThreadPoolExecutor(1, "writer")

    def write(self, job: J, finish: Callable[[T | Exception], None]) -> None:
        """``finish`` is called once the job is on the disk, or has failed.

        A job may run twice, but is kept once.
        """
        with self._lock:
            if not self._is_writing:
                self._writer.submit(self._write_all)
                self._is_writing = True
            self._queue.append((job, finish))

    def close(self) -> None:
        self._writer.shutdown()

    def _write_all(self) -> None:
        while True:
            with self._lock:
                jobs, self._queue = self._queue[:MAX_BATCH], self._queue[MAX_BATCH:]
                self._is_writing = bool(jobs)
            if not jobs:
                return
            for (_, finish), result in zip(jobs, self._commit([j for j, _ in jobs]), strict=True):
                try:
                    finish(result)
                except Exception:
                    _log.exception("A write could not be followed up")
            if len(jobs) < MAX_BATCH and (len(jobs) > 1 or self._queue):
                time.sleep(PAUSE)

    def _commit(self, jobs: list[J]) -> list[T | Exception]:
        """If a batch fails, each job is tried alone, so that a damaged game fails no other."""
        try:
            with self._database.writing(exclusive=False) as connection:
                results: list[T | Exception] = [*self._work(connection, jobs)]
        except Exception as error:
            return [error] if len(jobs) == 1 else [self._commit([job])[0] for job in jobs]
        return results
