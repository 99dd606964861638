"""Chess clocks and turn timers. No seat is charged for time in which it could not have acted."""

from collections.abc import Callable

from topogames.core.game import Event
from topogames.server.games.match import Match
from topogames.server.games.schemas import Readings
from topogames.server.jobs.warm_up import WarmUp
from topogames.server.storage.rows import LogEntry

AWAY_TIME = 3.0
"""How long a turn waits for a seat that is away."""


class Timers:
    def __init__(self, now: Callable[[], float], warm_up: WarmUp) -> None:
        self.now = now
        self._warm_up = warm_up
        self._started = now()
        self._failed_writes: dict[str, float] = {}

    def note_write(self, game_id: str, stored: bool) -> None:
        """A failed write counts as a restart does: the turn is timed afresh."""
        if stored:
            self._failed_writes.pop(game_id, None)
        else:
            self._failed_writes[game_id] = self.now()

    def awaits_compiler(self, match: Match) -> bool:
        return self._thinking_since(match) is None

    def elapsed(self, match: Match, now: float) -> float | None:
        """How long the running seats have thought; ``None`` if no clock is running."""
        if match.clock is None or not match.clock.running:
            return None
        began = self._thinking_since(match)
        return None if began is None else max(0.0, now - began)

    def time_left(self, match: Match, now: float) -> float | None:
        """The seconds until a flag falls; ``None`` if no clock is running."""
        elapsed = self.elapsed(match, now)
        if elapsed is None or match.clock is None:
            return None
        return min(match.clock.reading(elapsed)[seat] for seat in match.clock.running)

    def flag_fall(self, match: Match, now: float) -> LogEntry | None:
        """The entry for a loss on time, if the running clock has run out."""
        clock = match.clock
        if (
            clock is None
            or (seat := clock.first_to_fall) is None
            or self.time_left(match, now) != 0
        ):
            return None
        return LogEntry(Event("timeout", seat), now, clock.remaining[seat])

    def turn_left(self, match: Match, now: float) -> dict[int, float]:
        """The seconds left to each seat whose turn timer is running."""
        ready, whole = self._warm_up.ready_at(match.setup.game), match.setup.turn_time
        if whole is None or ready is None or not (seats := match.timed_seats()):
            return {}
        joined = max(seat.joined or 0 for seat in match.seats)
        began = max(match.turn_began, joined, ready, self._available_since(match))
        away = match.away()
        allowed = {seat: min(whole, AWAY_TIME) if seat in away else whole for seat in seats}
        return {seat: min(max(0.0, began + most - now), most) for seat, most in allowed.items()}

    def readings(self, match: Match) -> Readings:
        now, setup = self.now(), match.setup
        readings: Readings = {"clock": None, "timer": None}
        if match.clock and setup.control:
            elapsed = self.elapsed(match, now)
            readings["clock"] = {
                "initial": setup.control.initial,
                "increment": setup.control.increment,
                "remaining": [round(left, 3) for left in match.clock.reading(elapsed or 0.0)],
                "running": None if elapsed is None else match.clock.first_to_fall,
            }
        if setup.turn_time:
            left = {seat: round(each, 3) for seat, each in self.turn_left(match, now).items()}
            remaining = list(map(left.get, range(len(match.seats))))
            readings["timer"] = {"remaining": remaining, "away": list(match.away())}
        return readings

    def _available_since(self, match: Match) -> float:
        return max(self._started, self._failed_writes.get(match.id, 0))

    def _thinking_since(self, match: Match) -> float | None:
        """When the seat to act could begin to think, or ``None`` while its bot is compiling."""
        began = max(match.updated, self._available_since(match))
        bot = match.bot_to_act()
        if bot is None or bot[1] not in match.game.compiled_bots:
            return began
        ready = self._warm_up.ready_at(match.setup.game, bot[1])
        return None if ready is None else max(began, ready)
