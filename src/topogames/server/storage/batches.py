"""Group commit: writes that queue for the disk together are made in one transaction."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from sqlalchemy import Connection

from topogames.server.storage.database import Database

T = TypeVar("T")
_Job = tuple[Callable[[Connection], Any], Future[Any]]


class Batches:
    """Whichever thread finds the disk free writes for all that are waiting."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._turn = threading.Condition()
        self._queue: list[_Job] = []
        self._writing = False

    def write(self, work: Callable[[Connection], T]) -> T:
        """Return once the work is on the disk. It may be tried twice, but is kept only once."""
        done: Future[T] = Future()
        with self._turn:
            self._queue.append((work, done))
            self._turn.wait_for(lambda: done.done() or not self._writing)
            if done.done():
                return done.result()
            jobs, self._queue, self._writing = self._queue, [], True
        try:
            self._commit(jobs)
        finally:
            with self._turn:
                self._writing = False
                self._turn.notify_all()
        return done.result()

    def _commit(self, jobs: list[_Job]) -> None:
        """If a batch fails, each job is tried alone, so that one game's damage is its own."""
        try:
            with self._database.writing() as connection:
                results = [work(connection) for work, _ in jobs]
        except Exception as error:
            if len(jobs) == 1:
                jobs[0][1].set_exception(error)
            for job in jobs if len(jobs) > 1 else ():
                self._commit([job])
        else:
            for (_, done), result in zip(jobs, results, strict=True):
                done.set_result(result)
