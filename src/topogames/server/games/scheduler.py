"""What happens while nobody is asking: bots move, flags fall and turn timers run out."""

import hashlib
import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from topogames.core import deadline
from topogames.core.deadline import TooSlowError
from topogames.core.errors import LimitError, TopogamesError
from topogames.core.game import Event, OutOfTurnError
from topogames.games import get_game
from topogames.server.errors import NotFoundError
from topogames.server.games.match import Match
from topogames.server.games.service import GameService
from topogames.server.jobs.heartbeat import INTERVAL
from topogames.server.jobs.queues import Queues
from topogames.server.storage import leases
from topogames.server.storage.database import StorageError

THINKING_TIME = 0.5
CLOCK_SHARE = 1 / 20
"""The most of its remaining time that a bot spends on one move."""
RETRY_AFTER, STORAGE_RETRY = 5.0, 0.25
LOOKAHEAD = 2 * INTERVAL
POLL_INTERVAL = 0.05

_log = logging.getLogger(__name__)


class Scheduler:
    """Keeps the uptime at which each game must next be checked, and checks it then.

    It hears of this worker's changes at once, and `poll` finds the rest. So a game is loaded only
    when something is due in it.
    """

    def __init__(
        self, games: GameService, queues: Queues, on_notice: Callable[[str], None]
    ) -> None:
        self._games, self._timers, self._queues = games, games.timers, queues
        self._store, self._seconds = games.store, games.limits.seconds
        self._on_notice = on_notice
        self._lock = threading.Lock()
        self._due: dict[str, tuple[float, str]] = {}
        """Each game's time, and its kind."""
        self._running: set[str] = set()
        """The games that are being checked, or in which a bot is thinking."""
        self._failures: dict[str, tuple[int | None, str]] = {}
        self._wake = threading.Event()
        self._stopped = False
        self._thread = threading.Thread(target=self._run, name="scheduler", daemon=True)
        games.listeners.append(self._schedule_next)

    def start(self) -> None:
        self._thread.start()

    def poll(self) -> None:
        """Find the stored games that are due soon, and that this worker runs or nobody does."""
        soon = self._timers.uptime() + LOOKAHEAD
        for game_id, kind, due in leases.due_games(self._store.database, self._store.worker, soon):
            if game_id not in self._failures and game_id not in self._running:
                self._schedule(game_id, kind, due)

    def stop(self) -> None:
        self._stopped = True
        self._wake.set()
        self._thread.join()

    def notice(self, match: Match) -> str | None:
        """Why a game is not going on by itself, when it should be."""
        if self._timers.awaits_compiler(match):
            return "The engine is compiling. The first time, this can take half a minute."
        revision, message = self._failures.get(match.id, (None, None))
        return message if revision == match.revision else None

    def _schedule_next(self, match: Match) -> None:
        if (due := self._timers.due(match)) is not None:
            self._schedule(match.id, match.setup.game, due)

    def _schedule(self, game_id: str, kind: str, due: float) -> None:
        with self._lock:
            is_polling = bool(self._due)
            self._due[game_id] = min((due, kind), self._due.get(game_id, (due, kind)))
        if not (due and is_polling):
            self._wake.set()

    def _retry(self, game_id: str, kind: str, error: Exception) -> None:
        wait = STORAGE_RETRY if isinstance(error, StorageError) else RETRY_AFTER
        self._schedule(game_id, kind, self._timers.uptime() + wait)

    def _run(self) -> None:
        while not self._stopped:
            self._wake.clear()
            for game_id, kind in self._take_due():
                queues = self._queues
                queue = queues.simulating_checks if get_game(kind).simulates else queues.checks
                queue.submit(self._check, game_id, kind)
            self._wake.wait(POLL_INTERVAL if self._due else None)

    def _take_due(self) -> list[tuple[str, str]]:
        now = self._timers.uptime()
        with self._lock:
            due = [
                (game_id, kind)
                for game_id, (at, kind) in self._due.items()
                if at <= now and game_id not in self._running and self._timers.can_load(kind)
            ]
            for game_id, _ in due:
                del self._due[game_id]
                self._running.add(game_id)
        return due

    def _check(self, game_id: str, kind: str) -> None:
        try:
            if self._is_ours(game_id) and self._start_acting(self._games.get(game_id)):
                return
            self._failures.pop(game_id, None)
        except NotFoundError:  # The game was cancelled.
            pass
        except Exception as error:
            self._report(game_id, None, "The game can't go on", error)
            self._retry(game_id, kind, error)
        self._release(game_id)

    def _is_ours(self, game_id: str) -> bool:
        if not self._timers.heartbeat.renewal.others:
            return True
        return leases.worker_of(self._store.database, game_id) in (None, self._store.worker)

    def _start_acting(self, match: Match) -> bool:
        """Have a thread act for a bot, or for a seat whose turn is over, if there is one."""
        timers = self._timers
        ends = timers.turn_ends(match, now := timers.uptime())
        late = (n for n, at in ends.items() if at <= now and timers.heartbeat.is_confirmed(at))
        actor = match.bot_to_act() or next(((seat, None) for seat in late), None)
        if actor is None:
            leases.reschedule(
                self._store.database, match.id, match.status(due := timers.due(match))
            )
            if due is not None:  # If it is past, the other workers have yet to confirm it.
                self._schedule(match.id, match.setup.game, max(due, now + STORAGE_RETRY))
        if actor is None or timers.awaits_compiler(match):
            return False
        if not match.people():
            queue = self._queues.bot_only_games
        elif match.game.simulates:
            queue = self._queues.simulating_bots
        else:
            queue = self._queues.searching_bots
        queue.submit(self._act, match, *actor)
        return True

    def _act(self, match: Match, seat: int, bot: str | None) -> None:
        try:
            event = self._think(match, seat, bot) if bot else Event("lapse", seat)

            def decide(latest: Match) -> Event:
                if latest.last_news[seat] > match.revision:
                    raise OutOfTurnError("the game has moved on")
                return event

            # Whatever overtook the move has asked for another check already.
            with suppress(OutOfTurnError, NotFoundError), deadline.within(self._seconds):
                self._games.submit(match.id, decide)
            self._failures.pop(match.id, None)
        except Exception as error:
            what = f"The bot {bot} can't move" if bot else "The turn can't end"
            self._report(match.id, match.revision, what, error)
            # A full log stays full and a slow game stays slow, though a flag can still fall.
            if match.clock or not isinstance(error, LimitError | TooSlowError):
                self._retry(match.id, match.setup.game, error)
        finally:
            self._release(match.id)

    def _think(self, match: Match, seat: int, bot: str) -> Event:
        """A bot that runs out of time gives no orders."""
        flag = self._timers.flag(match, now := self._timers.uptime())
        time = min(THINKING_TIME, (flag[0] - now) * CLOCK_SHARE) if flag else THINKING_TIME
        agent = match.game.agent(bot, seed=_seed(match, seat), time=max(time, 0.005))
        with suppress(TooSlowError), deadline.within(self._seconds):
            return agent.act(match.table.copy(), seat)
        return Event("lapse", seat)

    def _release(self, game_id: str) -> None:
        with self._lock:
            self._running.discard(game_id)
        self._wake.set()

    def _report(self, game_id: str, revision: int | None, what: str, error: Exception) -> None:
        expected = isinstance(error, TopogamesError)
        cause = error if expected else "the server's log has the details"
        if isinstance(error, StorageError):
            cause = error.message
        failure = revision, f"{what}: {cause}."
        if self._failures.get(game_id) != failure:
            self._failures[game_id] = failure
            _log.error("%s in game %s: %s", what, game_id, error, exc_info=not expected)
            self._on_notice(game_id)


def _seed(match: Match, seat: int) -> int:
    """A bot's seed does not depend on the order in which other seats' hidden events came."""
    digest = hashlib.sha256(f"{match.setup.seed} {match.last_news[seat]}".encode()).digest()
    return int.from_bytes(digest[:4]) + seat
