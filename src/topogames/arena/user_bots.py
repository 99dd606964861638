"""Users' own bots, each in a process of its own, so that a crash or a hang can't stop a run."""

import json
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from topogames.arena.engines import LOADING_TIME, PREFIX, EngineBot, command_of, end_process
from topogames.arena.errors import ForfeitError
from topogames.core.errors import InputError, quoted
from topogames.core.game import Event, Json, Table

MAX_REPLY = 1 << 20


def is_user_bot(name: str) -> bool:
    return ":" in name or name.startswith(PREFIX)


def check_name(name: str) -> None:
    if name.startswith(PREFIX):
        command_of(name)
        return
    module, _, attribute = name.partition(":")
    if not all(part.isidentifier() for part in (*module.split("."), *attribute.split("."))):
        raise InputError(f"your own bot is named as module:name, not as {quoted(name, 80)}")


def check_loads(game: str, name: str, time: float | None, nodes: int | None) -> None:
    """Refuse a bot that can't be made at all, so that it doesn't forfeit every game."""
    bot = _new_bot(name)
    try:
        bot.begin(game, 0, time, nodes)
    except ForfeitError as error:
        raise InputError(f"the bot {name} {error}") from None
    finally:
        bot.close()


class UserBot:
    """A bot's process. It serves game after game, with a new bot for each, until it fails.

    It is sent pickles of what its seat may see, and answers in JSON. It is no sandbox.
    """

    def __init__(self, name: str) -> None:
        self._name, self.timeout = name, LOADING_TIME
        self._process: subprocess.Popen[bytes] | None = None

    def begin(self, game: str, seed: int, time: float | None, nodes: int | None) -> None:
        if self._process is None or self._process.poll() is not None:
            self._start()
        settings = {"seed": seed, "time": time, "nodes": nodes}
        self._ask(("begin", sys.path, game, self._name, settings), LOADING_TIME)

    def act(self, table: Table, seat: int) -> Event:
        reply = self._ask(("act", table.seen_by(seat), seat), self.timeout)
        return Event(reply["kind"], seat, reply["data"])

    def close(self) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        end_process(process)
        self._requests.put(None)

    def _start(self) -> None:
        self.close()
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-m", "topogames.arena.bot_process", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        pipes = process.stdin, process.stdout, self._requests, self._replies
        threading.Thread(target=_relay, args=pipes, daemon=True).start()

    def _ask(self, request: tuple[object, ...], seconds: float) -> Json:
        self._requests.put(pickle.dumps(request))
        try:
            reply: Json = json.loads(self._replies.get(timeout=seconds))
        except Empty:
            reply = {"error": f"did not answer within {seconds:g} s"}
        except ValueError:
            reply = {"error": "ended its process"}
        except BaseException:
            self.close()
            raise
        if "error" in reply:
            if not reply.get("alive"):
                self.close()
            raise ForfeitError(reply["error"])
        return reply


def _relay(
    send: IO[bytes],
    receive: IO[bytes],
    requests: SimpleQueue[bytes | None],
    replies: SimpleQueue[bytes],
) -> None:
    """In a thread, since writing can block as well as reading."""
    with suppress(OSError), send, receive:
        while request := requests.get():
            send.write(request)
            send.flush()
            replies.put(receive.readline(MAX_REPLY))
    replies.put(b"")


class _Running(threading.local):
    def __init__(self) -> None:
        self.by_name: dict[tuple[str, str], UserBot | EngineBot] = {}


_running = _Running()


def user_bot(name: str, player: str) -> UserBot | EngineBot:
    """This thread's process for one player in the standings. It ends when this process does."""
    return _running.by_name.setdefault((name, player), _new_bot(name))


def _new_bot(name: str) -> UserBot | EngineBot:
    return EngineBot(name) if name.startswith(PREFIX) else UserBot(name)
