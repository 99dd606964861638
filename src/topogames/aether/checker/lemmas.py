"""The lemmas: what each says of a position that is not hot, and how it is rechecked.

A position is drawn if it is neither won nor lost. Two facts are used throughout: the number of
tokens that carry a type never rises, and every win that is not immediate passes through a zugzwang.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from topogames.aether.checker.colours import Colours
from topogames.aether.checker.formula import Formula
from topogames.aether.checker.rules import Cells, Move, Position, Rules, image
from topogames.aether.checker.syntax import write_grid
from topogames.core.errors import IllegalError, LimitError

MAX_SHAPES = 2_000
MAX_QUESTIONS = 100_000


class Question(NamedTuple):
    """A formula that a lemma needs to have no solution, and what a solution would show."""

    formula: Formula
    fault: str
    cases: Sequence[list[int]] = ([],)
    """A solution must have all the literals of one of these."""

    def settle(self, rules: Rules, check_refutation: bool) -> None:
        if found := self.formula.example(self.cases, check_refutation):
            raise IllegalError(self.fault.format(write_grid(rules, found)))


@dataclass(frozen=True)
class Scarcity:
    """No zugzwang has a type with at most ``scarce`` carriers, so none follows such a position."""

    scarce: int

    def __str__(self) -> str:
        return f"scarcity {self.scarce}"

    @property
    def bounds(self) -> set[int]:
        return {self.scarce}

    def is_drawn(self, counts: list[int], tokens: int) -> bool:
        return min(counts) <= self.scarce

    def questions(self, rules: Rules) -> Iterator[Question]:
        fault = f"lemma {self} is false: {{}} is a zugzwang"
        yield Question(_other_zugzwang(rules, self.scarce, len(rules.cells), frozenset()), fault)


@dataclass(frozen=True)
class Shapes:
    """Of positions where some type has at most ``scarce`` carriers, and each at most ``most``:

    1. every zugzwang occupies exactly one of the ``shapes``;
    2. none is lost in exactly 4 plies.

    A longer loss would pass through a loss in 4. So the only losses are those zugzwangs, and the
    only wins are one merge before them: neither has two tokens more than the largest shape.
    """

    scarce: int
    most: int
    shapes: frozenset[Cells]

    def __str__(self) -> str:
        return f"shapes {self.scarce} {self.most}"

    @property
    def bounds(self) -> set[int]:
        return {self.scarce, self.most}

    @cached_property
    def _largest(self) -> int:
        return max(shape.bit_count() for shape in self.shapes)

    def is_drawn(self, counts: list[int], tokens: int) -> bool:
        within = min(counts) <= self.scarce and max(counts) <= self.most
        return within and tokens >= self._largest + 2

    def questions(self, rules: Rules) -> Iterator[Question]:
        if len(self.shapes) > MAX_SHAPES:
            raise LimitError(f"a lemma may list at most {MAX_SHAPES:,} shapes")
        distinct = self._up_to_shifts(rules)
        fault = f"lemma {self} is false: {{}} is a zugzwang of another shape"
        yield Question(_other_zugzwang(rules, self.scarce, self.most, self.shapes), fault)
        yield self._possible_loss_in_four(rules, distinct)

    def _up_to_shifts(self, rules: Rules) -> set[Cells]:
        """One shape from each family of shifts. Both claims need every family to be whole."""
        shifts = [rules.shift(*by) for by in product(range(rules.size), repeat=2)]
        distinct, left = set(), set(self.shapes)
        while left:
            shape = min(left)
            family = {image(shape, shift) for shift in shifts}
            if not family <= self.shapes:
                raise IllegalError(f"lemma {self} must list every shift of each of its shapes")
            distinct.add(shape)
            left -= family
        return distinct

    def _possible_loss_in_four(self, rules: Rules, distinct: set[Cells]) -> Question:
        """A loss in 4 has a safe move, and each leads to a win in 3, which is near a shape."""
        near = {cells for shape in self.shapes for cells in _before_merge(rules, shape)}
        candidates: set[Cells] = set()
        for shape in distinct:
            for cells in _before_merge(rules, shape):
                candidates.update(_before_merge(rules, cells), _before_quiet_move(rules, cells))
                if len(candidates) > MAX_QUESTIONS:
                    raise LimitError(f"lemma {self} has over {MAX_QUESTIONS:,} cases to recheck")
        formula, cases = Formula(rules, self.scarce, self.most), []
        for cells in sorted(candidates):
            escapes = [m for m in rules.moves_from(cells) if _after(cells, m) not in near]
            cases.append(formula.occupies(cells) + list(map(formula.unsafe, escapes)))
        return Question(formula, f"lemma {self} is not proved: {{}} may be lost in 4 plies", cases)


class Mirror:
    """The mover cannot win a position that equals its own shift by half the board each way.

    The opponent copies each safe move, shifted. The two moves share no cell, and their targets are
    not neighbours, so a hot pair after the copy would be the shift of one that was there before it.
    """

    def __init__(self, rules: Rules) -> None:
        self._shift = rules.shift(rules.size // 2, rules.size // 2)

    def __str__(self) -> str:
        return "mirror"

    def cannot_win(self, position: Position) -> bool:
        return all(image(carriers, self._shift) == carriers for carriers in position)

    def questions(self, rules: Rules) -> Iterable[Question]:
        """It needs no solver."""
        shift = self._shift
        if not rules.is_symmetry(shift) or any(
            shift[twin] != cell or twin == cell or rules.neighbours[cell] >> twin & 1
            for cell, twin in enumerate(shift)
        ):
            raise IllegalError(f"lemma mirror does not hold on {rules.size}×{rules.size}")
        return ()


Lemma = Scarcity | Shapes | Mirror | Colours


def _other_zugzwang(rules: Rules, scarce: int, most: int, shapes: frozenset[Cells]) -> Formula:
    """A zugzwang within the bounds that has none of the shapes, which are closed under shifts."""
    formula = Formula(rules, scarce, most)
    for move in rules.moves:
        formula.require([-formula.occupied(move[0]), formula.unsafe(move)])
    for shape in shapes:
        formula.require(-literal for literal in formula.occupies(shape))
    # Some shift of any such zugzwang has a carrier of the scarce type on a1.
    formula.require([formula.carries(0, 0)])
    return formula


def _after(cells: Cells, move: Move) -> Cells:
    return cells & ~(1 << move[0]) | 1 << move[1]


def _before_merge(rules: Rules, cells: Cells) -> Iterator[Cells]:
    for source in rules.cells:
        if rules.neighbours[source] & cells and not cells >> source & 1:
            yield cells | 1 << source


def _before_quiet_move(rules: Rules, cells: Cells) -> Iterator[Cells]:
    """A quiet move can be played back, so these are also the sets one quiet move later."""
    for move in rules.moves_from(cells):
        if not cells >> move[1] & 1:
            yield _after(cells, move)
