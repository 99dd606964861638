"""Creating, reading and changing stored games.

The database decides what is true, and the cache merely saves replaying a log: an event is logged
only if no other came first, and nothing is read or refused without a check against the database.
So threads, and workers that share a database, need no lock on a game.
"""

import secrets
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from typing import Any, NamedTuple

from cachetools import LRUCache
from sqlalchemy import Connection

from topogames.core import deadline
from topogames.core.errors import InputError, LimitError
from topogames.core.game import Event, Game, Json
from topogames.games import get_game
from topogames.server.errors import NotFoundError, TooManyError
from topogames.server.games import snapshots
from topogames.server.games.match import Match
from topogames.server.games.timers import Timers
from topogames.server.limits import IDLE_AFTER, Limits
from topogames.server.storage.appends import Append
from topogames.server.storage.database import StorageError
from topogames.server.storage.game_rows import add_rematch
from topogames.server.storage.rows import (
    LogEntry,
    NewGame,
    Seat,
    Seating,
    Setup,
    StoredGame,
    TimeControl,
    new_id,
    new_secret,
)
from topogames.server.storage.store import Store

MAX_SEATS = 8
"""The page has a colour and a mark for this many."""
FLAG_POLL = 0.05

Decide = Callable[[Match], Event]
"""Makes the event to submit, given the game as it stands."""
Also = Callable[[Connection], None]
Finish = Callable[[Match | Exception | None], None]
"""Is given the changed game once it is on the disk, or ``None`` if another change came first."""


class CreatedGame(NamedTuple):
    match: Match
    token: str
    invites: dict[int, str]
    """An invite for each open seat."""


def check_seats(count: int) -> None:
    if count > MAX_SEATS:
        raise LimitError(f"a game on the server has {MAX_SEATS} sides at most, not {count}")


class GameService:
    def __init__(
        self,
        store: Store,
        timers: Timers,
        limits: Limits,
        now: Callable[[], float],
        background: Executor,
    ) -> None:
        self.store, self.timers, self.limits, self.now = store, timers, limits, now
        self.listeners: list[Callable[[Match], None]] = []
        """Each is called with a game that has changed, in the thread that saw it change."""
        self._background = background
        self._cache: LRUCache[str, Match] = LRUCache(
            limits.cache, lambda match: min(match.table.footprint, limits.cache)
        )
        self._cache_lock = threading.Lock()

    def check_room(self, owner: str | None, imports: int | None = None) -> None:
        """Refuse a new game, or so many unfinished ``imports``, which only their owner pays for."""
        since, limits = self.now() - IDLE_AFTER, self.limits
        if imports is None and self.store.open_games(since) >= limits.open_games:
            raise TooManyError(f"this server keeps at most {limits.open_games:,} games open", 60)
        wanted, most = 1 if imports is None else imports, limits.open_games_each
        if owner and self.store.open_games(since, owner) + wanted > most:
            raise TooManyError(f"one member or address may have {most:,} games open", 60)

    def prepare(
        self,
        game: Game,
        ruleset: Json,
        seats: Sequence[Seat],
        control: TimeControl | None = None,
        seed: int = 0,
        events: Sequence[Event] = (),
        **settled: Any,
    ) -> tuple[Match, NewGame]:
        """A game that is yet to be stored. ``settled`` has further fields of its `Setup`."""
        check_seats(len(seats))
        if len(events) > game.max_events:
            raise _too_long(game)
        setup = Setup(new_id(), game.name, ruleset, control, seed, self.now(), **settled)
        return self._begin(setup, seats, events)

    def create(self, match: Match, new: NewGame) -> CreatedGame:
        """Store a prepared game, with a token for its host and an invite for each open seat."""
        invites = {n: new_secret() for n, seat in enumerate(match.seats) if seat.holder == "open"}
        self.store.add(replace(new, invites=invites), token := new_secret())
        if match.revision:
            self._save_snapshot(match)
        return CreatedGame(self._publish(match), token, invites)

    def add_import(self, match: Match, new: NewGame, original: str) -> str:
        """Store a game with no token, unless one from the same text is here unchanged. Its id."""
        game_id = self.store.add(replace(new, original=original), None)
        if game_id == match.id and match.game.simulates:
            self._save_snapshot(self._publish(match))
        return game_id

    def remove(self, game_id: str, waiting: bool) -> bool:
        """Delete a game, if it has no guest. If it must be ``waiting``, it needs an open seat."""
        if is_removed := self.store.remove_unjoined(game_id, waiting):
            self.forget(game_id)
        return is_removed

    def forget(self, game_id: str) -> None:
        with self._cache_lock:
            self._cache.pop(game_id, None)

    def game_of(self, game_id: str) -> Game:
        if (name := self.store.game_of(game_id)) is None:
            raise _no_such_game()
        return get_game(name)

    def cached(self, game_id: str) -> Match | None:
        """The game as this server last saw it. The database is not asked."""
        with self._cache_lock:
            return self._cache.get(game_id)

    def get(self, game_id: str) -> Match:
        """The game as it stands. If a flag has fallen, that is logged first."""
        while True:
            match = self._load(game_id)
            flag = self.timers.flag(match, uptime := self.timers.uptime())
            if not (flag and flag[0] <= uptime and self.timers.heartbeat.is_confirmed(flag[0])):
                return match
            spent = match.clock.remaining[flag[1]] if match.clock and match.clock.running else 0.0
            timeout = Event("timeout", flag[1])
            self._append_and_wait(match, LogEntry(timeout, self.now(), uptime, spent))

    def read(self, game_id: str) -> Match:
        """Like `get`, but it still works when nothing can be written."""
        with suppress(StorageError):
            return self.get(game_id)
        return self._load(game_id)

    def read_each(self, games: Iterable[Sequence[str]]) -> Iterator[Match]:
        """Those that can be read now, given the id and the kind of each."""
        for game_id, kind in games:
            with suppress(StorageError):
                if self.timers.can_load(kind):
                    yield self.get(game_id)

    def submit(self, game_id: str, decide: Decide, also: Also | None = None) -> Match:
        """Log the event that ``decide`` makes, in one transaction with ``also``."""
        while True:
            match = self.get(game_id)
            if (entry := self._entry(match, decide)) is None:
                time.sleep(FLAG_POLL)  # A flag is down, which the other workers must confirm.
            elif changed := self._append_and_wait(match, entry, also):
                return changed

    def submit_cached(self, match: Match, decide: Decide, finish: Finish) -> bool:
        """Try `submit` without reading or waiting. If that comes to nothing, call `submit`."""
        try:
            if entry := self._entry(match, decide):
                self._append(match, entry, finish)
        except InputError:  # The cache may be out of date.
            return False
        return entry is not None

    def _entry(self, match: Match, decide: Decide) -> LogEntry | None:
        flag = self.timers.flag(match, uptime := self.timers.uptime())
        if flag and flag[0] <= uptime:
            return None
        event = decide(match)
        if match.revision >= match.game.max_events and event.kind != "resign":
            raise _too_long(match.game)
        return LogEntry(event, self.now(), uptime, self.timers.elapsed(match, uptime))

    def _append_and_wait(
        self, match: Match, entry: LogEntry, also: Also | None = None
    ) -> Match | None:
        results: SimpleQueue[Match | Exception | None] = SimpleQueue()
        self._append(match, entry, results.put, also)
        if isinstance(result := results.get(), Exception):
            raise result
        return result

    def _append(
        self, match: Match, entry: LogEntry, finish: Finish, also: Also | None = None
    ) -> None:
        """The change is published when it is on the disk, even if nobody is waiting any more."""
        changed, (logged,) = match.extended([entry])
        rematch = None
        if changed.rematch_id:
            rematch, new = self._start_rematch(changed, changed.rematch_id)
            also = partial(add_rematch, game_id=match.id, new=new)
        status = changed.status(self.timers.due(changed))

        def publish(stored: bool | Exception) -> None:
            try:
                if stored:
                    self.timers.note_write(match.id, stored is True)
                if stored is True:
                    for each in filter(None, (rematch, changed)):
                        self._publish(each)
                    if status.finished or not changed.revision % snapshots.EVERY:
                        self._save_snapshot(changed)
            finally:
                finish(changed if stored is True else stored or None)

        self.store.append(Append(match.id, logged, status, also), publish)

    def _start_rematch(self, match: Match, rematch_id: str) -> tuple[Match, NewGame]:
        """The same game again, with everyone moved down by one seat."""
        self.check_room(match.setup.owner)
        setup = replace(match.setup, id=rematch_id, seed=secrets.randbits(32), created=self.now())
        return self._begin(setup, (*match.seats[1:], match.seats[0]))

    def _begin(
        self, setup: Setup, seats: Sequence[Seat], events: Sequence[Event] = ()
    ) -> tuple[Match, NewGame]:
        seating = Seating(tuple(seats), self.timers.uptime())
        entries = (LogEntry(event, setup.created, seating.since) for event in events)
        match, logged = Match.start(setup, seating).extended(entries)
        status = match.status(self.timers.due(match))
        return match, NewGame(StoredGame(setup, seating, logged), status)

    def _load(self, game_id: str) -> Match:
        cached = self.cached(game_id)
        parts = {} if cached else snapshots.load(self.store.database, game_id) or {}
        after = cached.revision if cached else parts.get("revision", 0)
        stored = self.store.load(game_id, after, cached.seating if cached else None)
        if stored is None:
            self.forget(game_id)
            raise _no_such_game()
        if cached and not stored.entries and cached.seating is stored.seating:
            return cached
        try:
            with deadline.lifted():
                start = cached or Match.start(stored.setup, stored.seating).replace(**parts)
                match, _ = start.replace(seating=stored.seating).extended(stored.entries)
        except (InputError, AttributeError, LookupError, TypeError) as error:
            raise StorageError(f"this game's stored log can't be replayed: {error}") from error
        if not (cached or parts) and stored.entries:
            self._save_snapshot(match)
        return self._publish(match)

    def _save_snapshot(self, match: Match) -> None:
        if match.game.simulates:
            with suppress(RuntimeError):  # The server is stopping.
                self._background.submit(snapshots.save, self.store.database, match)

    def _publish(self, match: Match) -> Match:
        """Cache a changed game and tell the listeners."""
        with self._cache_lock:
            # A slow thread may bring a game whose log, or whose seating, is out of date.
            cached = self._cache.get(match.id, match)
            latest = match if cached.revision < match.revision else cached
            seating = (match if cached.seating.version < match.seating.version else cached).seating
            is_whole = seating.version == latest.seating.version
            self._cache[match.id] = latest if is_whole else latest.replace(seating=seating)
        for listener in self.listeners:
            listener(match)
        return match


def _no_such_game() -> NotFoundError:
    return NotFoundError("there is no such game")


def _too_long(game: Game) -> LimitError:
    return LimitError(f"a stored game may have at most {game.max_events:,} moves and take-backs")
