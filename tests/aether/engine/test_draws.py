"""The book and the solver's search, as analysis, the opening table and `master` use them."""

import json
from importlib.resources import files

import pytest

from benchmarks.aether.defence import play
from topogames import aether
from topogames.aether.engine import draws
from topogames.aether.engine.book import SOLVED_SIZES, Book
from topogames.aether.rules.board import board_after
from topogames.aether.solver.book import make_book


@pytest.mark.parametrize("size", SOLVED_SIZES)
def test_a_solved_start_and_each_first_move_are_known_draws(size):
    board = aether.Board(size)
    assert aether.analyse(board, nodes=1).value == "draw"
    assert aether.mark_moves(board, nodes=1).moves("safe") == board.safe_moves()
    assert aether.analyse(board_after(board, board.safe_moves()[-1]), nodes=500_000).value == "draw"


def test_the_book_says_nothing_of_other_variants():
    assert aether.analyse(aether.Board(6, 5), nodes=1000).value == "unknown"
    assert aether.analyse(aether.Board(7, 6), nodes=1).value == "unknown"


def test_a_review_knows_the_opening():
    (board := aether.Board(7)).push("a1xb3")
    (ply,) = aether.review(board).plies
    assert (ply.value_before, ply.value_after) == ("draw", "draw")


@pytest.mark.slow
def test_given_time_analysis_settles_a_start_without_the_book(monkeypatch):
    monkeypatch.setattr(draws, "book_for", lambda *_: Book())
    assert aether.analyse(aether.Board(4), nodes=100_000_000).value == "draw"


@pytest.mark.slow
def test_the_command_makes_the_book_that_is_shipped():
    shipped = json.loads(files("topogames.aether.engine").joinpath("book.json").read_text())
    assert make_book(3, None, print) == shipped["3"]


@pytest.mark.slow
@pytest.mark.parametrize("size", range(3, 8))
def test_master_keeps_the_draw_at_any_budget(size):
    assert "lost" not in [play(size, game) for game in (0, 1, 3, 4, 6, 9)]


def test_the_opening_table_groups_moves_and_counts_their_losing_replies():
    board = aether.Board(3)
    board.push("a1xb3")
    table = aether.opening_table(board, nodes=5_000_000)
    assert sorted(map(str, (m for row in table.openings for m in row.moves))) == sorted(
        map(str, board.safe_moves())
    )
    assert table.depth is None
    for row in table.openings:
        assert len({aether.canonical_key(board_after(board, move)) for move in row.moves}) == 1
        marks = aether.mark_moves(board_after(board, row.moves[0]), nodes=5_000_000)
        assert (row.replies, row.losing_replies) == (len(marks.marks), len(marks.moves("losing")))
        assert row.mark == {"win": "losing", "draw": "safe", "loss": "winning"}[marks.value]


def test_the_opening_table_of_the_standard_game_has_two_rows():
    rows = aether.opening_table(aether.Board(7), nodes=1000).openings
    assert [(len(row.moves), row.mark) for row in rows] == [(196, "safe")] * 2
