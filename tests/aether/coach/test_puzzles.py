import pytest

from topogames import InputError, aether
from topogames.aether.coach.puzzles import puzzle_from, write_puzzles

PUZZLES = aether.load_puzzles()


def test_the_collection_is_large_varied_and_without_repeats():
    assert len(PUZZLES) >= 100
    assert len({p.id for p in PUZZLES}) == len(PUZZLES)
    assert len({aether.canonical_key(p.board()) for p in PUZZLES}) == len(PUZZLES)
    for kind in ("win", "safe"):
        assert {p.grade for p in PUZZLES if p.kind == kind} == {1, 2, 3, 4, 5}
        assert {p.size for p in PUZZLES if p.kind == kind} == {4, 5, 6, 7}
    assert {p.plies for p in PUZZLES} >= {None, 1, 3, 5, 7}
    assert {p.size for p in PUZZLES if p.grade >= 4} >= set(aether.FORMATS.values())
    assert {len(p.solutions) for p in PUZZLES if p.kind == "only"} == {1}


@pytest.mark.slow
def test_a_hard_puzzle_is_composed_with_no_more_carriers_than_the_start_has():
    (puzzle,) = aether.make_puzzles(1, kind="win", size=6, seed=1, hard=True)
    assert puzzle.plies >= 5
    assert all(puzzle.position.count(letter) <= 6 for letter in "ABCDEF")


@pytest.mark.slow
def test_every_puzzle_is_proved_again_with_its_id_grade_and_solutions():
    for puzzle in PUZZLES:
        board = puzzle.board()
        assert (
            puzzle_from(board, aether.mark_moves(board, nodes=5_000_000), puzzle.kind == "only")
            == puzzle
        )
        solved = aether.analyse(board, nodes=5_000_000)
        assert (solved.value, solved.plies) == ("win" if puzzle.plies else "draw", puzzle.plies)


@pytest.mark.parametrize(
    "puzzle", PUZZLES[:8] + [p for p in PUZZLES[8:] if p.plies in (7, 11)], ids=lambda p: p.id
)
def test_the_hints_solve_a_puzzle_against_the_longest_defence(puzzle):
    moves, answer = [], puzzle.attempt()
    while answer.status == "continue":
        moves += [answer.reply, answer.hint] if moves else [answer.hint]
        answer = puzzle.attempt(moves)
    assert (answer.status, len(moves)) == ("solved", puzzle.plies or 1)


@pytest.mark.parametrize("puzzle", PUZZLES[:2], ids=lambda puzzle: puzzle.kind)
def test_every_right_move_is_accepted_and_every_other_is_refuted(puzzle):
    for move in puzzle.board().legal_moves:
        answer = puzzle.attempt([move])
        assert (answer.status != "wrong") == (move in puzzle.solutions)
        if answer.status == "wrong":
            board = puzzle.board()
            board.push(move)
            assert board.parse_move(answer.reply)
            assert answer.hint in puzzle.solutions


@pytest.mark.slow
def test_a_seed_repeats_and_a_file_reads_back(tmp_path):
    made = list(aether.make_puzzles(2, size=4, seed=7))
    assert made == list(aether.make_puzzles(2, size=4, seed=7))
    assert [(puzzle.kind, puzzle.size) for puzzle in made] == [("win", 4), ("safe", 4)]
    (path := tmp_path / "made.json").write_text(write_puzzles(made))
    assert aether.load_puzzles(path) == made


@pytest.mark.parametrize("options", [{"count": 0}, {"kind": "mate"}, {"size": 9}])
def test_bad_options_are_refused_before_any_work(options):
    with pytest.raises(InputError, match=next(iter(options))):
        aether.make_puzzles(**options)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a file of puzzles"),
        ("[1]", "not a file of puzzles"),
        ('{"version": 1, "puzzles": [{}]}', "not a file of puzzles"),
        ('{"version": 2}', "reads version 1, not 2"),
        (write_puzzles(PUZZLES[:1]).replace('"win"', '"mate"'), "unknown kind"),
    ],
)
def test_bad_files_are_refused(tmp_path, text, message):
    (path := tmp_path / "bad.json").write_text(text)
    with pytest.raises(InputError, match=message):
        aether.load_puzzles(path)
