"""Proving within a budget that a player cannot win, by the book and the solver's search.

This loads Numba.
"""

import gc
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from topogames.aether.engine.book import book_for
from topogames.aether.engine.deepening import Deepening, MoveSearch, ValueSearch
from topogames.aether.engine.kernel import MAX_PLIES, OPEN, REFUTED, defence
from topogames.aether.engine.limits import Limits
from topogames.aether.engine.searcher import Searcher, cells_after
from topogames.aether.rules.board import Board
from topogames.aether.rules.moves import Move

T = TypeVar("T")

NODE_COST = 50
"""One of these nodes takes about as long as this many of the ordinary search's."""
SHORT_SEARCH = {3: 4000, 4: 4000, 5: 1500, 6: 1000, 7: 1000}
"""For each size that has a lemma, the nodes of a few milliseconds."""
DRAWS_FROM, DRAWS_UNTIL = 0.15, 0.7
LONG_SEARCH = 5_000_000
"""With a budget of this many ordinary nodes, it pays to look positions up in canonical form."""

# A full collection of all that Numba has loaded would take 50 ms out of some timed search.
gc.collect()
gc.freeze()


def has_lemma(board: Board) -> bool:
    return board.size in SHORT_SEARCH and board.types <= board.size


def run_with_draws(search: Deepening, board: Board, step_in: Callable[["DrawSearch"], None]) -> int:
    """Run a search, with a `DrawSearch` for the middle of its budget. Returns the nodes of both."""
    searcher, limits = search.searcher, search.searcher.limits
    if not has_lemma(board) or board.is_hot():
        searcher.run(search.run)
        return searcher.nodes
    draws = DrawSearch(board, limits)
    draws.searcher.started = searcher.started
    searcher.run(search.run, DRAWS_FROM)
    if not search.is_settled():
        draws.run(lambda: step_in(draws), DRAWS_UNTIL)
        searcher.state["nodes"] += draws.searcher.nodes
        searcher.run(search.run)
    return searcher.nodes


class DrawSearch:
    """The position must be in play and not hot, and every move given must be safe."""

    def __init__(self, board: Board, limits: Limits) -> None:
        nodes = limits.nodes and limits.nodes // NODE_COST
        self.searcher = Searcher(board, replace(limits, nodes=nodes))
        self.book = book_for(board.size, board.types)
        self._is_long = limits.expected_nodes() >= LONG_SEARCH and board.size != 5
        self.searcher.use_symmetries()
        self.load(board)

    def load(self, board: Board) -> None:
        """Set up a position and start a new budget."""
        self._cells = board.cells
        self._tokens = len(self._cells) - self._cells.count(0)
        self.searcher.load(board)
        self.searcher.state["canonical_above"] = (
            self._tokens - 10 if self._is_long else self._tokens
        )

    def run(self, work: Callable[[], T], until: float, least: int = 0) -> T:
        return self.searcher.run(work, until, least)

    def booked(self, moves: Sequence[Move]) -> list[Move]:
        """Those after which the book says that the opponent cannot win."""
        if self._tokens < self.book.least_tokens:
            return []
        groups = self.searcher.symmetric_groups(moves)
        return [move for key in groups if key in self.book.keys for move in groups[key]]

    def is_booked(self) -> bool:
        return self._tokens >= self.book.least_tokens and self.searcher.key() in self.book.keys

    def hold(self, plies: int, after: Move | None = None) -> int:
        """The verdict of `defence.hold`: that the mover wins if ``plies`` is odd, or else loses."""
        searcher = self.searcher
        searcher.state["root_plies"] = 0 if plies & 1 else plies
        if after is None:
            return defence.hold(searcher.state, plies)
        searcher.set_cells(cells_after(self._cells, int(searcher.encode([after])[0])))
        verdict = defence.hold(searcher.state, plies)
        searcher.set_cells(self._cells)
        return verdict

    def find_defence(self) -> Move | None:
        """A move that is proved not to lose."""
        for plies in range(2, MAX_PLIES, 2):
            if (verdict := self.hold(plies)) == REFUTED:
                return self._defence()
            if verdict != OPEN or self.searcher.is_stopped:
                break
        return None

    def first_that_holds(self, moves: Sequence[Move]) -> Move | None:
        """The earliest of the moves that the budget can prove not to lose."""
        best, left = None, list(moves)
        for plies in range(1, MAX_PLIES, 2):
            for move in left.copy():
                if (verdict := self.hold(plies, move)) == REFUTED:
                    best, left = move, left[: left.index(move)]
                    break
                if verdict != OPEN:
                    left.remove(move)
            if not left or self.searcher.is_stopped:
                break
        return best

    def help_value(self, search: ValueSearch, safe: Sequence[Move]) -> None:
        """Settle what can be of the two claims that make a draw."""
        search.may_win &= not self.is_booked()
        search.draw = search.draw or next(iter(self.booked(safe)), None)
        for plies in range(2, MAX_PLIES - 1, 2):
            win = self.hold(plies + 1) if search.may_win else REFUTED
            search.may_win = win != REFUTED
            loss = REFUTED if search.draw else self.hold(plies)
            search.draw = search.draw or (self._defence() if loss == REFUTED else None)
            if max(win, loss) != OPEN or self.searcher.is_stopped:
                return

    def help_moves(self, search: MoveSearch) -> None:
        """Settle what can be of whether any move wins, and of which moves lose."""
        search.may_win = [] if self.is_booked() else search.may_win
        by_key, is_open = self.searcher.symmetric_groups(search.may_lose), bool(search.may_win)
        held = [move for key in self.book.keys.intersection(by_key) for move in by_key.pop(key)]
        left = list(by_key.values())
        for plies in range(1, MAX_PLIES, 2):
            if is_open and (verdict := self.hold(plies)) != OPEN:
                search.may_win, is_open = [] if verdict == REFUTED else search.may_win, False
            verdicts = [OPEN if self.searcher.is_stopped else self.hold(plies, g[0]) for g in left]
            groups = list(zip(left, verdicts, strict=True))
            held += (move for group, verdict in groups if verdict == REFUTED for move in group)
            left = [group for group, verdict in groups if verdict == OPEN]
            if not (left or is_open) or self.searcher.is_stopped:
                break
        settled = set(held)
        search.may_lose = [move for move in search.may_lose if move not in settled]

    def _defence(self) -> Move:
        return self.searcher.decode(int(self.searcher.state["defence"]))
