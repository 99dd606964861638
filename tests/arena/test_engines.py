"""Programs that speak the text protocol, and clocks."""

import json
import shlex
import sys

import pytest

from topogames import InputError, arena
from topogames.cli.options import split_names

pytestmark = pytest.mark.slow

PROGRAM = """
import sys
for line in sys.stdin:
    print(line, end="", file=open(sys.argv[1], "a"))
    word = line.split()[0]
    if word == "go":
        exec(sys.argv[2])
    print({"uci": "id name x\\nuciok", "isready": "readyok"}.get(word, "info"), flush=True)
"""


@pytest.fixture
def program(tmp_path):
    (script := tmp_path / "an engine.py").write_text(PROGRAM)
    return lambda go: (
        "engine=" + shlex.join([sys.executable, str(script), str(tmp_path / "heard"), go])
    )


def play(bot, **options):
    (fixture,) = arena.schedule("aether", [bot, "careful"], 1, options={"size": 5}, **options)
    return arena.play(fixture)


@pytest.mark.parametrize(
    ("go", "fault"),
    [
        ("print('bestmove a1a1')", "broke the rules"),
        ("print('bestmove')", "broke the rules"),
        ("sys.exit()", "ended its process"),
        ("pass", "ran out of time"),
        ("while True: print('info', flush=True)", "ran out of time"),
    ],
)
def test_a_program_that_fails_forfeits(program, go, fault):
    played = play(program(go), clock=(30 if "time" not in fault else 0.3, 0))
    assert (played.outcome.winners, fault in played.fault) == ((1,), True)


def test_a_program_is_told_the_game_and_both_clocks(program, tmp_path):
    play(program("print('bestmove a1b3')"), clock=(60, 2), nodes=500)
    heard = (tmp_path / "heard").read_text().splitlines()
    assert heard[:4] == ["uci", "ucinewgame", "isready", "setoption name DrawAfter value 50"]
    assert heard[5] == "go nodes 500 wtime 60000 winc 2000 btime 60000 binc 2000"
    assert " 5 1 0 moves a1b3 " in heard[7]
    assert 60_000 < int(heard[8].split()[4]) <= 62_000


def test_our_own_engine_plays_a_match_on_the_clock(cli):
    engine = "engine=" + shlex.join([sys.executable, "-m", "topogames", "aether", "engine"])
    options = "--size", 4, "--games", 2, "--tc", "30+0", "--time", 0.01, "--workers", 1, "--json"
    report = json.loads(cli("arena", "aether", "--bots", f"{engine},random", *options).stdout)
    assert (report["forfeits"], report["standings"][0]["name"]) == ({}, engine)
    assert "can't be started" in cli("arena", "aether", "--bots", "engine=./none,random").stderr
    assert "no text protocol" in cli("arena", "topogo", "--bots", f"{engine},random").stderr


@pytest.mark.parametrize(
    ("bot", "clock"), [("engine=", None), ("engine='", None), ("club", (0, 1))]
)
def test_a_bad_command_or_clock_is_refused(bot, clock):
    with pytest.raises(InputError):
        play(bot, clock=clock)


def test_a_command_keeps_its_letter_case():
    names = split_names("engine=./Mine -V, Club,Mine:Bot")
    assert names == ["engine=./Mine -V", "club", "Mine:Bot"]
