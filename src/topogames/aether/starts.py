"""Turning a user's choices into the board that a game starts from."""

import random
from collections.abc import Iterator

from topogames.aether import rules
from topogames.aether.board import Board
from topogames.core.errors import InputError, quoted

SHARP_GAMES = 4
SHARP_CHOICES = 4


def choose_start(
    *,
    size: int | None = None,
    types: int | None = None,
    format_name: str | None = None,
    position: str | None = None,
    draw_after: int | None = rules.DEFAULT_DRAW_AFTER,
) -> Board:
    """The board that the choices describe. Choices may repeat each other, but not disagree."""
    claims = [("size", size), ("types", types)]
    named = None if format_name is None else Board.from_format(format_name, draw_after=draw_after)
    if position is not None:
        board, source = Board.from_text(position, draw_after=draw_after), "the position"
        if named is not None:
            claims += [("size", named.size), ("types", named.types)]
    elif named is not None:
        board, source = named, f"the format {quoted(format_name)}"
    else:
        return Board(rules.DEFAULT_SIZE if size is None else size, types, draw_after)
    for name, claim in claims:
        if claim is not None and claim != getattr(board, name):
            raise InputError(f"{source} has {name} {getattr(board, name)}, not {quoted(claim)}")
    return board


def sharp_start(
    size: int = rules.DEFAULT_SIZE,
    types: int | None = None,
    *,
    seed: int | None = None,
    draw_after: int | None = rules.DEFAULT_DRAW_AFTER,
) -> Board:
    """A set-up position, first player to move, in which a small share of the moves is safe.

    It is the tightest moment of a few games in which both sides build sets without blundering. It
    has no win in one or three plies, and several safe moves, where the variant allows that.
    """
    start = Board(size, types, draw_after)
    chance = random.Random(None if seed is None else str(seed))
    moments = [moment for _ in range(SHARP_GAMES) for moment in _building_game(start, chance)]
    for _, grid in sorted(moments):
        board = Board.from_text(f"{grid} {start.types} 1 0", draw_after=draw_after)
        if not _wins_in_three(board):
            return board
    return start


def _building_game(start: Board, chance: random.Random) -> Iterator[tuple[float, str]]:
    """Merge half the tokens away, giving each position with its share of safe moves."""
    board = start.copy()
    indices = rules.torus(board.size).indices
    while not board.is_hot() and 2 * board.ply <= len(indices):
        safe, cells = board.safe_moves(), board.cells
        if len(safe) >= SHARP_CHOICES:
            moves = len(board.tokens) * len(board.neighbours("a1"))
            yield len(safe) / moves, board.to_text().split()[0]
        merges = [move for move in safe if move.merge]
        if not merges:
            return
        # Merges of disjoint sets keep every type plentiful, and so keep the position dangerous.
        chance.shuffle(merges)
        board.push(
            min(
                merges,
                key=lambda m: (cells[indices[m.source]] & cells[indices[m.target]]).bit_count(),
            )
        )


def _wins_in_three(board: Board) -> bool:
    for move in board.safe_moves():
        board.push(move)
        zugzwang = board.is_zugzwang()
        board.pop()
        if zugzwang:
            return True
    return False
