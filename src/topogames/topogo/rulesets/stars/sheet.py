"""Finding the table in a file: its separator, its header, its units and its rows."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from topogames.core.errors import LimitError, UnreadableError

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}
MAX_ROWS = 200_000
MAX_LINE = 20_000
PREAMBLE = 1_000
"""The header is looked for in this many lines."""

_DECLARED = re.compile(r'"?sep=([,;\t|])"?[,;\t| ]*', re.IGNORECASE)
_RULE = re.compile(r"[-=:+\s]*")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_OTHER_FORMATS = {"<": "XML or HTML", "{": "JSON", "[{": "JSON", "SIMPLE  =": "FITS"}


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    separator: str
    header: Row
    rows: list[Row]
    """Without blank rows, comments and rules."""


def read_sheet(text: str, score: Callable[[list[str]], int]) -> Sheet:
    """The header is the line whose cells ``score`` best. One in a comment must score better."""
    if text.count("\n") > MAX_ROWS + PREAMBLE:
        raise LimitError(f"it has more than the limit of {MAX_ROWS:,} rows; keep the nearest stars")
    lines = text.split("\n")
    _check(text.lstrip(), lines)
    declared = _DECLARED.fullmatch(lines[0])
    separators = declared[1] if declared else "".join(SEPARATORS)

    def merit(choice: tuple[int, str]) -> tuple[int, bool, int]:
        line = lines[choice[0]]
        cells = _tidy(next(_reader([line], choice[1]), []))
        return score(cells), not _is_comment(line), len(cells)

    head = enumerate(lines[:PREAMBLE])
    choices = [(at, each) for at, line in head for each in separators if each in line]
    if not choices:
        raise UnreadableError("no line has commas, semicolons, tabs or bars between its columns")
    start, separator = max(choices, key=merit)
    header, *rows = _rows(lines, start, separator)
    return Sheet(separator, header, rows)


def _check(text: str, lines: list[str]) -> None:
    if not text:
        raise UnreadableError("there is nothing to read: it is empty")
    for sign, kind in _OTHER_FORMATS.items():
        if text.startswith(sign):
            raise UnreadableError(f"this is {kind}; export the catalogue as CSV")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise LimitError(f"it is longer than the limit of {MAX_LINE:,} characters", number)


def _reader(lines: list[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _tidy(cells: list[str]) -> list[str]:
    narrow = (cell if cell.isascii() else cell.translate(_FULL_WIDTH) for cell in cells)
    return [" ".join(cell.split()) for cell in narrow]


def _is_comment(line: str) -> bool:
    return line.lstrip('" ').startswith(("#", "//", "```")) and not line.startswith("#N/A")


def _rows(lines: list[str], start: int, separator: str) -> Iterator[Row]:
    at = start
    while at < len(lines):
        first, at = at, at + 1
        if first > start and _is_comment(lines[first]):
            continue
        cells, length = _record(lines, first, separator)
        at = first + length
        if first == start or not all(map(_RULE.fullmatch, cells)):
            yield Row(first + 1, cells)


def _record(lines: list[str], first: int, separator: str) -> tuple[list[str], int]:
    """A quoted cell may run over a few lines. One that never closes spoils only its own."""
    line = lines[first]
    if '"' not in line:
        return _tidy(line.split(separator)), 1
    following = (each + "\n" for each in lines[first : first + 5])
    reader = csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return _tidy(next(reader)), reader.line_num
    except csv.Error:
        return _tidy(next(_reader([line], separator))), 1
