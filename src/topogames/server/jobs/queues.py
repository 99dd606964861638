"""The server's threads. Each kind of work has a queue, so that none waits for a slower kind."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

from topogames.core import deadline
from topogames.core.machine import cores
from topogames.server.errors import TooManyError, TryLaterError, UnavailableError
from topogames.server.limits import Limits, current_client

T = TypeVar("T")

MAX_JOBS_EACH = 12
"""How much of a queue one client may fill."""
FILE_TIME_FACTOR = 6
"""Reading a file may take this many times as long as any other request."""


class _Turns:
    """For each key, a line in which at most ``width`` go ahead at once."""

    def __init__(self, width: int) -> None:
        self.jobs: Counter[Hashable] = Counter()
        self._width = width
        self._lines: dict[Hashable, asyncio.Semaphore] = {}

    @asynccontextmanager
    async def take(self, key: Hashable) -> AsyncIterator[None]:
        self.jobs[key] += 1
        try:
            async with self._lines.setdefault(key, asyncio.Semaphore(self._width)):
                yield
        finally:
            self.jobs[key] -= 1
            if not self.jobs[key]:
                del self.jobs[key], self._lines[key]


class WorkQueue(ThreadPoolExecutor):
    """Requests call `run`, which applies the queue's limits. The server's own work calls `submit`.

    At most ``waiting`` requests may wait for a thread, and each gets ``seconds`` of CPU time. A
    queue without ``seconds`` has no limits. A full queue raises ``refusal``, which cites ``name``.

    Clients take turns. One client never has every thread of several, and a full queue still has
    room for a client who has nothing in it.
    """

    def __init__(
        self,
        name: str,
        threads: int,
        waiting: int = 0,
        seconds: float | None = None,
        refusal: type[TryLaterError] = TooManyError,
    ) -> None:
        super().__init__(threads, thread_name_prefix=name)
        self._name, self._seconds, self._refusal = name, seconds, refusal
        self._capacity = threads + waiting
        self._free_threads = asyncio.Semaphore(threads)
        self._clients, self._keys = _Turns(max(1, threads - 1)), _Turns(1)

    async def run(
        self,
        work: Callable[[], T],
        key: Hashable = None,
        *,
        first: Callable[[], Awaitable[None]] | None = None,
    ) -> T:
        """Jobs with the same ``key`` run one at a time, and the rest wait without holding a thread.

        ``first`` is awaited when the job's turn has come, and may raise to drop the job.
        """
        if self._seconds is None and key is None:
            return await asyncio.wrap_future(self.submit(work))
        key = object() if key is None else key
        client, jobs = current_client.get(), self._clients.jobs
        if self._seconds is not None:
            capacity = self._capacity * (2 if client and not jobs[client] else 1)
            if jobs.total() >= capacity or jobs[client or key] >= MAX_JOBS_EACH:
                raise self._refusal(f"the {self._name} is busy; try again shortly", 2)
            work = deadline.within(self._seconds)(work)
        async with self._clients.take(client or key), self._keys.take(key), self._free_threads:
            if first:
                await first()
            return await asyncio.wrap_future(self.submit(work))

    def close(self) -> None:
        """Drop the jobs that have not begun, and wait for the others unless they are slow ones."""
        self.shutdown(wait=self._seconds is None, cancel_futures=True)


class Queues:
    """Every queue with its capacity, except for the one writer that the store keeps itself.

    Simulations hold the interpreter's lock, so more of them at once would only slow every request.
    """

    def __init__(self, limits: Limits) -> None:
        waiting, seconds = limits.waiting, limits.seconds
        # For requests.
        self.simulations = WorkQueue("server", 3, waiting, seconds)
        self.previews = WorkQueue("simulator", 2, waiting, seconds)
        self.node_previews = WorkQueue("simulator", 1, waiting, seconds)
        self.files = WorkQueue("reader", 1, waiting, seconds * FILE_TIME_FACTOR)
        self.coach = WorkQueue("coach", 2, waiting, seconds, UnavailableError)
        self.passwords = WorkQueue("check of passwords", 2, waiting, seconds)
        self.club = WorkQueue("club", 3, waiting * 8, seconds)
        self.spectators = WorkQueue("spectators", 2)
        self.quick = WorkQueue("quick", 8)
        # For the scheduler. Its checks start the bots, so they come first and are closed first.
        self.checks = WorkQueue("scheduler", 3)
        self.simulating_checks = WorkQueue("scheduler", 1)
        self.searching_bots = WorkQueue("bot", max(2, min(8, cores())))
        self.simulating_bots = WorkQueue("bot", 2)
        self.bot_only_games = WorkQueue("bot", 1)
        self.snapshots = WorkQueue("snapshots", 1)

    def close(self) -> None:
        for queue in vars(self).values():
            queue.close()
