"""Aether as the arena and the server see it. Seat 0 is the first player, seat 1 the second."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Self, cast

from topogames import aether
from topogames.aether import uci
from topogames.aether.adapter import annotations, rulesets
from topogames.aether.adapter.schemas import (
    AetherSummary,
    AetherView,
    Frame,
    ImportSummary,
    RecordProblems,
)
from topogames.aether.adapter.view import cell_texts, frames_of, game_view, seat_of
from topogames.aether.records import Record
from topogames.aether.rules import moves
from topogames.aether.rules.board import Board
from topogames.aether.rules.moves import Ending, Player
from topogames.core.errors import IllegalError, InputError, quoted, unknown_name, whole_number
from topogames.core.game import Agent, Event, Game, Json, Outcome, OutOfTurnError, Table

_FORFEITS = {"resign": Ending.RESIGNATION, "timeout": Ending.TIMEOUT}


class AetherTable:
    """A board, and what a board doesn't know: resignations, time-outs, agreed draws and a record.

    Its own events are ``move`` (``move``, and a ``ply`` that must match if given), ``takeback``
    (``plies``) and ``annotate`` (``record``, the text whose tags and notes the game keeps, and
    perhaps the ``warnings`` and the ``error`` that reading it gave).
    """

    seats = 2

    def __init__(self, board: Board) -> None:
        self.board = board
        self._off_board: moves.Outcome | None = None
        """An ending that the board doesn't show."""
        self._source: Record | None = None
        self._problems: RecordProblems = {"warnings": [], "error": None}
        self._frames: tuple[Frame, ...] = ()
        """The frames drawn so far, so that a view has to draw only the new ones."""
        self._view: AetherView | None = None
        """The last view drawn, which is the same for every seat."""

    @property
    def decisions(self) -> int:
        return self.board.ply

    @property
    def progress(self) -> float:
        return self.decisions

    @property
    def turn(self) -> Hashable:
        return self.board.ply

    @property
    def footprint(self) -> int:
        return 8000 + self.board.ply * (1200 + 24 * self.board.size**2)

    def playing(self) -> Sequence[int]:
        return () if self._off_board or self.board.is_game_over() else (0, 1)

    def to_act(self) -> tuple[int, ...]:
        return (seat_of(self.board.turn),) if self.playing() else ()

    def stamp(self, seat: int) -> Hashable:
        return self.board.ply, self._off_board

    def submit(self, event: Event) -> Event:
        whole_number("seat", event.seat, 0, self.seats - 1)
        self._view = None
        if event.kind == "move":
            return self._move(event)
        if event.kind == "takeback":
            return self._take_back(event)
        if event.kind == "annotate":
            text = event.data.get("record")
            self._source = annotations.read_source(text, self.board.root())
            problems = {key: event.data[key] for key in self._problems if event.data.get(key)}
            self._problems = self._problems | cast(RecordProblems, problems)
            return Event("annotate", event.seat, {"record": text, **problems})
        if event.kind in _FORFEITS:
            self._check_in_play()
            self._off_board = moves.Outcome(Player(event.seat + 1).opponent, _FORFEITS[event.kind])
            return Event(event.kind, event.seat)
        if event.kind == "draw":
            self._check_in_play()
            self._off_board = moves.Outcome(None, Ending.AGREEMENT)
            return Event(event.kind, event.seat)
        kinds = ["move", "takeback", "annotate", "draw", *_FORFEITS]
        raise unknown_name("event", event.kind, kinds)

    def _move(self, event: Event) -> Event:
        self._check_in_play()
        ply, text = event.data.get("ply"), event.data.get("move")
        if ply is not None and ply != self.board.ply:
            raise OutOfTurnError(f"the game is at ply {self.board.ply}, not {quoted(ply)}")
        if event.seat not in self.to_act():
            raise OutOfTurnError("it is not your turn")
        if not isinstance(text, str):
            raise InputError(f"a move must be text such as 'a1xb3', not {quoted(text)}")
        return Event("move", event.seat, {"move": str(self.board.push(text))})

    def _take_back(self, event: Event) -> Event:
        if self._off_board or not self.board.ply:
            raise OutOfTurnError("there is no move to take back")
        plies = whole_number("plies", event.data.get("plies"), 1, self.board.ply)
        for _ in range(plies):
            self.board.pop()
        self._frames = self._frames[: self.board.ply + 1]
        return Event("takeback", event.seat, {"plies": plies})

    def _check_in_play(self) -> None:
        if self._outcome():
            raise OutOfTurnError("the game is already over")

    def advance(self) -> None:
        """Nothing happens between Aether's moves."""

    def take_back(self, seats: Sequence[int]) -> Event | None:
        turn = self.board.turn
        for plies, mover in enumerate((turn.opponent, turn)[: self.board.ply], start=1):
            if seat_of(mover) in seats and not self._off_board:
                return Event("takeback", seat_of(mover), {"plies": plies})
        return None

    def copy(self) -> Self:
        table = object.__new__(type(self))
        vars(table).update(vars(self), board=self.board.copy())
        return table

    def seen_by(self, seat: int) -> Board:
        return self.board.copy()

    def view(self, seat: int | None) -> AetherView:
        if self._view is None:
            notes = annotations.notes(self._source, self.board) if self._source else ()
            self._frames = frames = frames_of(self.board, self._frames)
            self._view = game_view(self.board, self._outcome(), frames, notes)
            if self._source:
                self._view["imported"] = annotations.imported(
                    self._source, self.board, self._problems
                )
        return self._view.copy()

    def summary(self) -> AetherSummary:
        board = self.board
        size, types, plies, cells = board.size, board.types, board.ply, cell_texts(board)
        if not self._source:
            return {"size": size, "types": types, "plies": plies, "cells": cells}
        imported: ImportSummary = {
            "result": annotations.imported(self._source, board, self._problems)["result"],
            "warnings": len(self._problems["warnings"]),
            "error": self._problems["error"] is not None,
        }
        return {"size": size, "types": types, "plies": plies, "imported": imported, "cells": cells}

    def _outcome(self) -> moves.Outcome | None:
        return self._off_board or self.board.outcome()

    def outcome(self) -> Outcome | None:
        outcome = self._outcome()
        if outcome is None:
            return None
        winners = () if outcome.winner is None else (seat_of(outcome.winner),)
        return Outcome(winners, outcome.ending.value)

    def result(self) -> str:
        outcome = self._outcome()
        return outcome.result() if outcome else "*"

    def record(self, names: Sequence[str], tags: Mapping[str, str]) -> str:
        players = {tag: name for tag, name in zip(("White", "Black"), names, strict=True) if name}
        ending = {"Termination": self._off_board.ending.value} if self._off_board else {}
        all_tags = {**tags, **players, "Result": self.result(), **ending}
        record = Record.from_board(self.board, all_tags)
        if self._source:
            record = annotations.annotated(record, self._source, self.board)
        return record.to_text()


class AetherAgent:
    def __init__(self, name: str, seed: int | None, time: float | None, nodes: int | None) -> None:
        self._bot = aether.bot(name, seed=seed, time=time, nodes=nodes)

    def act(self, table: Table, seat: int) -> Event:
        return GAME.ask(self._bot.choose, table.seen_by(seat), seat)


class Aether:
    name = "aether"
    compiled_bots, slow_to_compile = ("master",), ()
    record_suffix = ".pgn"
    timed = agreed_draws = True
    simultaneous = simulates = False
    history_keys = ("frames",)
    max_events = 10_000

    @property
    def bots(self) -> Sequence[str]:
        return tuple(aether.BOTS)

    def engine_commands(self, table: Table) -> list[str]:
        return uci.set_up_commands(cast(AetherTable, table).board)

    def ruleset(self, options: Mapping[str, Any], *, seed: int | None = None) -> Json:
        return rulesets.ruleset_for(_playable(rulesets.board_for(options, seed)))

    def start(self, ruleset: Json) -> Table:
        return AetherTable(_playable(rulesets.board_for(ruleset)))

    def agent(
        self, name: str, *, seed: int | None, time: float | None = None, nodes: int | None = None
    ) -> Agent:
        return AetherAgent(name, seed, time, nodes)

    def ask(self, choose: Callable[..., Any], board: Board, seat: int) -> Event:
        return Event("move", seat, {"move": str(choose(board))})

    def prepare(self, name: str | None = None) -> None:
        aether.warm_up()


def _playable(board: Board) -> Board:
    if board.is_game_over():
        raise IllegalError("a game can't start from a position in which it is already over")
    return board


GAME: Game = Aether()
