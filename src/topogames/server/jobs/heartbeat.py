"""Uptime, by which every clock runs, and the beat that stores it and renews this worker's lease.

Uptime is the seconds for which the database has been served in all. It stands still while no
server is running or the database can't be written, and pays no heed to the system's time. So an
outage costs nobody anything, and thought before it is kept up to the last beat.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from topogames.server.storage import leases
from topogames.server.storage.database import StorageError
from topogames.server.storage.leases import LEASE, Outage, Renewal
from topogames.server.storage.store import Store

INTERVAL = 1.0

_log = logging.getLogger(__name__)


class Heartbeat:
    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        """Any ``now`` but the system's drives uptime too."""
        self._store, self._now = store, None if now is time.time else now
        self._steady = self._now or time.monotonic
        self._last = Renewal(0.0, False, {}, Outage(0.0, 0.0)), 0.0, float("-inf")
        """The last renewal, and when it was by that clock and in fact."""
        self._stopped = threading.Event()
        self._threads: list[threading.Thread] = []

    @property
    def renewal(self) -> Renewal:
        return self._last[0]

    def uptime(self) -> float:
        renewal, steady, _ = self._last
        return renewal.uptime + (0.0 if self._is_stalled() else max(0.0, self._steady() - steady))

    def is_confirmed(self, uptime: float) -> bool:
        """Whether every worker was alive then. If one was not, uptime will be set back."""
        return all(seen >= uptime for seen in self.renewal.others.values())

    def start(self, *chores: Callable[[], None]) -> None:
        """Each of ``chores`` is done once a beat, in a thread of its own."""
        self._beat()
        for chore in (self._beat, *chores):
            self._threads.append(threading.Thread(target=self._repeat, args=[chore], daemon=True))
            self._threads[-1].start()

    def stop(self) -> None:
        self._stopped.set()
        for thread in self._threads:
            thread.join()
        with suppress(StorageError):
            self._beat()
            leases.release(self._store.database, self._store.worker)

    def _is_stalled(self) -> bool:
        return time.monotonic() - self._last[2] > LEASE

    def _beat(self) -> None:
        store, steady, uptime = self._store, self._steady(), self.uptime()
        now = steady if self._now else None
        try:
            renewal = leases.renew(store.database, store.worker, uptime, now, self._is_stalled())
        except StorageError:
            self._last = self.renewal, steady, float("-inf")
            raise
        if renewal.uptime != uptime or self._is_stalled():
            steady = self._steady()
        self._last = renewal, steady, time.monotonic()

    def _repeat(self, chore: Callable[[], None]) -> None:
        reported = None
        while True:
            try:
                chore()
                reported = None
            except Exception as error:
                if str(error) != reported:
                    _log.error("%s", error, exc_info=not isinstance(error, StorageError))
                reported = str(error)
            if self._stopped.wait(INTERVAL):
                return
