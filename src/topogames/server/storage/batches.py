"""Group commit: writes that queue for the disk together are made in one transaction."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection

from topogames.server.storage.database import Database

J = TypeVar("J")
T = TypeVar("T")


def _one_by_one(connection: Connection, jobs: list[Any]) -> list[Any]:
    return [job(connection) for job in jobs]


class Batches(Generic[J, T]):
    """Whichever thread finds the disk free writes for all that are waiting."""

    def __init__(
        self, database: Database, work: Callable[[Connection, list[J]], list[T]] = _one_by_one
    ) -> None:
        """``work`` gives a result for each job of a batch. Without it, each job is a function."""
        self._database, self._work = database, work
        self._turn = threading.Condition()
        self._queue: list[tuple[J, Future[T]]] = []
        self._writing = False

    def write(self, job: J) -> T:
        """Return once the job is on the disk. It may be tried twice, but is kept only once."""
        done: Future[T] = Future()
        with self._turn:
            self._queue.append((job, done))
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

    def _commit(self, jobs: list[tuple[J, Future[T]]]) -> None:
        """If a batch fails, each job is tried alone, so that one game's damage is its own."""
        try:
            with self._database.writing() as connection:
                results = self._work(connection, [job for job, _ in jobs])
        except Exception as error:
            if len(jobs) == 1:
                jobs[0][1].set_exception(error)
            for job in jobs if len(jobs) > 1 else ():
                self._commit([job])
        else:
            for (_, done), result in zip(jobs, results, strict=True):
                done.set_result(result)
