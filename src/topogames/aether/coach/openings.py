"""An opening table: each move's proved value, and how many replies to it lose."""

from dataclasses import dataclass

from topogames.aether.coach.marks import MarkName, mark_moves
from topogames.aether.engine.kernel import MAX_PLIES
from topogames.aether.engine.limits import Limits
from topogames.aether.rules.board import Board, board_after
from topogames.aether.rules.moves import Move

_ORDER = ("winning", "safe", "unknown", "losing")


@dataclass(frozen=True)
class Opening:
    moves: tuple[Move, ...]
    """They differ only by a symmetry and the names of the types."""
    mark: MarkName
    plies: int | None
    replies: int
    losing_replies: int
    """Those that are proved to lose."""


@dataclass(frozen=True)
class OpeningTable:
    openings: tuple[Opening, ...]
    """The best first. Moves that end the game, or let the opponent win at once, are left out."""
    depth: int | None
    """No other reply loses within this many plies. It is `None` if no other loses at all."""


def opening_table(
    board: Board, time: float | None = None, nodes: int | None = None
) -> OpeningTable:
    """The limits are `analyse`'s. Half goes to the moves' values, and half to their replies."""
    limits = Limits.checked(time, nodes)
    half = Limits(limits.time and limits.time / 2, limits.nodes and -(-limits.nodes // 2))
    marks = mark_moves(board, half.time, half.nodes).marks

    from topogames.aether.engine.searcher import Searcher  # loads Numba

    searcher = Searcher(board, half)
    searcher.use_symmetries()
    groups = searcher.symmetric_groups([] if board.is_game_over() else board.safe_moves())
    positions = [(group, board_after(board, group[0])) for group in groups]
    positions = [(group, after) for group, after in positions if not after.is_game_over()]

    def tally(after: Board, plies: int) -> tuple[int, int, int]:
        """How many replies there are, how many lose, and how many more may."""
        searcher.set_cells(after.cells)
        _, safe, lost, unsettled = searcher.tally(plies, after.quiet_plies + 1 == after.draw_after)
        replies = (len(after.cells) - after.cells.count(0)) * int(searcher.state["degree"])
        return replies, replies - safe + lost, unsettled if plies else safe

    def deepen() -> tuple[list[tuple[int, int, int]], int | None]:
        counts, depth = [tally(after, 0) for _, after in positions], 2
        while depth < MAX_PLIES - 2 and any(unsettled for *_, unsettled in counts):
            deeper = [tally(after, depth + 1) for _, after in positions if not searcher.is_stopped]
            if searcher.is_stopped:
                return counts, depth
            counts, depth = deeper, depth + 2
        return counts, None

    counts, depth = searcher.run(deepen)
    openings = []
    for (group, _), (replies, losing, _) in zip(positions, counts, strict=True):
        known = min((marks[move] for move in group), key=lambda each: each.mark == "unknown")
        openings.append(Opening(tuple(group), known.mark, known.plies, replies, losing))
    openings.sort(key=lambda each: (_ORDER.index(each.mark), -each.losing_replies / each.replies))
    return OpeningTable(tuple(openings), depth)
