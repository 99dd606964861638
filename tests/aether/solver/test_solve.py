import random

import pytest

from tests.aether.known import POSITIONS
from topogames import InputError, aether
from topogames.aether.engine import lemmas
from topogames.aether.rules.positions import write_grid
from topogames.aether.solver import rounds
from topogames.aether.solver.zugzwangs import find_scarcity, find_zugzwang


@pytest.fixture
def no_first_search(monkeypatch):
    """Leave the work to the solver's own search, which small positions would never reach."""
    monkeypatch.setattr(rounds, "FIRST_NODES", 0)


def middle_game(size, tokens, seed):
    board, rng = aether.Board(size), random.Random(seed)
    while len(board.tokens) > tokens and (merges := [m for m in board.safe_moves() if m.merge]):
        board.push(rng.choice(merges))
    return board


@pytest.mark.slow
@pytest.mark.parametrize("size", [3, 4, 5])
def test_the_small_formats_are_draws(size):
    assert aether.solve(aether.Board(size)).value == "draw"


@pytest.mark.slow
@pytest.mark.usefixtures("no_first_search")
def test_known_positions():
    for line in (line for line in POSITIONS if len(line["position"]) < 120):
        analysis = aether.solve(aether.Board.from_text(line["position"]), memory=2)
        assert (analysis.value, analysis.plies) == (line["value"], line["plies"]), line
        if "best" in line:
            assert analysis.best.source + analysis.best.target in line["best"], line


@pytest.mark.slow
@pytest.mark.usefixtures("no_first_search")
@pytest.mark.parametrize(("size", "tokens"), [(4, 10), (5, 11), (6, 7), (7, 13)])
def test_it_agrees_with_a_search_that_knows_no_scarcity(size, tokens, monkeypatch):
    boards = [middle_game(size, tokens, seed) for seed in range(8)]
    solved = [aether.solve(board, memory=2) for board in boards]
    monkeypatch.setattr(lemmas, "SCARCITY", {})
    monkeypatch.setattr(lemmas, "SHAPES", {})
    for board, analysis in zip(boards, solved, strict=True):
        expected = aether.analyse(board, nodes=50_000_000)
        assert (analysis.value, analysis.plies) == (expected.value, expected.plies), board
        board.push(analysis.best)
        after = {"win": "loss", "loss": "win", "draw": "draw"}[analysis.value]
        assert aether.analyse(board, nodes=50_000_000).value == after


def test_the_shape_lemma_is_not_used_where_a_type_has_too_many_carriers():
    assert lemmas.shape_scarcity(aether.Board(5)) == 4
    crowded = "ABCE,BCDE,ACDE,ABCD,ABDE/.,.,.,.,./.,.,.,.,./BDE,.,.,.,./.,.,.,.,CDE 5 1 0"
    assert lemmas.shape_scarcity(aether.Board.from_text(crowded)) == 0
    assert lemmas.shape_scarcity(aether.Board(5, 4)) == 0


@pytest.mark.parametrize(("size", "scarcity"), [(3, 1), (4, 1), (5, 3), (6, 0)])
def test_sat_finds_the_scarcity_and_a_true_zugzwang_beyond_it(size, scarcity):
    assert find_scarcity(size, size) == scarcity == lemmas.known_scarcity(size, size)
    cells = tuple(find_zugzwang(size, size, scarcity + 1))
    assert aether.Board.from_text(write_grid(cells)).is_zugzwang()


def test_six_by_six_has_long_losses_and_a_lemma_for_one_carrier(tmp_path):
    lost = (
        ".,.,.,.,.,./ABCDE,.,.,.,F,./.,.,.,BCF,.,ABCDE/A,.,EF,.,ABCD,./.,EF,.,.,.,./ABCEF,.,.,.,.,."
    )
    assert aether.solve(aether.Board.from_text(lost)).plies == 8
    drawn = aether.Board.from_text(
        "A,B,C,D,E,F/" + "/".join(["CE,DF,.,.,.,."] * 2 + [".,.,.,.,.,."] * 3)
    )
    assert aether.solve(drawn, proof=tmp_path / "proof").nodes < 10
    assert "lemma shapes 1 6 a1,d4 " in (tmp_path / "proof").read_text()
    assert aether.verify(tmp_path / "proof").valid


def test_a_variant_gets_its_own_lemma():
    assert aether.solve(aether.Board(5, 8)).value == "draw"


def test_the_search_for_a_lemma_reports_and_can_be_stopped():
    def interrupt(progress):
        if "lemma" in progress.stage:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        aether.solve(aether.Board(9), memory=2, progress=interrupt)


@pytest.mark.slow
def test_a_checkpoint_resumes_with_other_memory_and_threads(tmp_path):
    board, file = aether.Board(4), tmp_path / "work"
    whole = aether.solve(board, threads=1).nodes

    class InterruptError(Exception):
        pass

    def interrupt(progress):
        if progress.nodes > whole * 0.4:
            raise InterruptError

    with pytest.raises(InterruptError):
        aether.solve(board, threads=1, checkpoint=file, progress=interrupt)
    resumed = aether.solve(board, threads=1, memory=8, checkpoint=file)
    assert resumed.value == "draw"
    assert resumed.nodes < whole
    again = aether.solve(board, threads=2, memory=16, checkpoint=file)
    assert (again.value, again.nodes < 1.2 * rounds.FIRST_NODES) == ("draw", True)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-40], "damaged"),
        (lambda data: data[:-50] + bytes([data[-50] ^ 1]) + data[-49:], "damaged"),
        (lambda data: b"my notes\n", "not a checkpoint"),
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "later version"),
        (lambda data: data.replace(b" 5 1 0", b" 5 2 0"), "another position"),
    ],
)
def test_a_bad_checkpoint_is_refused_and_left_alone(tmp_path, spoil, message, no_first_search):
    file = tmp_path / "work"
    aether.solve(aether.Board(5), checkpoint=file)
    file.write_bytes(spoilt := spoil(file.read_bytes()))
    with pytest.raises(InputError, match=message):
        aether.solve(aether.Board(5), checkpoint=file)
    assert file.read_bytes() == spoilt


def test_out_of_time_is_unknown_and_writes_no_proof(tmp_path):
    analysis = aether.solve(aether.Board(9), time=0.05, memory=2, proof=tmp_path / "proof")
    assert (analysis.value, list(tmp_path.iterdir())) == ("unknown", [])


@pytest.mark.parametrize(
    "options", [{"memory": 1}, {"threads": 0}, {"time": -1}, {"proof": "no/such/folder"}]
)
def test_bad_options_are_refused_before_any_work(options):
    with pytest.raises(InputError):
        aether.solve(aether.Board(6), **options)
