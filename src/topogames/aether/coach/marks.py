"""Every legal move marked as winning, safe, losing or unknown."""

from dataclasses import dataclass
from time import perf_counter
from typing import Literal

from topogames.aether.engine.analysis import Value, analyse
from topogames.aether.engine.deepening import MoveSearch
from topogames.aether.engine.limits import Limits
from topogames.aether.rules import torus
from topogames.aether.rules.board import Board
from topogames.aether.rules.moves import Move

MarkName = Literal["winning", "safe", "losing", "unknown"]


@dataclass(frozen=True)
class Mark:
    """``safe`` is a proved draw. ``unknown`` leaves no hot pair, and nothing more is proved."""

    mark: MarkName
    plies: int | None = None
    """To the end with best play, this move included; `None` unless it wins or loses."""
    refutation: Move | None = None
    """The opponent's fastest win against a losing move."""


@dataclass(frozen=True)
class Marks:
    """The first three fields are as in `Analysis`."""

    value: Value
    plies: int | None
    best: Move | None
    depth: int
    """No unknown move wins or loses within this many plies."""
    marks: dict[Move, Mark]

    def moves(self, mark: MarkName) -> list[Move]:
        """The moves with this mark: the fastest wins first, and the slowest losses."""
        sign = -1 if mark == "losing" else 1
        found = [move for move, each in self.marks.items() if each.mark == mark]
        return sorted(found, key=lambda move: sign * (self.marks[move].plies or 0))


def mark_moves(board: Board, time: float | None = None, nodes: int | None = None) -> Marks:
    """Judge each move by the position that it leaves. The limits are `analyse`'s, and shared."""
    limits = Limits.checked(time, nodes)
    if board.is_game_over():
        end = analyse(board)
        return Marks(end.value, end.plies, None, 0, {})

    began, marks = perf_counter(), _marks_without_search(board)
    undecided = [move for move, mark in marks.items() if mark.mark == "unknown"]
    if not undecided:
        return _summary(marks, 2, may_win=False, holding=[])

    spent = perf_counter() - began

    from topogames.aether.engine.draws import run_with_draws  # loads Numba
    from topogames.aether.engine.searcher import Searcher

    search = MoveSearch(Searcher(board, limits), board, undecided)
    search.searcher.started -= spent
    run_with_draws(search, board, lambda draws: draws.help_moves(search))
    may_win, may_lose = set(search.may_win), set(search.may_lose)
    for move in undecided:
        if move in search.wins:
            marks[move] = Mark("winning", search.wins[move])
        elif move in search.losses:
            marks[move] = Mark("losing", search.losses[move], search.refutations[move])
        elif move not in may_win and move not in may_lose:
            marks[move] = Mark("safe")
    holding = [move for move in search.may_win if move not in may_lose]
    return _summary(marks, search.depth, bool(may_win), holding)


def longest_defence(board: Board, nodes: int) -> Move:
    """In a lost position that is still in play, the move that is not seen to lose sooner."""
    best = mark_moves(board, nodes=nodes).best
    assert best
    return best


def _marks_without_search(board: Board) -> dict[Move, Mark]:
    safe, wins = set(board.safe_moves()), board.winning_moves()
    quiet_draws = board.quiet_plies + 1 == board.draw_after
    marks = {}
    for move in board.legal_moves:
        if move in wins:
            marks[move] = Mark("winning", 1)
        elif move not in safe:
            marks[move] = Mark("losing", 2, _winning_reply(board, move, wins))
        else:
            marks[move] = Mark("safe" if quiet_draws and not move.merge else "unknown")
    return marks


def _winning_reply(board: Board, move: Move, wins: list[Move]) -> Move:
    """After an unsafe move: a win that it left standing, or else the one that it made."""
    for win in wins:
        if move.source not in (win.source, win.target):
            return win
    graph, cells, full = torus.torus(board.size), board.cells, (1 << board.types) - 1
    target = graph.indices[move.target]
    landed = cells[graph.indices[move.source]] | cells[target]
    partner = next(near for near in graph.neighbours[target] if landed | cells[near] == full)
    return Move(move.target, graph.names[partner], merge=True)


def _summary(marks: dict[Move, Mark], depth: int, may_win: bool, holding: list[Move]) -> Marks:
    """``holding`` are the unknown moves that are proved not to lose."""
    found = Marks(Value.UNKNOWN, None, None, depth, marks)
    if wins := found.moves("winning"):
        value, best = Value.WIN, wins[0]
    elif draws := found.moves("safe") + holding:
        value, best = Value.UNKNOWN if may_win else Value.DRAW, draws[0]
    elif unknown := found.moves("unknown"):
        value, best = Value.UNKNOWN, unknown[0]
    else:
        value, best = Value.LOSS, found.moves("losing")[0]
    return Marks(value, marks[best].plies, best, depth, marks)
