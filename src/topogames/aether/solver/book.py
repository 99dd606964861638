"""Making the opening book, of which `engine/book.py` says more. This loads Numba."""

from collections.abc import Callable
from concurrent.futures import Executor
from pathlib import Path
from tempfile import TemporaryDirectory

from topogames.aether.checker import verify
from topogames.aether.engine.book import Book
from topogames.aether.engine.draws import SHORT_SEARCH, DrawSearch
from topogames.aether.engine.limits import Limits
from topogames.aether.engine.searcher import Searcher
from topogames.aether.rules.board import Board, board_after
from topogames.aether.rules.positions import letters
from topogames.aether.solver import solve
from topogames.core.errors import TopogamesError
from topogames.core.game import Json


def make_book(size: int, executor: Executor | None, show: Callable[[str], None]) -> Json:
    """One size's part of the book. ``executor`` checks the proofs."""
    start = Board(size)
    maker = _BookMaker(start)
    firsts = maker.searcher.symmetric_groups(start.safe_moves()).values()
    for root in (start, *(board_after(start, group[0]) for group in firsts)):
        if maker.key_of(root) not in maker.keys:
            with TemporaryDirectory() as folder:
                path = Path(folder, "proof")
                show(f"solving {root.to_text()}")
                solve(root, proof=path)
                show(f"checking {root.to_text()}")
                verdict = verify(path, executor=executor)
                if not verdict.valid:
                    raise TopogamesError(f"the proof of {root.to_text()} fails: {verdict.error}")
                if verdict.value == "draw":
                    show(f"following {root.to_text()}")
                    maker.add(root, path.read_text("utf-8").splitlines())
    keys = " ".join(f"{key:x}" for key in sorted(maker.keys))
    return {"least_tokens": maker.least_tokens, "keys": keys}


class _BookMaker:
    def __init__(self, start: Board) -> None:
        self.searcher = Searcher(start, Limits())
        self.searcher.use_symmetries()
        self.keys: set[int] = set()
        self.least_tokens = len(start.cells)
        self._size = start.size
        self._draws = DrawSearch(start, Limits(nodes=1))
        self._tokens = {letters(token) or ".": token for token in range(1 << start.types)}

    def key_of(self, board: Board) -> int:
        self.searcher.set_cells(board.cells)
        return self.searcher.key()

    def add(self, root: Board, proof: list[str]) -> None:
        """Follow a proof of a draw, for as long as a short search would not find a defence."""
        holds, pending = {}, [root]
        for words in map(str.split, proof):
            if words[0] == "hold":
                cells = [self._tokens[text] for text in words[1].replace("/", ",").split(",")]
                self.searcher.set_cells(cells)
                holds[self.searcher.key()] = words[1:]
            elif words[0] == "move":
                pending.append(_after(root, words[1]))
        while pending:
            if (key := self.key_of(board := pending.pop())) in self.keys:
                continue
            self.keys.add(key)
            self.least_tokens = min(self.least_tokens, len(board.tokens))
            grid, *answers = holds.get(key, [""])
            for merge, _, reply in (answer.partition(">") for answer in answers):
                attacked = _after(Board.from_text(f"{grid} {self._size} 1 0"), merge)
                if self._needs_help(attacked):
                    pending.append(_after(attacked, reply))

    def _needs_help(self, board: Board) -> bool:
        draws = self._draws
        draws.searcher.forget()
        draws.load(board)
        if draws.run(draws.find_defence, 1, SHORT_SEARCH[self._size]):
            return False
        draws.book = Book(frozenset(self.keys), 0)
        return not draws.booked(board.safe_moves())


def _after(board: Board, word: str) -> Board:
    return board_after(board, board.parse_move(word.partition("@")[0]))
