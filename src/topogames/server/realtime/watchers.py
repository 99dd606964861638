"""Waking the requests that wait for a game to change."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import Context
from functools import partial


class Watchers:
    """Lives on the event loop; other threads may only notify, and call `soon`."""

    def __init__(self) -> None:
        self._waiting: dict[str, set[asyncio.Event]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._calls: deque[Callable[[], object]] = deque()
        self._is_woken = False
        self.closed = False

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()

    @contextmanager
    def watch(self, game_id: str) -> Iterator[asyncio.Event]:
        """An event that is set when the game changes or the server is stopping."""
        changed = asyncio.Event()
        self._waiting.setdefault(game_id, set()).add(changed)
        try:
            yield changed
        finally:
            self._waiting[game_id].remove(changed)
            if not self._waiting[game_id]:
                del self._waiting[game_id]

    def watched(self) -> list[str]:
        return list(self._waiting)

    def is_watched(self, game_id: str) -> bool:
        return game_id in self._waiting

    def notify(self, game_id: str) -> None:
        if game_id in self._waiting:
            self.soon(partial(self._wake, game_id))

    def notify_all(self) -> None:
        for game_id in self.watched():
            self.notify(game_id)

    def soon(self, call: Callable[[], object]) -> None:
        """Make a call on the event loop. Waking the loop is dear, so many calls share one."""
        self._calls.append(call)
        if self._loop and not self._is_woken:
            self._is_woken = True
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._call_all, context=Context())

    def close(self) -> None:
        self.closed = True
        for game_id in self._waiting:
            self._wake(game_id)

    def _call_all(self) -> None:
        self._is_woken = False
        while self._calls:
            self._calls.popleft()()

    def _wake(self, game_id: str) -> None:
        for changed in self._waiting.get(game_id, ()):
            changed.set()
