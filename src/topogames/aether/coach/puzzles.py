"""Puzzles: what makes a position one, its grade, and the file that holds them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files
from os import PathLike
from typing import Any, Literal

from topogames.aether.coach.attempts import Attempt, AvoidLoss, Win, attempt
from topogames.aether.coach.marks import Marks
from topogames.aether.coach.mistakes import crosses_edge
from topogames.aether.coach.serialise import to_json
from topogames.aether.engine.analysis import Value
from topogames.aether.rules.board import Board
from topogames.aether.rules.moves import Move
from topogames.core.errors import InputError, UnreadableError, quoted, unknown_name, whole_number
from topogames.core.text import read_text

VERSION = 1
MAX_BYTES = 16_000_000
Kind = Literal["win", "safe", "only"]
TASKS = {
    "win": "Find the win.",
    "safe": "Find a move that does not lose.",
    "only": "Find the only move that holds.",
}
MOST_RIGHT = 1 / 3
"""The largest share of a puzzle's moves that may be right."""


@dataclass(frozen=True)
class Puzzle:
    id: str
    kind: Kind
    grade: int
    size: int
    position: str
    plies: int | None
    """The length of the fastest win."""
    solutions: tuple[Move, ...]
    """Every right first move, the fastest first."""

    def board(self) -> Board:
        return Board.from_text(self.position)

    def attempt(self, moves: Sequence[Move | str] = ()) -> Attempt:
        """Judge the solver's moves, given with the replies between them. With none, hint."""
        goal = Win() if self.kind == "win" else AvoidLoss()
        return attempt(self.board(), goal, TASKS[self.kind], moves)


def puzzle_from(board: Board, marks: Marks, only: bool = False) -> Puzzle | None:
    """The puzzle in a position, if every move is proved and few are right.

    For the kind ``only``, just one move must hold.
    """
    won = marks.value is Value.WIN
    right = marks.moves("winning" if won else "safe")
    if marks.moves("unknown") or not 0 < len(right) <= MOST_RIGHT * len(marks.marks):
        return None
    if only and (won or len(right) > 1):
        return None
    kind: Kind = "win" if won else "only" if only else "safe"
    position = board.to_text()
    grade = _grade_win(board, marks) if won else _grade_defence(board, marks)
    name = sha256(f"{kind} {position}".encode()).hexdigest()[:10]
    return Puzzle(name, kind, grade, board.size, position, marks.plies, tuple(right))


def _grade_win(board: Board, marks: Marks) -> int:
    if marks.plies == 1:
        return 1 + all(crosses_edge(board, move) for move in board.winning_moves())
    return {3: 3, 5: 4}.get(marks.plies or 0, 5)


def _grade_defence(board: Board, marks: Marks) -> int:
    right = len(marks.moves("safe"))
    share, traps = right / len(marks.marks), len(board.safe_moves()) - right
    return 1 + (share < 1 / 5) + (share < 1 / 10) + (traps > 0) + (traps > right)


def write_puzzles(puzzles: Iterable[Puzzle]) -> str:
    """JSON, with a puzzle on each line."""
    lines = ",\n".join(json.dumps(to_json(puzzle)) for puzzle in puzzles)
    return f'{{"version": {VERSION}, "puzzles": [\n{lines}\n]}}\n'


def load_puzzles(path: str | PathLike[str] | None = None) -> list[Puzzle]:
    """The puzzles in a file that the ``puzzles`` command wrote, or else the built-in ones."""
    if path is None:
        text = files("topogames.aether.coach").joinpath("puzzles.json").read_text("utf-8")
    else:
        text = read_text(path, MAX_BYTES)
    try:
        content = json.loads(text)
        if (version := content["version"]) != VERSION:
            raise InputError(f"this release reads version {VERSION}, not {quoted(version)}")
        return [_read_puzzle(entry) for entry in content["puzzles"]]
    except InputError:
        raise
    except json.JSONDecodeError as error:
        message = f"this is not a file of puzzles: its JSON breaks at column {error.colno}"
        raise UnreadableError(message, error.lineno) from None
    except (KeyError, TypeError, ValueError, RecursionError):
        raise UnreadableError("this is not a file of puzzles") from None


def _read_puzzle(entry: dict[str, Any]) -> Puzzle:
    board, kind, plies = Board.from_text(entry["position"]), entry["kind"], entry["plies"]
    if kind not in TASKS:
        raise unknown_name("kind", kind, TASKS)
    return Puzzle(
        id=str(entry["id"]),
        kind=kind,
        grade=whole_number("grade", entry["grade"], 1, 5),
        size=board.size,
        position=board.to_text(),
        plies=None if plies is None else whole_number("plies", plies, 1, 2 * board.size**2),
        solutions=tuple(map(board.parse_move, entry["solutions"])),
    )
