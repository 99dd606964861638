"""What happens while nobody is asking: bots move and flags fall."""

import hashlib
import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from topogames.core.errors import LimitError, TopogamesError
from topogames.core.game import OutOfTurnError
from topogames.server.hall import Hall
from topogames.server.match import Match

THINKING_TIME = 0.5
CLOCK_SHARE = 1 / 20
"""The most of its remaining time that a bot spends on one move."""
RETRY_AFTER = 5.0
_TICK = 0.05

_log = logging.getLogger(__name__)


class Referee:
    """Keeps the time at which each unattended game next needs a look, and looks then."""

    def __init__(self, hall: Hall, on_notice: Callable[[str], None]) -> None:
        self._hall = hall
        self._on_notice = on_notice
        self._lock = threading.Lock()
        self._due: dict[str, float] = {}
        self._thinking: set[str] = set()
        self._failures: dict[str, tuple[int | None, str]] = {}
        self._wake = threading.Event()
        self._stopped = False
        self._thread = threading.Thread(target=self._run, name="referee", daemon=True)
        workers = max(2, min(8, os.cpu_count() or 1))
        self._pool = ThreadPoolExecutor(workers, thread_name_prefix="bot")
        hall.listeners.append(self._watch)

    def start(self) -> None:
        self.resume()
        self._thread.start()

    def resume(self) -> None:
        """Look at every stored game in which a bot is to act or a clock is running."""
        for game_id in self._hall.store.pending():
            self._look_in(game_id, 0)
            self._on_notice(game_id)

    def stop(self) -> None:
        self._stopped = True
        self._wake.set()
        self._thread.join()
        self._pool.shutdown(cancel_futures=True)

    def notice(self, match: Match) -> str | None:
        """Why a game is not going on by itself, when it should be."""
        if self._hall.awaits_compiler(match):
            return "The engine is compiling. The first time, this can take half a minute."
        revision, message = self._failures.get(match.id, (None, None))
        return message if revision == match.revision else None

    def _watch(self, match: Match) -> None:
        if match.bot_to_act():
            self._look_in(match.id, 0)
        elif (left := self._hall.time_left(match, self._hall.now())) is not None:
            self._look_in(match.id, left)

    def _look_in(self, game_id: str, seconds: float) -> None:
        due = self._hall.now() + seconds if seconds else float("-inf")
        with self._lock:
            self._due[game_id] = min(due, self._due.get(game_id, due))
        self._wake.set()

    def _run(self) -> None:
        while not self._stopped:
            self._wake.clear()
            for game_id in self._take_due():
                try:
                    self._look(self._hall.get(game_id))
                except Exception as error:
                    self._report(game_id, None, "The game can't go on", error)
                    self._look_in(game_id, RETRY_AFTER)
            self._wake.wait(_TICK if self._due else None)

    def _take_due(self) -> list[str]:
        now = self._hall.now()
        with self._lock:
            due = [key for key, at in self._due.items() if at <= now and key not in self._thinking]
            for game_id in due:
                del self._due[game_id]
        return due

    def _look(self, match: Match) -> None:
        bot = match.bot_to_act()
        if bot is None:
            self._failures.pop(match.id, None)
            self._watch(match)
        elif not self._hall.awaits_compiler(match):
            with self._lock:
                self._thinking.add(match.id)
            self._pool.submit(self._think, match, *bot)

    def _think(self, match: Match, seat: int, name: str) -> None:
        try:
            left = self._hall.time_left(match, self._hall.now())
            time = THINKING_TIME if left is None else min(THINKING_TIME, left * CLOCK_SHARE)
            agent = match.game.agent(name, seed=_seed(match, seat), time=max(time, 0.005))
            event = agent.act(match.table.copy(), seat)
            # Whatever overtook the move has asked for another look already.
            with suppress(OutOfTurnError):
                self._hall.submit(match.id, lambda _: event, match.revision)
            self._failures.pop(match.id, None)
        except Exception as error:
            self._report(match.id, match.revision, f"The bot {name} can't move", error)
            # A full log stays full, though a flag can still fall.
            if match.clock or not isinstance(error, LimitError):
                self._look_in(match.id, RETRY_AFTER)
        finally:
            with self._lock:
                self._thinking.discard(match.id)
            self._wake.set()

    def _report(self, game_id: str, revision: int | None, what: str, error: Exception) -> None:
        expected = isinstance(error, TopogamesError)
        cause = getattr(error, "reason", error) if expected else "the server's log has the details"
        failure = revision, f"{what}: {cause}."
        if self._failures.get(game_id) != failure:
            self._failures[game_id] = failure
            _log.error("%s in game %s: %s", what, game_id, error, exc_info=not expected)
            self._on_notice(game_id)


def _seed(match: Match, seat: int) -> int:
    """The same however the other seats' hidden events happen to be interleaved."""
    digest = hashlib.sha256(f"{match.header.seed} {match.informed[seat]}".encode()).digest()
    return int.from_bytes(digest[:4]) + seat
