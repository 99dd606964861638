"""Chess clocks, turn timers and the wait for a first move. Every moment here is an uptime.

No seat is charged for time in which it could not have acted.
"""

from topogames.games import get_game
from topogames.server.games.match import Match
from topogames.server.games.schemas import Readings
from topogames.server.jobs.heartbeat import Heartbeat
from topogames.server.jobs.warm_up import WarmUp

AWAY_TIME = 3.0
"""How long a turn waits for a seat that is away."""


class Timers:
    def __init__(self, heartbeat: Heartbeat, warm_up: WarmUp) -> None:
        self.heartbeat, self.uptime = heartbeat, heartbeat.uptime
        self._warm_up = warm_up
        self._failed_writes: dict[str, float] = {}

    def note_write(self, game_id: str, stored: bool) -> None:
        """After a failed write, the turn is timed afresh."""
        if stored:
            self._failed_writes.pop(game_id, None)
        else:
            self._failed_writes[game_id] = self.uptime()

    def can_load(self, game: str) -> bool:
        """Whether a log of that kind can be replayed without compiling."""
        return not get_game(game).simulates or self._warm_up.ready_at(game) is not None

    def awaits_compiler(self, match: Match) -> bool:
        """Whether a bot is to act, and can't yet."""
        return match.bot_to_act() is not None and self._ready_at(match) is None

    def elapsed(self, match: Match, now: float) -> float:
        """How long the seats whose clocks are running have thought."""
        is_running = match.clock and match.clock.running
        return max(0.0, now - self._since(match, match.uptime, now)) if is_running else 0.0

    def flag(self, match: Match, now: float) -> tuple[float, int] | None:
        """When the next loss on time will be, and whose, if nobody acts."""
        clock, allowed = match.clock, match.setup.start_within
        if clock and (seat := clock.first_to_fall) is not None:
            return self._since(match, match.uptime, now) + clock.remaining[seat], seat
        if allowed and not match.has_open_seat() and len(match.people()) > len(match.hosted()):
            began = self._since(match, max(match.turn_began, match.seating.since), now)
            for seat in match.table.to_act():
                if seat in match.people():
                    return began + allowed + match.added_time, seat
        return None

    def turn_ends(self, match: Match, now: float) -> dict[int, float]:
        """When the turn ends for each seat whose turn timer is running."""
        if (whole := match.setup.turn_time) is None:
            return {}
        began = self._since(match, max(match.turn_began, match.seating.since), now)
        away, brief = match.away(), min(whole, AWAY_TIME)
        return {seat: began + (brief if seat in away else whole) for seat in match.timed_seats()}

    def due(self, match: Match) -> float | None:
        """When the game will next go on by itself."""
        if match.bot_to_act():
            return 0.0
        flag = self.flag(match, now := self.uptime())
        return min([*(flag or ())[:1], *self.turn_ends(match, now).values()], default=None)

    def readings(self, match: Match) -> Readings:
        setup, clock = match.setup, match.clock
        readings: Readings = {"clock": None, "timer": None, "start_within": None, "outage": None}
        now, is_ready = self.uptime(), self._ready_at(match) is not None
        if clock and setup.control:
            readings["clock"] = {
                "initial": setup.control.initial,
                "increment": setup.control.increment,
                "remaining": [round(left, 3) for left in clock.reading(self.elapsed(match, now))],
                "running": clock.first_to_fall if is_ready else None,
            }
            if not clock.running and (flag := self.flag(match, now)):
                readings["start_within"] = round(max(0.0, flag[0] - now), 3)
        if setup.turn_time:
            ends = self.turn_ends(match, now) if is_ready else {}
            left = {n: round(min(max(0.0, at - now), setup.turn_time), 3) for n, at in ends.items()}
            remaining = list(map(left.get, range(len(match.seats))))
            readings["timer"] = {"remaining": remaining, "away": list(match.away())}
        outage = self.heartbeat.renewal.outage
        is_in_turn = match.updated < outage.ended and all(
            (seat.joined or 0) < outage.ended for seat in match.seats
        )
        if is_in_turn and self.due(match):
            readings["outage"] = round(outage.seconds)
        return readings

    def version(self, match: Match) -> object:
        """It changes when a game's readings do, other than by an event or by running down."""
        if match.clock or match.setup.turn_time:
            return self.heartbeat.renewal.outage, self._ready_at(match) is None
        return None

    def _ready_at(self, match: Match) -> float | None:
        """When the compiled code that the seats to act need was ready; ``None`` until then."""
        bot = match.bot_to_act()
        if bot and bot[1] in match.game.compiled_bots:
            return self._warm_up.ready_at(match.setup.game, bot[1])
        return self._warm_up.ready_at(match.setup.game) if match.game.simulates else 0.0

    def _since(self, match: Match, began: float, now: float) -> float:
        """``began``, put off by the time since then in which the seats could not act."""
        began, ready = max(began, self._failed_writes.get(match.id, 0)), self._ready_at(match)
        return began + max(0.0, (now if ready is None else ready) - max(began, self._warm_up.began))
