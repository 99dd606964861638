"""Reading one move."""

import re
from typing import TYPE_CHECKING

from topogames.aether.values import Move
from topogames.core.errors import IllegalError, UnreadableError, quoted

if TYPE_CHECKING:
    from topogames.aether.board import Board


def read_move(board: "Board", text: str) -> Move:
    match = re.fullmatch(r"([a-l]\d\d?)[x-]?([a-l]\d\d?)", text.strip().lower())
    if not match:
        raise UnreadableError(f"{quoted(text)} is not a move")
    move = Move(match[1], match[2], board.token_at(match[2]) is not None)
    if move not in board.legal_moves:
        raise IllegalError(f"{move} is not legal")
    return move
