import pytest

from tests.aether.known import POSITIONS
from topogames import InputError, aether


@pytest.mark.parametrize("line", POSITIONS, ids=range(1, len(POSITIONS) + 1))
def test_known_positions(line):
    board = aether.Board.from_text(line["position"])
    analysis = aether.analyse(board, nodes=1_000_000)
    assert (analysis.value, analysis.plies) == (line["value"], line["plies"])
    if "best" in line:
        assert analysis.best.source + analysis.best.target in line["best"]

    board.push(analysis.best)
    after = aether.analyse(board, nodes=1_000_000)
    assert after.value == {"win": "loss", "loss": "win", "draw": "draw"}[line["value"]]
    assert after.plies == (line["plies"] and line["plies"] - 1)


@pytest.mark.parametrize("line", POSITIONS[::3], ids=range(1, len(POSITIONS) + 1, 3))
def test_a_search_cut_short_is_unknown_and_never_wrong(line):
    board = aether.Board.from_text(line["position"])
    for nodes in (1, 2, 3, 5, 8, 13, 30, 100, 300, 1000):
        analysis = aether.analyse(board, nodes=nodes)
        assert (analysis.value, analysis.plies) in [
            (line["value"], line["plies"]),
            ("unknown", None),
        ]
        assert analysis.best in board.legal_moves


@pytest.mark.parametrize(
    "text",
    ["AD,B,.,AD/BC,C,A,./C,ACD,.,B/D,.,B,. 4 1 1", "AB,.,C,D/B,CD,.,A/C,D,AB,./.,A,B,CD 4 1 0"]
    + [line["position"] for line in POSITIONS if (line["plies"] or 0) > 5],
)
def test_best_play_lasts_exactly_as_long_as_stated(text):
    board = aether.Board.from_text(text)
    for plies in range(aether.analyse(board, nodes=10_000_000).plies, 0, -1):
        analysis = aether.analyse(board, nodes=10_000_000)
        assert analysis.plies == plies
        board.push(analysis.best)
    assert board.is_game_over()


@pytest.mark.parametrize("size", [6, 9, 12])
def test_a_node_limit_is_kept_and_repeats(size):
    board = aether.Board(size, 7)
    analysis = aether.analyse(board, nodes=50_000)
    assert (analysis.value, analysis.plies, analysis.nodes) == ("unknown", None, 50_000)
    assert analysis == aether.analyse(board, nodes=50_000)
    assert board == aether.Board(size, 7)


def test_a_time_limit_ends_the_search():
    assert aether.analyse(aether.Board(9), time=0.01).value == "unknown"


@pytest.mark.parametrize("size", [8, 12])
def test_colours_settle_the_large_even_boards(size):
    assert aether.analyse(aether.Board(size), nodes=50_000).value == "draw"


def test_the_lemmas_settle_five_by_five():
    assert aether.analyse(aether.Board(5), nodes=30_000_000).value == "draw"


@pytest.mark.parametrize(
    "limits", [{"time": 0}, {"time": float("nan")}, {"time": "1"}, {"nodes": 0}, {"nodes": 1.5}]
)
def test_bad_limits_are_refused(limits):
    with pytest.raises(InputError, match=next(iter(limits))):
        aether.analyse(aether.Board(3), **limits)
