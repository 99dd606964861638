"""Writing a proof: a strategy that a checker can follow with no search and no hashes.

docs/reference/aether-proofs.md has the format.
"""

import gzip
import hashlib
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path

import numpy as np

from topogames.aether.engine import lemmas
from topogames.aether.engine.analysis import Analysis, Value
from topogames.aether.engine.deepening import ValueSearch, plies_to_draw
from topogames.aether.engine.kernel import canonical, colours, defence, layout
from topogames.aether.engine.limits import Limits
from topogames.aether.engine.searcher import Searcher, cells_after
from topogames.aether.rules import torus
from topogames.aether.rules.board import Board
from topogames.aether.rules.moves import Move
from topogames.aether.rules.positions import write_grid
from topogames.aether.rules.symmetry import symmetries
from topogames.aether.solver.threaded import ThreadedSearch
from topogames.core.errors import TopogamesError
from topogames.core.files import replacing


class _StoppedError(TopogamesError):
    def __init__(self) -> None:
        super().__init__("the search did not find its own result again, so no proof was written")


def write_proof(path: Path, board: Board, analysis: Analysis, search: ThreadedSearch) -> None:
    if analysis.value is Value.DRAW:
        searcher = search.searchers[0]
        body = _DrawStrategy(board, search).lines(analysis.best)
    else:
        searcher = Searcher(board, Limits(nodes=1 << 26))
        body = _win_lines(board, analysis.value, searcher)
    head = [
        "topogames aether proof 1",
        f"position {board.to_text()}",
        f"draw_after {board.draw_after or 'off'}",
        f"value {analysis.value}",
    ]
    digest, written = hashlib.sha256(), 0

    def write(searcher: Searcher) -> None:
        nonlocal written
        with (
            replacing(path) as raw,
            gzip.GzipFile("", "wb", 6, raw, 0)
            if path.suffix == ".gz"
            else nullcontext(raw) as file,
        ):
            for line in chain(head, () if board.is_game_over() or board.is_hot() else body):
                if searcher.is_stopped:
                    raise _StoppedError
                data = f"{line}\n".encode()
                digest.update(data)
                file.write(data)
                written += 1
            file.write(f"end {digest.hexdigest()}\n".encode())

    search.monitor.deadline = float("inf")
    search.monitor.run([searcher], write, lambda: f"writing the proof, {written:,} lines so far")


def _win_lines(board: Board, value: Value, searcher: Searcher) -> Iterator[str]:
    start = Board.from_text(board.to_text(), draw_after=None)
    seen: set[bytes] = set()

    def attack() -> Iterator[str]:
        if (key := _without_type_names(start.cells, start.types)) in seen:
            return
        seen.add(key)
        searcher.load(start)
        root = ValueSearch(searcher, start, start.safe_moves())
        root.draw = root.best()  # it is won, so a loss need not be ruled out
        root.run()
        if root.win is None:
            raise _StoppedError
        yield f"win {write_grid(start.cells)} {root.win.source}{root.win.target}"
        start.push(root.win)
        yield from defend()
        start.pop()

    def defend() -> Iterator[str]:
        for reply in start.safe_moves():
            start.push(reply)
            yield from attack()
            start.pop()

    yield from attack() if value is Value.WIN else defend()


class _DrawStrategy:
    """The defender's strategy: one line for each position, up to symmetry, that it passes."""

    def __init__(self, board: Board, search: ThreadedSearch) -> None:
        self._board = board
        self._searcher = search.searchers[0]
        self._state = self._searcher.state
        self._canonical_above = 0 if search.is_symmetry_cheap else search.canonical_above
        self._names = torus.torus(board.size).names
        self._origins: dict[bytes, bytes] = {}
        self._symmetries: dict[tuple[int, ...], int] = {}
        self._new_lines: list[str] = []
        self._pending: list[tuple[int, ...]] = []

    def lines(self, best: Move | None) -> Iterator[str]:
        board = self._board
        assert best is not None
        self._searcher.load(board)
        if colours.colour_defence(self._state):
            yield "lemma colours"
            return
        yield from self._lemmas()
        if defence.is_settled(self._state, False):
            return
        self._reach(board.cells)
        code = int(self._searcher.encode([best])[0])
        is_final = not best.merge and plies_to_draw(board) == 1
        suffix = "" if is_final else self._reach(cells_after(board.cells, code))
        yield from self._declarations()
        yield f"move {self._move_text(code)}{suffix}"

        answers = np.empty((layout.CELLS * layout.LANES, 2), np.int64)
        while self._pending:
            cells = self._pending.pop()
            self._searcher.set_cells(cells)
            count = defence.answer_merges(self._state, answers)
            if count < 0:
                raise _StoppedError
            words = ["hold", write_grid(cells)]
            for merge, reply in answers[:count].tolist():
                suffix = self._reach(cells_after(cells_after(cells, merge), reply))
                words.append(f"{self._move_text(merge)}>{self._move_text(reply)}{suffix}")
            yield from self._declarations()
            yield " ".join(words)

    def _declarations(self) -> list[str]:
        lines, self._new_lines = self._new_lines, []
        return lines

    def _lemmas(self) -> Iterator[str]:
        size = self._board.size
        if scarcity := self._state["scarcity"]:
            yield f"lemma scarcity {scarcity}"
        if carriers := lemmas.shape_scarcity(self._board):
            images = symmetries(size).table[:, : lemmas.SHAPES[size][1]].tolist()
            distinct = sorted({tuple(sorted(image)) for image in images})
            shapes = (",".join(self._names[cell] for cell in shape) for shape in distinct)
            yield f"lemma shapes {carriers} {size} {' '.join(shapes)}"
        if lemmas.mirror(size):
            yield from ("lemma mirror", "lemma colours")

    def _reach(self, cells: tuple[int, ...]) -> str:
        """See that a position gets a line, and return the suffix that leads to that line."""
        state, count = self._state, len(cells)
        self._searcher.set_cells(cells)
        if defence.is_settled(state, True):
            return ""
        if count - cells.count(0) > self._canonical_above:
            canonical.canonicalise(state)
            key = state["image"][:count].astype(np.uint16).tobytes()
            origins = state["origins"][:count].tobytes()
        else:
            key, origins = _without_type_names(cells, self._board.types), b""
        if key not in self._origins:
            self._origins[key] = origins
            self._pending.append(cells)
        if self._origins[key] == origins:
            return ""
        images = tuple(image for _, image in sorted(zip(origins, self._origins[key], strict=True)))
        if images not in self._symmetries:
            self._symmetries[images] = len(self._symmetries) + 1
            self._new_lines.append(f"symmetry {' '.join(self._names[cell] for cell in images)}")
        return f"@{self._symmetries[images]}"

    def _move_text(self, move: int) -> str:
        return self._names[move >> 8] + self._names[move & 255]


def _without_type_names(cells: tuple[int, ...], types: int) -> bytes:
    """A key that is the same for all positions that differ only in the names of their types."""
    bits = np.array(cells) >> np.arange(types)[:, None] & 1
    return b"".join(sorted(row.tobytes() for row in np.packbits(bits, axis=1)))
