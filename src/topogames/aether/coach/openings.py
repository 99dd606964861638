"""An opening table: each move's proved value, and how many replies to it lose."""

from dataclasses import dataclass
from functools import partial
from time import perf_counter

from topogames.aether.coach.marks import MarkName, mark_moves
from topogames.aether.engine.deepening import plies_to_draw
from topogames.aether.engine.kernel import MAX_PLIES
from topogames.aether.engine.limits import Limits
from topogames.aether.rules.board import Board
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
    half = limits.nodes and -(-limits.nodes // 2)

    from topogames.aether.engine.searcher import Searcher, cells_after  # loads Numba

    searcher = Searcher(board, Limits(limits.time, half))
    searcher.use_symmetries()
    to_draw, cells = plies_to_draw(board), board.cells
    wins = board.winning_moves()
    playable = [m for m in board.safe_moves() if m not in wins and (m.merge or to_draw > 1)]
    groups = list(searcher.symmetric_groups(playable).values())
    codes = searcher.encode([group[0] for group in groups]).tolist()
    positions = [
        (group, cells_after(cells, code)) for group, code in zip(groups, codes, strict=True)
    ]

    def tally(group: list[Move], after: tuple[int, ...], plies: int) -> tuple[int, int, int]:
        """How many replies there are, how many lose, and how many more may."""
        searcher.set_cells(after)
        _, safe, lost, unsettled = searcher.tally(plies, to_draw == 2 and not group[0].merge)
        replies = (len(after) - after.count(0)) * int(searcher.state["degree"])
        return replies, replies - safe + lost, unsettled if plies else safe

    counts = [tally(*each, 0) for each in positions]
    left = limits.time and max(searcher.started + limits.time - perf_counter(), 0.001)
    marks = mark_moves(board, left and left / 2, half).marks

    def deepen(counts: list[tuple[int, int, int]]) -> tuple[list[tuple[int, int, int]], int | None]:
        depth = 2
        while depth < MAX_PLIES - 2 and any(unsettled for *_, unsettled in counts):
            deeper = [tally(*each, depth + 1) for each in positions if not searcher.is_stopped]
            if searcher.is_stopped:
                return counts, depth
            counts, depth = deeper, depth + 2
        return counts, None

    counts, depth = searcher.run(partial(deepen, counts), least=0)
    openings = []
    for (group, _), (replies, losing, _) in zip(positions, counts, strict=True):
        known = min((marks[move] for move in group), key=lambda each: each.mark == "unknown")
        openings.append(Opening(tuple(group), known.mark, known.plies, replies, losing))
    openings.sort(key=lambda each: (_ORDER.index(each.mark), -each.losing_replies / each.replies))
    return OpeningTable(tuple(openings), depth)
