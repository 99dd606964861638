"""The argument: each ``hold`` and ``win`` line, and the value of the root.

A claim may depend on others, but only on ones with fewer tokens, so none depends on itself. Claims
come in any order: what one depends on is an obligation, and the proof must meet every obligation.

Only the mover's merges are tried, because the fastest win starts with one. (Were it a quiet move
from a position that is not hot, the opponent could safely play it back.)
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from topogames.aether.checker.colours import Colours
from topogames.aether.checker.lemmas import Lemma, Mirror, Scarcity, Shapes
from topogames.aether.checker.rules import (
    Move,
    Permutation,
    Position,
    Rules,
    full_sets,
    image,
    occupied,
)
from topogames.core.errors import IllegalError

Reply = tuple[Move, Permutation | None]


@dataclass(frozen=True)
class RootClaim:
    position: Position
    count: int
    draw_after: int | None
    value: str

    def drawn_by_count(self, quiet_plies: int) -> bool:
        """Whether this many more plies without a merge end the game."""
        return self.draw_after is not None and self.count + quiet_plies >= self.draw_after


@dataclass
class Ledger:
    """Each claim that has been checked, and each that is yet owed, by its kind and position."""

    checked: dict[int, tuple[str, int]] = field(default_factory=dict)
    """With its line."""
    owed: dict[tuple[str, int], tuple[int, str]] = field(default_factory=dict)
    """With the line that needs it, and words for the position."""

    def add(self, kind: str, key: int, line: int) -> None:
        if key in self.checked:
            raise IllegalError("an earlier line makes a claim about the same position", line)
        self.checked[key] = kind, line
        self.owed.pop((kind, key), None)

    def require(self, kind: str, key: int, line: int, which: str) -> None:
        if self.checked.get(key, (None,))[0] != kind:
            self.owed.setdefault((kind, key), (line, which))

    def merge(self, later: "Ledger") -> None:
        for key, (kind, line) in later.checked.items():
            self.add(kind, key, line)
        for (kind, key), (line, which) in later.owed.items():
            self.require(kind, key, line, which)

    def check_nothing_owed(self) -> None:
        for (kind, _), (line, which) in self.owed.items():
            raise IllegalError(f"the position {which} has no {kind} line", line)


class Claims:
    """Set ``line`` before each check, so that an unmet obligation can name the line behind it."""

    def __init__(self, rules: Rules, lemmas: list[Lemma]) -> None:
        self.line, self.ledger = 0, Ledger()
        self._rules = rules
        self._mirrors = [lemma for lemma in lemmas if isinstance(lemma, Mirror)]
        self._colours = [lemma for lemma in lemmas if isinstance(lemma, Colours)]
        self._carrier_lemmas = [lemma for lemma in lemmas if isinstance(lemma, Scarcity | Shapes)]
        self._bounds = {bound for lemma in self._carrier_lemmas for bound in lemma.bounds}
        self._moves = frozenset(rules.moves)
        self._disturbing = {move: self._moves_that_disturb(move) for move in rules.moves}

    def hold(self, position: Position, answers: dict[Move, Reply]) -> None:
        """The mover cannot win: no safe merge leaves a lost position."""
        self._add("hold", position)
        for merge, reply in answers.items():
            self._answer(self._safe_merge(position, merge), reply)
        tokens = occupied(position)
        for merge in self._unsettled_moves(position):
            if merge in answers or not (tokens >> merge[0] & tokens >> merge[1] & 1):
                continue
            after = self._rules.after_safe(position, merge)
            if after and not self._is_drawn(after) and not any(self._drawing_merges(after)):
                raise IllegalError(f"the safe merge {self._rules.name(merge)} has no answer")

    def win(self, position: Position, merge: Move) -> None:
        """The mover wins: this merge leaves a lost position."""
        self._add("win", position)
        self._require_loss(self._safe_merge(position, merge))

    def root(self, root: RootClaim, move: Reply | None) -> None:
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
            self._require("win", position, None)
        else:
            tokens = occupied(position)
            quiet = any(not tokens >> target & 1 for _, target in self._rules.moves_from(tokens))
            if quiet and root.drawn_by_count(1):
                raise IllegalError("the position is not lost: a quiet move draws by the count")
            self._require_loss(position)

    def _evident_value(self, root: RootClaim) -> str | None:
        if full_sets(root.position):
            return "loss"
        if root.drawn_by_count(0):
            return "draw"
        if self._rules.is_hot(root.position):
            return "win"
        return "draw" if self._is_drawn(root.position) else None

    def _draw(self, root: RootClaim, move: Reply | None) -> None:
        if move is None:
            raise IllegalError("this draw needs a move line, to show that the mover does not lose")
        self._require_no_win(root.position, None)
        (source, target), tokens = move[0], occupied(root.position)
        quiet = tokens >> source & 1 and not tokens >> target & 1
        if not (quiet and root.drawn_by_count(1)):
            self._answer(root.position, move)

    def _answer(self, position: Position, reply: Reply) -> None:
        """The mover does not lose, for after this reply the opponent cannot win."""
        move, symmetry = reply
        after = self._safe_move(position, move)
        self._require_no_win(
            [image(cells, symmetry) for cells in after] if symmetry else after, move
        )

    def _require_no_win(self, position: Position, move: Move | None) -> None:
        if not self._is_drawn(position) and not any(m.cannot_win(position) for m in self._mirrors):
            self._require("hold", position, move)

    def _require_loss(self, position: Position) -> None:
        for move in self._rules.moves_from(occupied(position)):
            if after := self._rules.after_safe(position, move):
                self._require("win", after, move)

    def _safe_move(self, position: Position, move: Move) -> Position:
        if not occupied(position) >> move[0] & 1:
            raise IllegalError(f"{self._rules.name(move)} starts on an empty cell")
        if after := self._rules.after_safe(position, move):
            return after
        raise IllegalError(f"{self._rules.name(move)} is not safe")

    def _safe_merge(self, position: Position, move: Move) -> Position:
        if not occupied(position) >> move[1] & 1:
            raise IllegalError(f"{self._rules.name(move)} is not a merge")
        return self._safe_move(position, move)

    def _is_drawn(self, position: Position) -> bool:
        """Whether a lemma calls it drawn. It must not be hot."""
        return self._is_scarce(position) or any(each.is_level(position) for each in self._colours)

    def _is_scarce(self, position: Position, merges_to_come: int = 0) -> bool:
        """Whether its carriers are few enough to draw, now or after any safe merges."""
        counts = [carriers.bit_count() for carriers in position]
        tokens = occupied(position).bit_count() - merges_to_come
        return any(lemma.is_drawn(counts, tokens) for lemma in self._carrier_lemmas)

    def _drawing_merges(self, position: Position, merges_to_come: int = 0) -> Iterator[Move]:
        """Safe merges that leave a drawn position, by bringing a type down to a lemma's bound."""
        for carriers in position:
            if carriers.bit_count() - 1 in self._bounds:
                for merge in self._rules.moves_within(carriers):
                    after = self._rules.after_safe(position, merge)
                    if after and self._is_scarce(after, merges_to_come):
                        yield merge

    def _unsettled_moves(self, position: Position) -> frozenset[Move]:
        """All moves but those that a drawing merge, ready now, is sure to answer."""
        moves = self._moves
        for reply in self._drawing_merges(position, merges_to_come=1):
            moves &= self._disturbing[reply]
        return moves

    def _moves_that_disturb(self, reply: Move) -> frozenset[Move]:
        """Those that share a cell with the reply, or land next to its target.

        After any other safe merge, a safe reply is still safe: it makes the same token, and that
        token has no new neighbour. It leaves one token fewer, and no more carriers of any type.
        """
        beside = self._rules.neighbours[reply[1]]
        return frozenset(
            move
            for move in self._rules.moves
            if move[0] in reply or move[1] in reply or beside >> move[1] & 1
        )

    def _add(self, kind: str, position: Position) -> None:
        self.ledger.add(kind, self._key(position), self.line)
        if self._rules.is_hot(position):
            raise IllegalError(f"the position of a {kind} line must not be hot")

    def _require(self, kind: str, position: Position, move: Move | None) -> None:
        which = f"that {self._rules.name(move)} leaves" if move else "to be proved"
        self.ledger.require(kind, self._key(position), self.line, which)

    def _key(self, position: Position) -> int:
        """The whole position in one number, less the names of its types. It is not a hash."""
        key, width = 0, len(self._rules.cells)
        for carriers in sorted(position):
            key = key << width | carriers
        return key
