"""`master` as an engine that speaks a protocol shaped like UCI. The manual has its commands."""

import random
import threading
from collections.abc import Callable, Iterable
from importlib.metadata import version
from time import perf_counter

from topogames.aether.engine.analysis import warm_up
from topogames.aether.engine.limits import Limits
from topogames.aether.rules import variants
from topogames.aether.rules.board import Board
from topogames.core.clocks import thinking_time
from topogames.core.errors import InputError, quoted, unknown_name

FOR_EVER = 1e7
_GO = ("movetime", "nodes", "wtime", "btime", "winc", "binc", "movestogo")


def set_up_commands(board: Board) -> list[str]:
    """What tells an engine of a game so far."""
    moves = [f"{move.source}{move.target}" for move in board.move_stack]
    return [
        f"setoption name DrawAfter value {board.draw_after or 0}",
        " ".join(["position fen", board.root().to_text(), *["moves"] * bool(moves), *moves]),
    ]


class Engine:
    """A command that is refused gets ``info string error: …``, and the engine goes on."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._options = {"size": variants.DEFAULT_SIZE, "drawafter": variants.DEFAULT_DRAW_AFTER}
        self._rng = random.Random()
        self._board: Board | None = Board()
        self._stop = threading.Event()
        self._search: threading.Thread | None = None
        self._is_infinite = False

    def run(self, lines: Iterable[str]) -> None:
        """At the end of the input, a search with a limit is finished. At ``quit`` it is stopped."""
        try:
            for command, *words in filter(None, map(str.split, lines)):
                if command == "quit":
                    break
                try:
                    self._obey(command, words)
                except InputError as error:
                    self._say(f"info string error: {error.message}")
            else:
                self._wait()
        finally:
            self._stop.set()
            self._wait()

    def _obey(self, command: str, words: list[str]) -> None:
        if command == "stop":
            self._stop.set()
        if command != "isready":
            self._wait()
        match command:
            case "uci":
                self._say(f"id name topogames {version('topogames')}")
                self._say("id author the topogames project; Aether is by sciganec")
                self._say("option name Size type spin default 7 min 3 max 12")
                self._say("option name DrawAfter type spin default 50 min 0 max 1000000")
                self._say("option name Seed type spin default 0 min 0 max 2147483647")
                self._say("uciok")
            case "isready":
                warm_up()
                self._say("readyok")
            case "setoption":
                self._set_option(words)
            case "position":
                self._board = None  # A search of the last position would answer the wrong question.
                self._board = self._position(words)
            case "go":
                self._go(words)
            case "ucinewgame" | "stop":
                pass
            case _:
                commands = "uci isready setoption ucinewgame position go stop quit"
                raise unknown_name("command", command, commands.split())

    def _wait(self) -> None:
        if self._search:
            if self._is_infinite:
                self._stop.set()
            self._search.join()

    def _set_option(self, words: list[str]) -> None:
        match [word.lower() for word in words]:
            case ["name", "seed", "value", value]:
                self._rng = random.Random(_number("Seed", value) or None)
            case ["name", "size" | "drawafter" as name, "value", value]:
                options = self._options | {name: _number(words[1], value)}
                Board(options["size"], draw_after=options["drawafter"] or None)
                self._options = options
            case _:
                raise InputError("write setoption name Size, DrawAfter or Seed, and then value N")

    def _position(self, words: list[str]) -> Board:
        end, rule = words.index("moves") if "moves" in words else None, self._options["drawafter"]
        match words[:end]:
            case ["startpos"]:
                board = Board(self._options["size"], draw_after=rule or None)
            case ["fen", *text]:
                board = Board.from_text(" ".join(text), draw_after=rule or None)
            case _:
                raise InputError("write position startpos, or position fen POSITION")
        for move in [] if end is None else words[end + 1 :]:
            board.push(move)
        return board

    def _go(self, words: list[str]) -> None:
        from topogames.aether.bots.master import MasterBot  # loads Numba

        began, board, stop = perf_counter(), self._board, threading.Event()
        try:
            if board is None or board.is_game_over():
                raise InputError("the game is over" if board else "the last position was refused")
            limits = _limits(words, "wb"[board.turn - 1])
        except InputError as error:
            self._say(f"info string error: {error.message}")
            self._say("bestmove (none)")
            return

        def search() -> None:
            move = MasterBot(self._rng, Limits(limits.time, limits.nodes, stop)).choose(board)
            if self._is_infinite:
                stop.wait()
            self._say(f"info time {round(1000 * (perf_counter() - began))}")
            self._say(f"bestmove {move.source}{move.target}")

        self._stop, self._is_infinite = stop, words == ["infinite"]
        self._search = threading.Thread(target=search)
        self._search.start()


def _limits(words: list[str], side: str) -> Limits:
    if words == ["infinite"]:
        return Limits(FOR_EVER)
    given = {}
    for name, value in zip(words[::2], [*words[1::2], ""], strict=False):
        if name not in _GO:
            raise unknown_name("limit", name, [*_GO, "infinite"])
        given[name] = _number(name, value)
    times = [given["movetime"] / 1000] if "movetime" in given else []
    if f"{side}time" in given:
        times.append(thinking_time(given[f"{side}time"] / 1000, given.get(f"{side}inc", 0) / 1000))
    return Limits.checked(max(min(times), 0.001) if times else None, given.get("nodes"))


def _number(name: str, word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 13):
        raise InputError(f"{name} must be a whole number, not {quoted(word)}")
    return int(word)
