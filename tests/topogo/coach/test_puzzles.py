from collections import Counter

import pytest

from topogames import InputError
from topogames import topogo as tg
from topogames.topogo.coach.puzzles import KINDS, Puzzle, built_in_puzzles, generate_puzzles

GRADES = built_in_puzzles()


def first(kind):
    return Puzzle.from_id(next(id for id in GRADES if id.startswith(kind)))


def test_there_are_40_puzzles_of_every_kind_and_grade_with_the_easiest_first():
    assert len(GRADES) >= 40
    assert list(GRADES.values()) == sorted(GRADES.values())
    kinds = Counter((id.split("-")[0], grade) for id, grade in GRADES.items())
    assert kinds.keys() == {(kind, grade) for kind in KINDS for grade in (1, 2, 3)}


@pytest.mark.slow
def test_each_puzzle_has_its_grade_and_a_solution_and_needs_an_order():
    for id, grade in GRADES.items():
        puzzle = Puzzle.from_id(id)
        assert (puzzle.id, puzzle.grade) == (id, grade)
        assert puzzle.attempt(puzzle.solutions[0]).solved
        assert not puzzle.attempt(tg.Build()).solved


@pytest.mark.slow
def test_a_wrong_answer_is_played_up_to_the_collapse_that_refutes_it():
    reach, save = first("reach"), first("save")
    for puzzle, order, reason in [
        (reach, tg.Send(reach.target), "own_loss"),
        (save, tg.Build(), "no_effect"),
    ]:
        verdict = puzzle.attempt(order)
        collapse = [event for event in verdict.board.events if event.kind == "collapse"][-1]
        assert (verdict.reason, collapse.time) == (reason, verdict.board.time)
        assert puzzle.side in {pair.side for pair in collapse.destroyed}


@pytest.mark.slow
def test_a_new_puzzle_is_found_again_by_its_id():
    puzzle = next(generate_puzzles(1000))
    assert Puzzle.from_id(f" {puzzle.id.upper()} ") == puzzle


@pytest.mark.parametrize("id", ["", "reach", "mate-0-900-0-11", "reach-0-0-0-1", "save-0-9999-0-1"])
def test_an_id_of_no_puzzle_is_refused(id):
    with pytest.raises(InputError, match="no puzzle"):
        Puzzle.from_id(id)


def test_resigning_is_no_answer():
    with pytest.raises(InputError, match="order for a Pair"):
        first("save").attempt(tg.Resign())
