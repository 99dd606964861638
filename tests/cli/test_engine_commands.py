import json
import signal
import subprocess
import sys

import pytest

WON = "AC,AB,BC/.,C,./.,.,. 3 2 0"
LOST = ".,AC,./.,BC,./.,AB,. 3 1 0"


def test_perft_warns_of_an_unbalanced_variant(cli):
    done = cli("aether", "perft", "--size", 6, "--types", 4, "--depth", 3, "--json")
    assert json.loads(done.stdout) == {"nodes": 21952512}
    assert "unbalanced" in done.stderr


def test_a_second_process_loads_the_cached_kernel(cli):
    for _ in range(2):
        assert cli("aether", "analyse", WON).stdout == "win in 3 plies, best b2xa1\n"


def test_analyse_answers_every_line_even_after_a_bad_one(cli):
    done = cli("aether", "analyse", "-", "--json", stdin=f"\ufeff{WON}\r\n\nnonsense\n{LOST}")
    won, bad, lost = map(json.loads, done.stdout.splitlines())
    assert (won["value"], won["plies"], won["best"]) == ("win", 3, "b2xa1")
    assert (bad["value"], bad["error"]["line"]) == ("unknown", 3)
    assert (lost["value"], lost["plies"]) == ("loss", 2)
    assert done.returncode == 1


def test_analyse_reads_what_powershell_saves():
    command = [sys.executable, "-m", "topogames", "aether", "analyse", "-"]
    data = f"{WON}\r\n{LOST}\r\n".encode("utf-16")
    lines = subprocess.run(command, input=data, capture_output=True, check=True).stdout.splitlines()
    assert [line.split()[0] for line in lines] == [b"win", b"loss"]


@pytest.mark.parametrize("game", [["aether", "--size", 4], ["topogo", "--rules", "quick"]])
def test_arena(cli, game):
    done = cli("arena", *game, "--bots", "random,master", "--games", 4, "--seed", 1, "--json")
    rows = json.loads(done.stdout)["standings"]
    assert rows[0]["low"] < rows[0]["rating"] > rows[1]["rating"]
    assert [{key: row[key] for key in ("name", "wins", "draws", "losses")} for row in rows] == [
        {"name": "master", "wins": 4, "draws": 0, "losses": 0},
        {"name": "random", "wins": 0, "draws": 0, "losses": 4},
    ]


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["aether", "perft", "--depth", "-1"], 1, "depth must be"),
        (["aether", "perft", "--size", "13", "--depth", "1"], 1, "size must be"),
        (["aether", "perft"], 2, "--depth"),
        (["aether", "analyse", WON, "--time", "nan"], 1, "time must be"),
        (["arena", "aether", "--bots", "club,clob"], 1, "did you mean 'club'"),
        (["arena", "aether", "--bots", "club,master", "--time", "0"], 1, "time must be"),
    ],
)
def test_refusals(cli, args, status, message):
    done = cli(*args)
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize(
    "args",
    [
        ["aether", "perft", "--depth", "5"],
        ["arena", "aether", "--bots", "club,careful", "--games", "20000"],
    ],
)
def test_ctrl_c_stops_long_work_cleanly(args):
    command = [sys.executable, "-m", "topogames", *args]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell starts background jobs with Ctrl-C ignored, and children would inherit that.
    hear = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, preexec_fn=hear, **pipes) as process:
        assert "/" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "Traceback" not in errors
