"""The engine's text protocol."""

import pytest

from topogames import aether
from topogames.aether.uci import Engine, set_up_commands

WIN_IN_THREE = "AC,AB,BC/.,C,./.,.,. 3 2 0"


def answers(*commands):
    Engine((said := []).append).run(commands)
    return [line for line in said if not line.startswith("info time")]


def test_the_handshake_lists_the_options():
    said = answers("uci", "", "ucinewgame", "isready")
    assert said[0].startswith("id name topogames")
    assert [line.split()[2] for line in said[2:5]] == ["Size", "DrawAfter", "Seed"]
    assert said[5:] == ["uciok", "readyok"]


@pytest.mark.parametrize(
    "limit", ["nodes 9000", "movetime 50", "wtime 1 btime 900 binc 9", "infinite"]
)
def test_it_finds_the_win_under_each_limit(limit):
    assert answers(f"position fen {WIN_IN_THREE}", f"go {limit}") == ["bestmove b2a1"]


def test_a_seed_repeats_a_move_that_is_legal_after_the_moves_given():
    (board := aether.Board(5, draw_after=None)).push("a1xb3")
    seeded = "setoption name Seed value 7", "setoption name Size value 5"
    (best,) = answers(*seeded, "position startpos moves a1b3", "go nodes 5000")
    assert answers(*seeded, *set_up_commands(board), "go nodes 5000") == [best]
    assert board.is_safe(best.split()[1])


@pytest.mark.parametrize("limit", ["infinite", "nodes 999999999999"])
def test_stop_ends_a_search_and_isready_does_not(limit):
    ready, best = answers(
        "setoption name Size value 8", "position startpos", f"go {limit}", "isready", "stop"
    )
    assert (ready, best.split()[0]) == ("readyok", "bestmove")


@pytest.mark.parametrize(
    ("commands", "words"),
    [
        (["position startpos moves a1a1", "go"], "a1"),
        (["position fen ABC,.,./.,.,./.,.,. 3 1 0", "go"], "over"),
        (["position", "go"], "startpos"),
        (["go depth 3"], "unknown limit"),
        (["go nodes"], "whole number"),
        (["setoption name Size value 99", "dance", "go nodes -1"], "size"),
    ],
)
def test_a_refused_command_is_explained_and_no_move_is_made_up(commands, words):
    first, *_, last, ready = answers(*commands, "isready")
    assert first.startswith("info string error: ")
    assert (words in first, last, ready) == (True, "bestmove (none)", "readyok")
