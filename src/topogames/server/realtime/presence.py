"""Who has a socket open, and on which game."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from typing_extensions import TypedDict

from topogames.server.errors import TooManyError
from topogames.server.limits import Limits

Held = tuple[int, ...]


class Audience(TypedDict):
    online: list[int]
    """The seats that have a socket open."""
    spectators: int
    """How many others have a socket open."""


class Presence:
    """Changed on the event loop alone; any thread may read it."""

    def __init__(self, limits: Limits, on_change: Callable[[str], None]) -> None:
        self._limits = limits
        self._on_change = on_change
        self.share: Callable[[str, bool], None] = lambda game_id, is_first: None
        """Called when a game's audience at this worker changes, or has just begun."""
        self._elsewhere: dict[str, dict[str, Audience]] = {}
        """For each game that has visitors here, its audience at each other worker."""
        self._open = 0
        self._clients: Counter[str] = Counter()
        self._visitors: dict[str, tuple[Held, ...]] = {}
        self._audiences: dict[str, Audience] = {}

    @contextmanager
    def socket(self, client: str, local: bool) -> Iterator[None]:
        """Count a socket against the limits while it is open."""
        limits = self._limits
        if self._open >= limits.sockets:
            raise TooManyError(f"this server keeps at most {limits.sockets:,} sockets open", 10)
        if not local and self._clients[client] >= limits.sockets_each:
            raise TooManyError(f"one address may have {limits.sockets_each:,} sockets open", 10)
        self._open += 1
        self._clients[client] += 1
        try:
            yield
        finally:
            self._open -= 1
            self._clients[client] -= 1
            if not self._clients[client]:
                del self._clients[client]

    @contextmanager
    def at(self, game_id: str, held: Held) -> Iterator[None]:
        """Show the seats ``held`` as online in a game. With no seats, this is a spectator."""
        self._set(game_id, (*self._visitors.get(game_id, ()), held))
        try:
            yield
        finally:
            others = list(self._visitors[game_id])
            others.remove(held)
            self._set(game_id, tuple(others))

    def here(self, game_id: str) -> Audience:
        visitors = self._visitors.get(game_id, ())
        online = sorted({seat for held in visitors for seat in held})
        return {"online": online, "spectators": visitors.count(())}

    def of(self, game_id: str) -> Audience:
        return self._audiences.get(game_id) or {"online": [], "spectators": 0}

    def visited(self) -> list[str]:
        return list(self._visitors)

    def hear(self, game_id: str, worker: str, audience: Audience) -> bool:
        """Note another worker's audience, and say whether the game has one here."""
        if is_visited := game_id in self._visitors:
            self._elsewhere.setdefault(game_id, {})[worker] = audience
            self._count(game_id)
        return is_visited

    def keep_workers(self, workers: Collection[str]) -> None:
        for game_id, audiences in self._elsewhere.items():
            for gone in audiences.keys() - workers:
                del audiences[gone]
                self._count(game_id)

    def _set(self, game_id: str, visitors: tuple[Held, ...]) -> None:
        is_first = game_id not in self._visitors
        if visitors:
            self._visitors[game_id] = visitors
            self._count(game_id)
        else:
            del self._visitors[game_id], self._audiences[game_id]
            self._elsewhere.pop(game_id, None)
        self.share(game_id, is_first)

    def _count(self, game_id: str) -> None:
        parts = [self.here(game_id), *self._elsewhere.get(game_id, {}).values()]
        self._audiences[game_id] = {
            "online": sorted({seat for part in parts for seat in part["online"]}),
            "spectators": sum(part["spectators"] for part in parts),
        }
        self._on_change(game_id)
