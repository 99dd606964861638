"""The text of a position: ``A,B,C/B,C,A/C,A,B 3 1 0``."""

from math import isqrt

from topogames.aether import rules
from topogames.aether.values import Player, Position


def read_position(text: str) -> Position:
    grid, types, turn, quiet_plies = text.split()
    cells = tuple(
        sum(1 << rules.TYPE_LETTERS.index(letter) for letter in cell.strip("."))
        for row in grid.split("/")
        for cell in row.split(",")
    )
    return Position(cells, int(types), Player(int(turn)), int(quiet_plies))


def write_position(position: Position) -> str:
    size = isqrt(len(position.cells))
    texts = [rules.letters(token) or "." for token in position.cells]
    grid = "/".join(",".join(texts[start : start + size]) for start in range(0, len(texts), size))
    return f"{grid} {position.types} {position.turn:d} {position.quiet_plies}"
