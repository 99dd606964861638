"""A game as the browser draws it: every position so far, the legal moves and the deciding pair."""

from collections.abc import Sequence
from itertools import zip_longest

from topogames.aether import rules
from topogames.aether.board import Board
from topogames.aether.rulesets import is_standard_start
from topogames.aether.values import Ending, Move, Outcome, Player
from topogames.core.game import Json


def seat_of(player: Player) -> int:
    return player - 1


def cell_texts(board: Board) -> list[str]:
    return [rules.letters(token) for token in board.cells]


def game_view(board: Board, outcome: Outcome | None, notes: Sequence[Json] = ()) -> Json:
    """``notes`` holds the comment and the mark, if any, of each of the first moves."""
    start = board.root()
    warning = rules.balance_warning(start.size, start.types) if is_standard_start(start) else None
    frames = _frames(board, notes)
    return {
        "size": board.size,
        "types": board.types,
        "draw_after": board.draw_after,
        "moves": [str(move) for move in board.move_stack],
        "position": board.to_text(),
        "result": outcome.result() if outcome else "*",
        "legal": {} if outcome else _legal(board),
        "warnings": [warning] if warning else [],
        "frames": frames,
        "decider": _decider(board) if outcome and outcome.ending is Ending.FULL_SET else None,
    }


def _legal(board: Board) -> dict[str, list[str]]:
    targets: dict[str, list[str]] = {}
    for move in board.legal_moves:
        targets.setdefault(move.source, []).append(move.target)
    return targets


def _frames(board: Board, notes: Sequence[Json]) -> list[Json]:
    replayed = board.root()
    frames = [_frame(replayed, None)]
    for move, note in zip_longest(board.move_stack, notes[: board.ply]):
        replayed.push(move)
        frames.append(_frame(replayed, _described(move, board.size) | (note or {})))
    return frames


def _frame(board: Board, move: Json | None) -> Json:
    return {
        "position": board.to_text(),
        "cells": cell_texts(board),
        "turn": seat_of(board.turn),
        "quiet": board.quiet_plies,
        "move": move,
    }


def _described(move: Move, size: int) -> Json:
    torus = rules.torus(size)
    return {
        "text": str(move),
        "source": move.source,
        "target": move.target,
        "merge": move.merge,
        "jump": list(torus.jump(torus.indices[move.source], torus.indices[move.target])),
    }


def _decider(board: Board) -> Json | None:
    if not board.ply:
        return None
    before = board.copy()
    move = before.pop()
    cells = [move.source, move.target]
    return {"ply": before.ply, "cells": cells, "tokens": [before.token_at(cell) for cell in cells]}
