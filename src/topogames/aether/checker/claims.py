"""The argument: each ``hold`` and ``win`` line, and the value of the root.

A claim may lean on others, but only on ones with fewer tokens, so none leans on itself. Claims come
in any order: what one leans on is a debt, and the proof stands only if every debt is paid.

Only the mover's merges are tried, because the fastest win starts with one. (Were it a quiet move
from a position that is not hot, the opponent could safely play it back.)
"""

from collections.abc import Iterator
from dataclasses import dataclass

from topogames.aether.checker.game import (
    Game,
    Move,
    Permutation,
    Position,
    full_sets,
    image,
    occupied,
)
from topogames.aether.checker.lemmas import Lemma, Mirror
from topogames.core.errors import IllegalError

Reply = tuple[Move, Permutation | None]


@dataclass(frozen=True)
class Root:
    position: Position
    count: int
    draw_after: int | None
    value: str

    def drawn_by_count(self, quiet_plies: int) -> bool:
        """Whether this many more plies without a merge end the game."""
        return self.draw_after is not None and self.count + quiet_plies >= self.draw_after


class Claims:
    """Set ``line`` before each check, so that an unpaid debt can name the line that made it."""

    def __init__(self, game: Game, lemmas: list[Lemma]) -> None:
        self.line = 0
        self._game = game
        self._mirrors = [lemma for lemma in lemmas if isinstance(lemma, Mirror)]
        self._levellers = [lemma for lemma in lemmas if not isinstance(lemma, Mirror)]
        self._bounds = {bound for lemma in self._levellers for bound in lemma.bounds}
        self._made: dict[str, set[int]] = {"hold": set(), "win": set()}
        self._debts: dict[str, dict[int, tuple[int, Move | None]]] = {"hold": {}, "win": {}}
        self._moves = frozenset(game.moves)
        self._disturbing = {move: self._moves_that_disturb(move) for move in game.moves}

    def __len__(self) -> int:
        return sum(map(len, self._made.values()))

    def hold(self, position: Position, answers: dict[Move, Reply]) -> None:
        """The mover cannot win: no safe merge leaves a lost position."""
        self._make("hold", position)
        for merge, reply in answers.items():
            self._answer(self._safe_merge(position, merge), reply)
        tokens = occupied(position)
        for merge in self._unsettled_moves(position):
            if merge in answers or not (tokens >> merge[0] & tokens >> merge[1] & 1):
                continue
            after = self._game.after_safe(position, merge)
            if after and not self._is_level(after) and not any(self._levelling_merges(after)):
                raise IllegalError(f"the safe merge {self._game.name(merge)} has no answer")

    def win(self, position: Position, merge: Move) -> None:
        """The mover wins: this merge leaves a lost position."""
        self._make("win", position)
        self._lose(self._safe_merge(position, merge))

    def root(self, root: Root, move: Reply | None) -> None:
        """The only place where the draw count matters: a winner merges at every turn."""
        position = root.position
        if evident := self._evident_value(root):
            if root.value != evident:
                raise IllegalError(f"the position is a {evident}, not a {root.value}")
            if move:
                raise IllegalError("the position's value needs no move line")
        elif root.value == "draw":
            self._draw(root, move)
        elif move:
            raise IllegalError("only a draw has a move line")
        elif root.value == "win":
            self._owe("win", position, None)
        else:
            tokens = occupied(position)
            quiet = any(not tokens >> target & 1 for _, target in self._game.moves_from(tokens))
            if quiet and root.drawn_by_count(1):
                raise IllegalError("the position is not lost: a quiet move draws by the count")
            self._lose(position)

    def settle(self) -> None:
        for kind, debts in self._debts.items():
            for line, move in debts.values():
                which = f"that {self._game.name(move)} leaves" if move else "to be proved"
                raise IllegalError(f"the position {which} has no {kind} line", line)

    def _evident_value(self, root: Root) -> str | None:
        if full_sets(root.position):
            return "loss"
        if root.drawn_by_count(0):
            return "draw"
        if self._game.is_hot(root.position):
            return "win"
        return "draw" if self._is_level(root.position) else None

    def _draw(self, root: Root, move: Reply | None) -> None:
        if move is None:
            raise IllegalError("this draw needs a move line, to show that the mover does not lose")
        self._cannot_win(root.position, None)
        (source, target), tokens = move[0], occupied(root.position)
        quiet = tokens >> source & 1 and not tokens >> target & 1
        if not (quiet and root.drawn_by_count(1)):
            self._answer(root.position, move)

    def _answer(self, position: Position, reply: Reply) -> None:
        """The mover does not lose, for after this reply the opponent cannot win."""
        move, symmetry = reply
        after = self._safe_move(position, move)
        self._cannot_win([image(cells, symmetry) for cells in after] if symmetry else after, move)

    def _cannot_win(self, position: Position, move: Move | None) -> None:
        if not self._is_level(position) and not any(m.cannot_win(position) for m in self._mirrors):
            self._owe("hold", position, move)

    def _lose(self, position: Position) -> None:
        for move in self._game.moves_from(occupied(position)):
            if after := self._game.after_safe(position, move):
                self._owe("win", after, move)

    def _safe_move(self, position: Position, move: Move) -> Position:
        if not occupied(position) >> move[0] & 1:
            raise IllegalError(f"{self._game.name(move)} starts on an empty cell")
        if after := self._game.after_safe(position, move):
            return after
        raise IllegalError(f"{self._game.name(move)} is not safe")

    def _safe_merge(self, position: Position, move: Move) -> Position:
        if not occupied(position) >> move[1] & 1:
            raise IllegalError(f"{self._game.name(move)} is not a merge")
        return self._safe_move(position, move)

    def _is_level(self, position: Position, merges_to_come: int = 0) -> bool:
        """Whether a lemma calls it level, now or after any safe merges. It must not be hot."""
        counts = [carriers.bit_count() for carriers in position]
        tokens = occupied(position).bit_count() - merges_to_come
        return any(lemma.is_level(counts, tokens) for lemma in self._levellers)

    def _levelling_merges(self, position: Position, merges_to_come: int = 0) -> Iterator[Move]:
        """Safe merges that leave a level position, by bringing a type down to a lemma's bound."""
        for carriers in position:
            if carriers.bit_count() - 1 in self._bounds:
                for merge in self._game.moves_within(carriers):
                    after = self._game.after_safe(position, merge)
                    if after and self._is_level(after, merges_to_come):
                        yield merge

    def _unsettled_moves(self, position: Position) -> frozenset[Move]:
        """All moves but those that a levelling merge, ready now, is sure to answer."""
        moves = self._moves
        for reply in self._levelling_merges(position, merges_to_come=1):
            moves &= self._disturbing[reply]
        return moves

    def _moves_that_disturb(self, reply: Move) -> frozenset[Move]:
        """Those that share a cell with the reply, or land next to its target.

        After any other safe merge, a safe reply is still safe: it makes the same token, and that
        token has no new neighbour. It leaves one token fewer, and no more carriers of any type.
        """
        beside = self._game.neighbours[reply[1]]
        return frozenset(
            move
            for move in self._game.moves
            if move[0] in reply or move[1] in reply or beside >> move[1] & 1
        )

    def _make(self, kind: str, position: Position) -> None:
        key = self._key(position)
        if any(key in made for made in self._made.values()):
            raise IllegalError("an earlier line makes a claim about the same position")
        if self._game.is_hot(position):
            raise IllegalError(f"the position of a {kind} line must not be hot")
        self._made[kind].add(key)
        self._debts[kind].pop(key, None)

    def _owe(self, kind: str, position: Position, move: Move | None) -> None:
        key = self._key(position)
        if key not in self._made[kind]:
            self._debts[kind].setdefault(key, (self.line, move))

    def _key(self, position: Position) -> int:
        """The whole position in one number, less the names of its types. It is not a hash."""
        key, width = 0, len(self._game.cells)
        for carriers in sorted(position):
            key = key << width | carriers
        return key
