import json
import os
import signal
import subprocess
import sys

import pytest

from topogames import aether


@pytest.fixture(scope="module")
def proof(tmp_path_factory):
    path = tmp_path_factory.mktemp("proofs") / "3x3.proof"
    aether.solve(aether.Board(3), proof=path, memory=16)
    return path


def test_a_valid_proof(run, proof):
    done = run("verify", proof)
    assert done.returncode == 0
    for words in ("the game is a draw", "A,B,C/B,C,A/C,A,B 3 1 0", "after 50 plies", "scarcity 1:"):
        assert words in done.stdout
    assert json.loads(run("verify", proof, "--json").stdout) == {
        "valid": True,
        "position": "A,B,C/B,C,A/C,A,B 3 1 0",
        "value": "draw",
        "draw_after": 50,
        "lemmas": ["scarcity 1"],
        "claims": 2,
        "error": None,
        "standard_start": True,
        "refutations_checked": True,
    }
    assert "taken on trust" in run("verify", proof, "--trust-sat", "--workers", 2).stdout


@pytest.mark.parametrize(
    ("name", "line", "cause"), [("cut", 2, "cut short"), ("missing", None, "No such file")]
)
def test_an_invalid_proof(run, proof, tmp_path, name, line, cause):
    (tmp_path / "cut").write_bytes(proof.read_bytes()[:40])
    done = run("verify", tmp_path / name, "--json")
    report = json.loads(done.stdout)
    assert done.returncode == 1
    assert (report["valid"], report["position"], report["value"]) == (False, None, None)
    assert report["error"]["line"] == line
    assert cause in report["error"]["message"]
    assert cause in done.stderr


def test_progress_is_reported(proof):
    steps = []
    aether.verify(proof, progress=lambda *step: steps.append(step))
    assert steps == [("lemmas", 0, 1), ("lines", 0, 3), ("lines", 1, 3), ("lines", 2, 3)]


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_ctrl_c_inside_the_sat_solver(proof):
    script = """
import sys
from topogames.aether.checker import formula, lemmas, rules
from topogames.cli import main

class Noisy(formula.Cadical195):
    def solve_limited(self, assumptions):
        print(flush=True)
        return super().solve_limited(assumptions)

formula.Cadical195 = Noisy
questions = lemmas.Scarcity.questions
lemmas.Scarcity.questions = lambda *_: questions(lemmas.Scarcity(4), rules.Rules(9, 9))
main()
"""
    command = [sys.executable, "-c", script, "aether", "verify", proof]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.readline()
        run.send_signal(signal.SIGINT)
        _, errors = run.communicate(timeout=60)
    assert (run.returncode, errors.strip()) == (130, b"")


def test_solve(run):
    done = run("solve", "--position", "AC,AB,BC/.,C,./.,.,. 3 2 0", "--json")
    assert json.loads(done.stdout)["value"] == "win"
    assert run("solve", "--format", "entry").stdout.startswith("draw")
    assert run("solve").returncode == 2
