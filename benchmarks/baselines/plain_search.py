"""The kernel's search written over the plain `Board`: the same tree, node for node."""

from topogames.aether import Board, Move
from topogames.aether.checker.colours import Colours
from topogames.aether.checker.rules import Rules
from topogames.aether.engine import lemmas
from topogames.aether.rules import torus

REFUTED, OPEN, PROVED = -1, 0, 1
NEVER = 255


class PlainSearch:
    """It reads `Board`'s lazy internals, so as not to be slowed by listing moves it won't use."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.torus = torus.torus(board.size)
        self.nodes = 0
        self._scarcity = lemmas.known_scarcity(board.size, board.types)
        self._shape_scarcity = lemmas.shape_scarcity(board) or self._scarcity
        self._mirror = lemmas.mirror(board.size)
        self._colours = self._mirror and Colours(Rules(board.size, board.types))
        self._carriers = [0] * board.types
        for token in board.cells:
            self._count(token, 1)
        self.table: dict[tuple[tuple[int, ...], int], tuple[int, int]] = {}

    def prove(self, plies: int) -> int:
        self.nodes += 1
        if self._is_scarce() or (plies & 1 and self._is_mirrored()):
            return REFUTED
        if plies == 2:
            return OPEN if self._first_safe_move() else PROVED
        if plies <= 4:
            return self._attack(plies) if plies & 1 else self._defend(plies)

        key = (self.board.cells, plies & 1)
        proved_in, not_within = self.table.get(key, (0, 0))
        if 0 < proved_in <= plies:
            return PROVED
        if not_within >= plies:
            return REFUTED if not_within == NEVER else OPEN
        if self._colours and self._colours.is_level(self._carrier_cells()):
            return REFUTED
        verdict = self._attack(plies) if plies & 1 else self._defend(plies)
        bounds = {PROVED: (plies, not_within), OPEN: (proved_in, plies), REFUTED: (0, NEVER)}
        self.table[key] = bounds[verdict]
        return verdict

    def _is_scarce(self) -> bool:
        cells = self.board._cells
        is_crowded = len(cells) - cells.count(0) > lemmas.shape_tokens(self.board.size)
        return min(self._carriers) <= (self._shape_scarcity if is_crowded else self._scarcity)

    def _is_mirrored(self) -> bool:
        cells, mirror = self.board._cells, self._mirror
        return mirror is not None and all(cells[a] == cells[b] for a, b in enumerate(mirror))

    def _carrier_cells(self) -> list[int]:
        tokens = [(cell, token) for cell, token in enumerate(self.board._cells) if token]
        kinds = range(self.board.types)
        return [sum(1 << cell for cell, token in tokens if token >> kind & 1) for kind in kinds]

    def _count(self, types: int, change: int) -> None:
        for bit in range(types.bit_length()):
            self._carriers[bit] += change * (types >> bit & 1)

    def _attack(self, plies: int) -> int:
        verdict = OPEN if plies == 3 else REFUTED
        for move in self._safe_moves(self._closing_targets() if plies == 3 else self._cells(True)):
            verdict = max(verdict, self._after(move, plies - 1))
            if verdict == PROVED:
                break
        return verdict

    def _defend(self, plies: int) -> int:
        merges = self._safe_moves(self._cells(True)) if plies > 4 else []
        first = (
            max(merges, key=lambda m: self._shared(m).bit_count())
            if merges
            else self._first_safe_move()
        )
        if first is None:
            return PROVED
        if (verdict := self._after(first, plies - 1)) != PROVED:
            return verdict
        for move in self._safe_moves(self._cells(True) + self._cells(False)):
            if move != first and (verdict := self._after(move, plies - 1)) != PROVED:
                return verdict
        return PROVED

    def _after(self, move: Move, plies: int) -> int:
        shared = self._shared(move)
        self._count(shared, -1)
        self.board.push(move)
        verdict = self.prove(plies)
        self.board.pop()
        self._count(shared, 1)
        return verdict

    def _cells(self, occupied: bool) -> list[int]:
        return [cell for cell, token in enumerate(self.board._cells) if bool(token) == occupied]

    def _safe_sources(self, target: int) -> list[int]:
        board = self.board
        sources = self.torus.neighbours[target]
        return [s for s in sources if board._cells[s] and board._is_safe(s, target, [])]

    def _safe_moves(self, targets: list[int]) -> list[Move]:
        return [self.board._move(s, t) for t in targets for s in self._safe_sources(t)]

    def _first_safe_move(self) -> Move | None:
        for target in range(len(self.torus.names)):
            if sources := self._safe_sources(target):
                return self.board._move(sources[0], target)
        return None

    def _closing_targets(self) -> list[int]:
        targets = set(self._cells(True))
        for cell, neighbours in enumerate(self.torus.neighbours):
            if len(self._safe_sources(cell)) > 1:
                targets &= {cell, *neighbours}
                if not targets:
                    break
        return sorted(targets)

    def _shared(self, move: Move) -> int:
        cells, indices = self.board._cells, self.torus.indices
        return cells[indices[move.source]] & cells[indices[move.target]]
