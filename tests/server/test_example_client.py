"""The example program, against the real command."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.server.club.people import PASSWORD, TERMS, Person

pytestmark = pytest.mark.slow

CLIENT = Path(__file__).parents[2] / "examples" / "client.py"


@pytest.fixture
def example():
    with ExitStack() as stack:

        def example(*args):
            process = subprocess.Popen(
                [sys.executable, CLIENT, *map(str, args), "--seed", "1"],
                env=os.environ | {"no_proxy": "127.0.0.1", "PASSWORD": PASSWORD},
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield example


def test_two_examples_play_each_game_by_a_link(launch, db, example):
    server = launch("--db", db)
    for game in ("aether", "topogo"):
        host = example(game, "--server", server.base_url)
        link = host.stdout.readline().strip()
        players = [host, example(link)]
        endings = [player.communicate(timeout=180) for player in players]
        state = server.seated(urlsplit(link).path.removeprefix("/game/")).state()
        result = f"{state['result']} ({state['outcome']['ending']})"
        assert endings == [(f"{result}; we had seat {seat}\n", "") for seat in (0, 1)]
        assert len(state["moves"]) > 2
    late = example(link)
    assert ("invite" in late.communicate(timeout=60)[1], late.returncode) == (True, 1)


def test_the_example_plays_on_after_the_server_is_killed(launch, db, example):
    server = launch("--db", db)
    game = server.create(size=7)
    game.play("a1xb3")
    guest = example(f"{server.base_url}/game/{game.id}#invite={game.created['invite']}")
    game.until(lambda state: len(state["moves"]) == 2)
    server.process.kill()
    server.process.wait()
    game = game.on(launch("--db", db, "--port", server.base_url.port))
    source, targets = next(iter(game.state()["legal"].items()))
    game.play(f"{source}-{targets[0]}")
    game.until(lambda state: len(state["moves"]) == 4)
    game.do("resign")
    out, errors = guest.communicate(timeout=60)
    assert out == "0-1 (resignation); we had seat 1\n"
    assert "Connecting again" in errors


def test_the_example_takes_a_challenge_and_plays_a_tournament(launch, db, example, cli, eventually):
    cli("club", "organiser", "Olga", "--db", db, "--sign-up", "open", stdin=PASSWORD)
    server = launch("--db", db)
    session = server.post("/api/club/sign-in", json={"name": "Olga", "password": PASSWORD})
    olga, club = Person(server, session.json()), ("club", "--server", server.base_url, "--games", 1)
    olga.challenge()
    bot = example(*club, "--name", "One")
    game = olga.next_game()
    game.until(lambda state: len(state["online"]) == 1)
    game.do("resign")
    assert "(resignation)" in bot.communicate(timeout=60)[0]

    event = olga.do("tournaments", **TERMS, title="Bots", rounds=1)["id"]
    bots = [example(*club, "--name", name, "--enter", event) for name in ("One", "Two")]
    eventually(lambda: len(olga.get(f"tournaments/{event}")["table"]) == 2)
    olga.do(f"tournaments/{event}/start")
    assert [bot.wait(60) for bot in bots] == [0, 0]
    eventually(lambda: olga.get(f"tournaments/{event}")["status"] == "finished")
    assert all(line["member"]["bot"] for line in olga.get(f"tournaments/{event}")["table"])
