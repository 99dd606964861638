"""Getting the compiled bots ready without holding up the server.

Compiling holds the interpreter's lock, so a child process does it first. That fills the disk
cache, from which the server then loads the result in a moment.
"""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable

from topogames.games import GAMES, get_game

_log = logging.getLogger(__name__)

_CHILD = """
import sys
from topogames.core.machine import exit_with
exit_with(int(sys.argv[2]))
from topogames.games import get_game
get_game(sys.argv[1]).prepare(*sys.argv[3:])
"""


class WarmUp:
    def __init__(self, uptime: Callable[[], float]) -> None:
        self._uptime = uptime
        self.began = 0.0
        self._ready_at: dict[tuple[str, str | None], float] = {}
        self._lock = threading.Lock()
        self._children: list[subprocess.Popen[bytes]] = []
        self._stopped = False

    def ready_at(self, game: str, bot: str | None = None) -> float | None:
        """The uptime at which a game's or a bot's compiled code could run; ``None`` until then."""
        return self._ready_at.get((game, bot if bot in get_game(game).slow_to_compile else None))

    def start(self, on_ready: Callable[[], None]) -> None:
        """Each game is prepared by itself, so that none waits for a slower one."""
        self.began = self._uptime()
        for name in GAMES:
            threading.Thread(
                target=self._run, args=[name, on_ready], name="warm-up", daemon=True
            ).start()

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for child in self._children:
                child.kill()
                child.wait()

    def _run(self, name: str, on_ready: Callable[[], None]) -> None:
        for bot in (None, *get_game(name).slow_to_compile):
            try:
                self._prepare(name, bot)
            except Exception:
                # The bots will meet the same failure, and report it in their games.
                _log.exception("The bots of %s could not be prepared", name)
            with self._lock:
                if not self._stopped:
                    self._ready_at[name, bot] = self._uptime()
                    on_ready()

    def _prepare(self, name: str, bot: str | None) -> None:
        game = get_game(name)
        with self._lock:
            if self._stopped or not game.compiled_bots:
                return
            child = subprocess.Popen(
                [sys.executable, "-P", "-c", _CHILD, name, str(os.getpid()), *filter(None, [bot])],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is for the server, which ends the child.
            )
            self._children.append(child)
        with child:
            child.wait()
        if not self._stopped:
            game.prepare(bot)
