"""Where games are created, read and changed.

The database is the only truth. The cache merely saves replaying a log, and is checked against the
database at each use; an event is logged only if no other came first. So threads, and servers that
share a file, need no lock on a game.
"""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from starlette.exceptions import HTTPException

from topogames.core.errors import InputError, LimitError
from topogames.core.game import Event, Game, Json, OutOfTurnError
from topogames.games import get_game
from topogames.server.match import Match
from topogames.server.preparation import Preparation
from topogames.server.storage import Entry, Header, Seat, StorageError, Store, Stored, TimeControl

CACHED_GAMES = 1024


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class Hall:
    def __init__(self, store: Store, now: Callable[[], float], preparation: Preparation) -> None:
        self.store = store
        self.now = now
        self.listeners: list[Callable[[Match], None]] = []
        """Each is called with a game that has changed, in the thread that saw it change."""
        self._preparation = preparation
        self._opened = now()
        self._cache: OrderedDict[str, Match] = OrderedDict()
        self._cache_lock = threading.Lock()

    def header(
        self, game: str, ruleset: Json, control: TimeControl | None = None, seed: int = 0
    ) -> Header:
        return Header(secrets.token_hex(12), game, ruleset, control, seed, self.now())

    def create(
        self,
        header: Header,
        seats: Sequence[Seat],
        token: str,
        invites: Mapping[int, str] | None = None,
        events: Sequence[Event] = (),
        original: str | None = None,
    ) -> Match:
        """Store a game. See `Store.add` for ``original``."""
        game = get_game(header.game)
        if len(events) > game.max_events:
            raise _too_long(game)
        entries = (Entry(event, header.created) for event in events)
        match, logged = Match.start(header, seats).extended(entries)
        stored = Stored(header, match.seats, logged)
        game_id = self.store.add(stored, match.standing(), token, invites or {}, original)
        return self._publish(match) if game_id == header.id else self.get(game_id)

    def get(self, game_id: str) -> Match:
        """The game as it stands. If a flag has fallen, that is logged first."""
        while True:
            match = self._load(game_id)
            if (timeout := self._flag_fall(match, self.now())) is None:
                return match
            self._append(match, timeout)

    def peek(self, game_id: str) -> Match:
        """Like `get`, but a game can still be looked at when nothing can be written."""
        with suppress(StorageError):
            return self.get(game_id)
        return self._load(game_id)

    def submit(
        self, game_id: str, decide: Callable[[Match], Event], revision: int | None = None
    ) -> Match:
        """Log the event that ``decide`` makes of the game, unless its seat has had news since.

        ``revision`` is the game as the seat saw it.
        """
        while True:
            match, now = self.get(game_id), self.now()
            if self._flag_fall(match, now):
                continue
            event = decide(match)
            if revision is not None and not match.is_current(revision, event.seat):
                raise OutOfTurnError(f"the game is at revision {match.revision}, not {revision}")
            if match.revision >= match.game.max_events and event.kind != "resign":
                raise _too_long(match.game)
            if changed := self._append(match, Entry(event, now, self.elapsed(match, now) or 0.0)):
                return changed

    def awaits_compiler(self, match: Match) -> bool:
        return self._turn_began(match) is None

    def elapsed(self, match: Match, now: float) -> float | None:
        """How long the running seat has thought; ``None`` if no clock is running."""
        began = self._turn_began(match)
        if began is None or match.clock is None or match.clock.running is None:
            return None
        return max(0.0, now - began)

    def time_left(self, match: Match, now: float) -> float | None:
        """The seconds until a flag falls; ``None`` if no clock is running."""
        elapsed = self.elapsed(match, now)
        if elapsed is None or match.clock is None or match.clock.running is None:
            return None
        return match.clock.reading(elapsed)[match.clock.running]

    def _turn_began(self, match: Match) -> float | None:
        """A turn is timed from the last event, but not from before its seat was able to act."""
        began = max(match.updated, self._opened)
        bot = match.bot_to_act()
        if bot is None or bot[1] not in match.game.compiled_bots:
            return began
        ready = self._preparation.ready_at(match.header.game)
        return None if ready is None else max(began, ready)

    def _flag_fall(self, match: Match, now: float) -> Entry | None:
        clock = match.clock
        if clock is None or clock.running is None or self.time_left(match, now) != 0:
            return None
        return Entry(Event("timeout", clock.running), now, clock.remaining[clock.running])

    def _append(self, match: Match, entry: Entry) -> Match | None:
        changed, (logged,) = match.extended([entry])
        stored = self.store.append(match.id, logged, changed.standing())
        return self._publish(changed) if stored else None

    def _load(self, game_id: str) -> Match:
        cached = self._cache.get(game_id)
        stored = self.store.load(game_id, after=cached.revision if cached else 0)
        if stored is None:
            raise HTTPException(404, "there is no such game")
        if cached and not stored.entries and cached.seats == stored.seats:
            self._remember(cached)
            return cached
        try:
            match, _ = (cached or Match.start(stored.header, stored.seats)).extended(stored.entries)
        except (InputError, AttributeError, TypeError) as error:
            raise StorageError(f"this game's stored log can't be replayed: {error}") from error
        return self._publish(replace(match, seats=stored.seats))

    def _publish(self, match: Match) -> Match:
        self._remember(match)
        for listener in self.listeners:
            listener(match)
        return match

    def _remember(self, match: Match) -> None:
        with self._cache_lock:
            cached = self._cache.get(match.id)
            if cached is None or cached.revision <= match.revision:
                self._cache[match.id] = match
            self._cache.move_to_end(match.id)
            if len(self._cache) > CACHED_GAMES:
                self._cache.popitem(last=False)


def _too_long(game: Game) -> LimitError:
    return LimitError(f"a stored game may have at most {game.max_events:,} moves and take-backs")
