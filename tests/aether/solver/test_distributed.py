from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.aether.known import POSITIONS
from topogames import InputError, aether
from topogames.aether.engine.limits import Limits
from topogames.aether.engine.searcher import Searcher
from topogames.aether.rules.symmetry import symmetries
from topogames.aether.solver import distributed, rounds


class Counting(ThreadPoolExecutor):
    tasks = 0

    def submit(self, *args):
        self.tasks += 1
        return super().submit(*args)


@pytest.fixture
def pool(monkeypatch):
    """With budgets so small that even small positions are sent and split."""
    monkeypatch.setattr(rounds, "FIRST_NODES", 0)
    monkeypatch.setattr(distributed, "LOCAL_NODES", 2)
    monkeypatch.setattr(distributed, "TASK_NODES", 300)
    distributed._worker_table.cache_clear()
    with Counting(2) as executor:
        yield executor


@pytest.mark.slow
def test_known_positions(pool, monkeypatch):
    monkeypatch.setattr(distributed, "TASK_NODES", 20)
    lines = [line for line in POSITIONS if len(line["position"]) < 120]
    for line in lines:
        analysis = aether.solve(aether.Board.from_text(line["position"]), memory=2, executor=pool)
        assert (analysis.value, analysis.plies) == (line["value"], line["plies"]), line
        if "best" in line:
            assert analysis.best.source + analysis.best.target in line["best"], line
    assert pool.tasks > len(lines)


@pytest.mark.slow
def test_a_distributed_solve_writes_a_proof(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(distributed, "TASK_NODES", 5)
    assert aether.solve(aether.Board(5), executor=pool, proof=tmp_path / "p").value == "draw"
    assert pool.tasks > 10
    assert aether.verify(tmp_path / "p").valid


@pytest.mark.slow
def test_the_checkpoint_holds_the_workers_verdicts(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(distributed, "TASK_NODES", 20_000)
    board, path = aether.Board(4), tmp_path / "work"
    first = aether.solve(board, executor=pool, checkpoint=path)
    again = aether.solve(board, threads=1, checkpoint=path)
    assert first.value == again.value == "draw"
    assert again.nodes < first.nodes / 10


def test_time_runs_out_and_progress_is_shown(pool):
    seen = []
    board = aether.Board(6, 5)
    analysis = aether.solve(board, executor=pool, time=3, memory=2, progress=seen.append)
    assert analysis.value == "unknown"
    assert seen[-1].nodes > seen[0].nodes


def test_what_is_not_an_executor_is_refused():
    with pytest.raises(InputError, match="Executor"):
        aether.solve(aether.Board(3), executor="127.0.0.1:8786")


def test_a_searcher_keeps_the_symmetries_that_its_kernel_points_to(monkeypatch):
    monkeypatch.setattr("topogames.aether.engine.searcher.symmetries", symmetries.__wrapped__)
    searcher = Searcher(aether.Board(3), Limits())
    searcher.use_symmetries()
    assert searcher._group.table.ctypes.data == searcher.state["symmetries"]
