"""Facts that end a search early. docs/aether-theory.md has the arguments."""

from types import MappingProxyType

from topogames.aether.board import Board

# The tests prove each entry with a SAT solver, and so does `verify` for any proof that uses one.
SCARCITY = MappingProxyType({3: 1, 4: 1, 5: 3, 7: 4})
"""On N×N with N types, no zugzwang has a type with this many carriers or fewer."""
LINE_SCARCITY = MappingProxyType({5: 4, 7: 5})
"""With a type this scarce and none above N, the only lost positions are lines of N tokens."""


def known_scarcity(size: int, types: int) -> int:
    """A count of carriers that draws, or 0. A zugzwang with fewer types would give one with N."""
    return SCARCITY.get(size, 0) if types <= size else 0


def line_scarcity(board: Board) -> int:
    """A count of carriers that draws, from here on, while over N + 1 tokens are left; or 0."""
    cells, size = board.cells, board.size
    if size not in LINE_SCARCITY or board.types != size:
        return 0
    carriers = (sum(token >> bit & 1 for token in cells) for bit in range(size))
    return LINE_SCARCITY[size] if max(carriers) <= size else 0


def mirror(size: int) -> list[int] | None:
    """Each cell's image under the shift by half the board, if the size is even."""
    half = size // 2
    places = (divmod(cell, size) for cell in range(size * size))
    images = [(row + half) % size * size + (column + half) % size for row, column in places]
    return None if size % 2 else images
