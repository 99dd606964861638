"""The rules of Aether, without the draw count.

Cells are numbered row by row, and a set of cells is an int with a bit for each. A position lists,
for each type, the cells that carry it. Nothing here depends on the order of that list, which is
why types can be renamed.
"""

from collections.abc import Iterator, Sequence
from itertools import product

Cells = int
Position = Sequence[Cells]
Move = tuple[int, int]
Permutation = Sequence[int]

JUMPS = ((1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1))


def members(cells: Cells) -> Iterator[int]:
    while cells:
        last = cells.bit_length() - 1
        yield last
        cells ^= 1 << last


def image(cells: Cells, permutation: Permutation) -> Cells:
    return sum(1 << permutation[cell] for cell in members(cells))


def occupied(position: Position) -> Cells:
    cells = 0
    for carriers in position:
        cells |= carriers
    return cells


def full_sets(position: Position) -> Cells:
    cells = position[0]
    for carriers in position:
        cells &= carriers
    return cells


def play(position: Position, move: Move) -> Position:
    source, target = 1 << move[0], 1 << move[1]
    return [
        (carriers ^ source) | target if carriers & source else carriers for carriers in position
    ]


class Rules:
    """A size of board and a number of types."""

    def __init__(self, size: int, types: int) -> None:
        self.size = size
        self.types = types
        self.cells = range(size * size)
        self.names = [f"{'abcdefghijkl'[cell % size]}{cell // size + 1}" for cell in self.cells]
        self.moves = sorted({move for jump in JUMPS for move in enumerate(self.shift(*jump))})
        self.neighbours = [0 for _ in self.cells]
        for source, target in self.moves:
            self.neighbours[source] |= 1 << target

    def shift(self, down: int, right: int) -> Permutation:
        size = self.size
        return [
            (row + down) % size * size + (column + right) % size
            for row, column in product(range(size), repeat=2)
        ]

    def start(self) -> Position:
        """The rulebook's set-up: the types take turns along each row, and each column."""
        kinds = [sum(divmod(cell, self.size)) % self.types for cell in self.cells]
        return [sum(1 << c for c in self.cells if kinds[c] == kind) for kind in range(self.types)]

    def is_symmetry(self, permutation: Permutation) -> bool:
        """Whether it is an automorphism of the knight's graph."""
        return sorted(permutation) == list(self.cells) and all(
            self.neighbours[permutation[source]] >> permutation[target] & 1
            for source, target in self.moves
        )

    def moves_from(self, cells: Cells) -> Iterator[Move]:
        for source in members(cells):
            for target in members(self.neighbours[source]):
                yield source, target

    def moves_within(self, cells: Cells) -> Iterator[Move]:
        for source in members(cells):
            for target in members(self.neighbours[source] & cells):
                yield source, target

    def is_hot_at(self, position: Position, cell: int) -> bool:
        """Whether some neighbour holds every type that this cell lacks."""
        partners, here = self.neighbours[cell], 1 << cell
        for carriers in position:
            if not carriers & here:
                partners &= carriers
        return partners != 0

    def is_hot(self, position: Position) -> bool:
        """A position with a full set counts as hot, so no lemma or claim applies to it."""
        return any(self.is_hot_at(position, cell) for cell in self.cells)

    def after_safe(self, position: Position, move: Move) -> Position | None:
        """What a move leaves, or None if that is hot. ``position`` must not be hot itself.

        Only the target's token is new, so only it can be in a hot pair.
        """
        after = play(position, move)
        return None if self.is_hot_at(after, move[1]) else after

    def name(self, move: Move) -> str:
        return self.names[move[0]] + self.names[move[1]]
