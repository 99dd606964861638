"""Programs in any language that speak the text protocol, each in a process of its own."""

import os
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import IO

from topogames.arena.errors import ForfeitError
from topogames.core.errors import InputError, quoted
from topogames.core.game import Event, Table
from topogames.games import get_game

PREFIX = "engine="
LOADING_TIME = 120.0
"""Seconds for starting a bot and making it ready, which no limit on a move counts."""
MAX_LINE = 1 << 16


def command_of(name: str) -> list[str]:
    """No shell runs it."""
    try:
        words = shlex.split(name.removeprefix(PREFIX), posix=sys.platform != "win32")
    except ValueError:
        words = []
    if not words:
        raise InputError(f"a program is named as {PREFIX}COMMAND, not as {quoted(name, 80)}")
    return words


def end_process(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)  # With whatever the bot has started.
    process.kill()
    process.wait()


class EngineBot:
    """It serves game after game, until it fails. It is no sandbox."""

    def __init__(self, name: str) -> None:
        self._command, self.timeout = command_of(name), LOADING_TIME
        self._process: subprocess.Popen[bytes] | None = None
        self.clocks: list[float] | None = None
        """Each seat's seconds, in a game on the clock."""
        self.increment = 0.0

    def begin(self, game: str, seed: int, time: float | None, nodes: int | None) -> None:
        if (set_up := get_game(game).engine_commands) is None:
            raise InputError(f"{game} has no text protocol; name your bot as module:name")
        self._set_up = set_up
        limits = {"movetime": time and max(round(1000 * time), 1), "nodes": nodes}
        self._limits = [f"{name} {value}" for name, value in limits.items() if value]
        if self._process is None or self._process.poll() is not None:
            self._start()
            said = self._ask(["uci"], "uciok", LOADING_TIME)
            self._takes_seed = any(words[:3] == ["option", "name", "Seed"] for words in said)
        seeding = [f"setoption name Seed value {seed % (2**31 - 1) + 1}"] * self._takes_seed
        self._ask([*seeding, "ucinewgame", "isready"], "readyok", LOADING_TIME)

    def act(self, table: Table, seat: int) -> Event:
        go = ["go", *self._limits]
        for side, left in zip("wb", self.clocks or (), strict=False):
            go.append(f"{side}time {round(1000 * left)} {side}inc {round(1000 * self.increment)}")
        *_, words = self._ask([*self._set_up(table), " ".join(go)], "bestmove", self.timeout)
        return Event("move", seat, {"move": "".join(words[1:2])})

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            end_process(process)
            self._requests.put(None)

    def _start(self) -> None:
        self.close()
        try:
            process = subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as error:
            raise ForfeitError(f"can't be started: {error.strerror}") from None
        self._process = process
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        for work, ends in (
            (_write, (process.stdin, self._requests)),
            (_read, (process.stdout, self._lines)),
        ):
            threading.Thread(target=work, args=ends, daemon=True).start()

    def _ask(self, commands: list[str], answer: str, seconds: float) -> list[list[str]]:
        """The words of its latest lines, up to the one that begins with ``answer``."""
        self._requests.put("".join(f"{command}\n" for command in commands).encode())
        deadline, said = monotonic() + seconds, list[list[str]]()
        try:
            while not said or said[-1][:1] != [answer]:
                if (left := deadline - monotonic()) <= 0:
                    raise Empty
                if not (line := self._lines.get(timeout=left)):
                    raise ForfeitError("ended its process")
                said = [*said[-200:], line.decode(errors="replace").split()]
        except BaseException as error:
            self.close()
            if isinstance(error, Empty):
                raise ForfeitError(f"did not say {answer} within {seconds:.3g} s") from None
            raise
        return said


def _write(pipe: IO[bytes], requests: SimpleQueue[bytes | None]) -> None:
    """In a thread, since writing can block as well as reading."""
    with suppress(OSError), pipe:
        while request := requests.get():
            pipe.write(request)
            pipe.flush()


def _read(pipe: IO[bytes], lines: SimpleQueue[bytes]) -> None:
    with suppress(OSError), pipe:
        while line := pipe.readline(MAX_LINE):
            lines.put(line)
    lines.put(b"")
