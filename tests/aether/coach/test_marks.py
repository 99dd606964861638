import pytest
from hypothesis import given, settings

from tests.aether.strategies import games
from topogames import InputError, aether

WON = "AC,AB,BC/.,C,./.,.,. 3 2 0"
LONG = ".,.,C,D/ABC,.,D,./C,D,AB,B/AD,.,ABC,. 4 1"
MARK_FOR = {"loss": "winning", "win": "losing", "draw": "safe"}


def check_against_analyse(board, found):
    for move, mark in found.marks.items():
        if mark.mark == "unknown":
            assert board.is_safe(move)
            continue
        board.push(move)
        after = aether.analyse(board, nodes=20_000_000)
        assert mark.mark == MARK_FOR[after.value]
        assert mark.plies == (None if after.plies is None else after.plies + 1)
        if mark.refutation:
            board.push(mark.refutation)
            assert aether.analyse(board, nodes=20_000_000).plies == mark.plies - 2
            board.pop()
        board.pop()


@settings(max_examples=30)
@given(games(most_size=4))
def test_each_mark_is_the_value_of_the_position_that_the_move_leaves(board):
    found = aether.mark_moves(board, nodes=50_000)
    assert list(found.marks) == board.legal_moves
    check_against_analyse(board, found)
    if found.value != "unknown":
        whole = aether.analyse(board, nodes=20_000_000)
        assert (found.value, found.plies) == (whole.value, whole.plies)


@pytest.mark.parametrize(("count", "quiet_marks"), [(0, "winning"), (48, "safe"), (49, "safe")])
def test_a_quiet_move_keeps_a_win_only_while_the_count_allows(count, quiet_marks):
    board = aether.Board.from_text(f"{LONG} {count}")
    found = aether.mark_moves(board, nodes=5_000_000)
    check_against_analyse(board, found)
    assert found.marks[aether.Move("a3", "b1")].mark == quiet_marks
    assert (found.value, found.plies, found.moves("unknown")) == ("win", 7, [])


@pytest.mark.parametrize("nodes", [1, 30, 300, 3000])
def test_a_small_budget_claims_less_and_nothing_false(nodes):
    board = aether.Board.from_text(f"{LONG} 0")
    full, part = (aether.mark_moves(board, nodes=n) for n in (5_000_000, nodes))
    for move, mark in part.marks.items():
        truth = full.marks[move]
        if mark.mark == "unknown":
            assert truth.plies > part.depth
        else:
            assert (mark.mark, mark.plies) == (truth.mark, truth.plies)
    assert part.value in ("unknown", "win")


def test_every_loss_has_its_refutation():
    board = aether.Board(3)
    found = aether.mark_moves(board, nodes=1_000_000)
    assert (found.value, len(found.moves("losing")), len(found.moves("safe"))) == ("draw", 18, 18)
    assert all(found.marks[move].refutation for move in found.moves("losing"))


def test_limits_are_checked():
    with pytest.raises(InputError, match="time must be"):
        aether.mark_moves(aether.Board.from_text(WON), time=0)
