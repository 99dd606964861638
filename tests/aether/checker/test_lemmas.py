"""The lemmas in use hold, and no stronger ones of their kind do."""

import re
from itertools import permutations, product

import pytest

from topogames import InputError, aether
from topogames.aether.checker import formula, lemmas
from topogames.aether.checker.lemmas import Mirror, Scarcity, Shapes
from topogames.aether.checker.rules import Rules
from topogames.core.errors import IllegalError, LimitError


def recheck(lemma, game):
    for question in lemma.questions(game):
        question.settle(game, check_refutation=True)


def shape(size, cells):
    return sum(1 << row % size * size + column % size for row, column in cells)


def straight_lines(size, directions=((0, 1), (1, 0), (1, 1), (1, -1))):
    return frozenset(
        shape(size, [(row + k * down, column + k * right) for k in range(size)])
        for down, right in directions
        for row, column in product(range(size), repeat=2)
    )


# 5×5 is a rook's graph whose axes are the jumps (1, 2) and (2, 1); a shape is five rooks at peace.
SHAPES = {
    5: frozenset(
        shape(5, [(i + 2 * j, 2 * i + j) for i, j in enumerate(order)])
        for order in permutations(range(5))
    ),
    7: straight_lines(7),
}


def counterexample(lemma, size, cause):
    with pytest.raises(IllegalError, match=cause) as refusal:
        recheck(lemma, Rules(size, size))
    return aether.Board.from_text(re.search(r": (\S+) ", str(refusal.value))[1])


def carriers(board):
    return [sum(cell >> kind & 1 for cell in board.cells) for kind in range(board.types)]


@pytest.mark.slow
@pytest.mark.parametrize(("size", "scarce"), [(3, 1), (4, 1), (5, 3), (7, 4)])
def test_scarcity_holds_and_is_sharp(size, scarce):
    recheck(Scarcity(scarce), Rules(size, size))
    board = counterexample(Scarcity(scarce + 1), size, "is a zugzwang")
    assert board.is_zugzwang()
    assert min(carriers(board)) == scarce + 1


def test_6x6_has_no_scarcity_lemma():
    assert counterexample(Scarcity(1), 6, "is a zugzwang").is_zugzwang()


@pytest.mark.slow
@pytest.mark.parametrize(("size", "scarce", "count"), [(5, 4, 120), (7, 5, 28)])
def test_shapes_holds_and_is_sharp(size, scarce, count):
    """On 5×5 the solver can't decide K = M = 5, so the larger K is tried with M left open."""
    assert len(SHAPES[size]) == count
    recheck(Shapes(scarce, size, SHAPES[size]), Rules(size, size))
    most = {5: 25, 7: 7}[size]
    board = counterexample(Shapes(scarce + 1, most, SHAPES[size]), size, "another shape")
    assert board.is_zugzwang()
    assert min(carriers(board)) == scarce + 1


def test_every_shape_is_needed():
    rows = straight_lines(5, [(0, 1)])
    board = counterexample(Shapes(4, 5, SHAPES[5] - rows), 5, "another shape")
    assert sum(1 << cell for cell, token in enumerate(board.cells) if token) in rows
    with pytest.raises(IllegalError, match="every shift"):
        recheck(Shapes(4, 5, SHAPES[5] - {max(rows)}), Rules(5, 5))


def test_the_right_shapes_are_not_enough_where_a_loss_can_take_longer():
    assert aether.analyse(aether.Board.from_text("AC,BC,AB/.,.,C/.,A,.")).plies == 4
    lemma = Shapes(2, 3, straight_lines(3, [(0, 1), (1, 0)]))
    assert not counterexample(lemma, 3, "may be lost in 4").is_hot()


def test_shapes_says_nothing_of_positions_beyond_its_bounds():
    lemma = Shapes(4, 5, SHAPES[5])
    assert lemma.is_drawn([4, 5, 5, 5, 5], 7)
    assert not lemma.is_drawn([4, 5, 5, 5, 5], 6)
    assert not lemma.is_drawn([4, 5, 5, 5, 6], 7)
    assert not lemma.is_drawn([5, 5, 5, 5, 5], 7)


@pytest.mark.parametrize("size", range(3, 13))
def test_the_mirror_needs_an_even_size(size):
    game = Rules(size, size)
    try:
        recheck(Mirror(game), game)
    except IllegalError:
        assert size % 2 == 1
    else:
        assert size % 2 == 0


@pytest.mark.parametrize("unit", formula.MAX_EFFORT)
def test_too_much_effort_is_a_refusal(monkeypatch, unit):
    monkeypatch.setattr(formula, "CONFLICTS_AT_A_TIME", 100)
    monkeypatch.setitem(formula.MAX_EFFORT, unit, 10)
    with pytest.raises(LimitError, match=f"within 10 {unit}"):
        recheck(Scarcity(4), Rules(7, 7))


@pytest.mark.parametrize("limit", ["MAX_SHAPES", "MAX_QUESTIONS"])
def test_too_many_shapes_or_cases_are_a_refusal(monkeypatch, limit):
    monkeypatch.setattr(lemmas, limit, 10)
    with pytest.raises(LimitError, match=" 10 "):
        recheck(Shapes(2, 5, SHAPES[5]), Rules(5, 5))


def test_a_solver_that_wrongly_says_unsatisfiable_is_caught(monkeypatch):
    class Liar(formula.Cadical195):
        def solve_limited(self, assumptions):
            super().solve_limited(assumptions)
            return False

    monkeypatch.setattr(formula, "Cadical195", Liar)
    game = Rules(4, 4)
    (false,) = Scarcity(2).questions(game)
    false.settle(game, check_refutation=False)
    with pytest.raises(InputError, match="refutation does not check"):
        false.settle(game, check_refutation=True)
