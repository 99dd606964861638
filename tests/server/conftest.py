import os
import re
import subprocess
import sys
import threading
import time
import warnings
from contextlib import ExitStack

import httpx2
import pytest
from argon2 import PasswordHasher
from fastapi.testclient import TestClient

from benchmarks.soak.postgres import MISSING, Postgres, find_programs
from tests.server.club.people import Club
from topogames.aether.adapter.game import AetherAgent
from topogames.server import create_app
from topogames.server.club import members
from topogames.server.jobs import heartbeat
from topogames.server.jobs.warm_up import WarmUp

PATIENCE = 180
_POSTGRES = pytest.param("postgresql", marks=pytest.mark.slow)
BOTH_DATABASES = pytest.mark.parametrize("db", ["sqlite", _POSTGRES], indirect=True)
ON_POSTGRES = pytest.mark.parametrize("db", [_POSTGRES], indirect=True)


class Time:
    def __init__(self):
        self.now = 1_800_000_000.0

    def __call__(self):
        return self.now


class Games:
    def create(self, **body):
        reply = self.post("/api/games", json={"game": "aether", "size": 5} | body)
        assert reply.status_code == 201, reply.text
        return Seated(self, reply.json()["id"], reply.json()["token"], reply.json())

    def seated(self, game_id, token=None):
        return Seated(self, game_id, token)


class Client(Games, TestClient):
    def stop(self):
        self.lifetime.close()


class ProcessClient(Games, httpx2.Client):
    """A client of the real command, which runs as ``process``."""


class Seated:
    """One game, as the holder of one token sees it."""

    def __init__(self, client, game_id, token, created=None):
        self.client, self.id, self.token, self.created = client, game_id, token, created
        self.url = f"/api/games/{game_id}"
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def on(self, client):
        return Seated(client, self.id, self.token)

    def state(self, **query):
        reply = self.client.get(self.url, params=query, headers=self.headers)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def post(self, route, **body):
        return self.client.post(f"{self.url}/{route}", json=body, headers=self.headers)

    def do(self, route, **body):
        reply = self.post(route, **body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def play(self, *moves):
        for move in moves:
            state = self.do("moves", ply=len(self.state()["moves"]), move=move)
        return state

    def join(self, **body):
        joined = self.do("join", invite=self.created["invite"], **body)
        return Seated(self.client, self.id, joined["token"])

    def record(self):
        return self.client.get(f"{self.url}/record").text

    def until(self, wanted):
        state, deadline = self.state(), time.monotonic() + PATIENCE
        while not wanted(state):
            assert time.monotonic() < deadline, state
            state = self.state(after=state["revision"])
        return state


@pytest.fixture
def clock():
    return Time()


@pytest.fixture
def db(request, tmp_path):
    """A file, or under `BOTH_DATABASES` a file and then the URL of an empty PostgreSQL database."""
    if getattr(request, "param", None) == "postgresql":
        return request.getfixturevalue("postgres").new_database()
    return tmp_path / "games.db"


@pytest.fixture(scope="session")
def postgres():
    if not find_programs():
        warnings.warn(f"{MISSING}. Its tests are skipped.", stacklevel=1)
        pytest.skip(MISSING)
    with Postgres() as server:
        yield server


@pytest.fixture
def quick_beats(monkeypatch):
    monkeypatch.setattr(heartbeat, "INTERVAL", 0.02)


@pytest.fixture
def compiled(monkeypatch):
    """Stands in for the compiler, which finishes when this event is set."""
    done = threading.Event()
    monkeypatch.setattr(WarmUp, "_prepare", lambda self, name, bot: done.wait())
    yield done
    done.set()


@pytest.fixture
def start(db, clock, compiled):
    """Start a server on the test's database."""
    with ExitStack() as servers:

        def start(**options):
            client = Client(create_app(db, now=clock, **options), base_url="http://localhost")
            client.lifetime = servers.enter_context(ExitStack())
            return client.lifetime.enter_context(client)

        yield start


@pytest.fixture
def launch(tmp_path):
    """Run ``topogames serve`` on a free port, with its data folder in the test's own."""
    with ExitStack() as stack:

        def launch(*args, **environment):
            process = subprocess.Popen(
                [sys.executable, "-m", "topogames", "serve", "--port", "0", *map(str, args)],
                cwd=tmp_path,
                env=os.environ | {"HOME": str(tmp_path), "XDG_DATA_HOME": ""} | environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            address = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())
            assert address, process.stderr.read()
            client = ProcessClient(base_url=address[0], timeout=PATIENCE, trust_env=False)
            client.process = process
            return stack.enter_context(client)

        yield launch


@pytest.fixture
def client(start):
    return start()


@pytest.fixture
def club(quick_beats, client, monkeypatch):
    monkeypatch.setattr(members, "_hasher", PasswordHasher(1, 8, 1))
    return Club(client)


@pytest.fixture
def held_bots(monkeypatch, start):
    """Bots say when they begin to think, and don't answer until they are released."""

    class Held:
        thinking, release = threading.Event(), threading.Event()

    act = AetherAgent.act

    def held_act(self, table, seat):
        Held.thinking.set()
        assert Held.release.wait(PATIENCE)
        return act(self, table, seat)

    monkeypatch.setattr(AetherAgent, "act", held_act)
    yield Held
    Held.release.set()


@pytest.fixture(scope="session")
def refused():
    """Check that a reply is an error in the API's one shape, and says ``words``."""

    def check(reply, status, words=""):
        assert reply.status_code == status, reply.text
        assert reply.json().keys() == {"error"}
        assert reply.json()["error"].keys() == {"message", "line"}
        assert words in reply.json()["error"]["message"]

    return check


@pytest.fixture(scope="session")
def eventually():
    def wait(condition):
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return value

    return wait
