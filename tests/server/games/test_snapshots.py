"""Restarts that replay little, and load only what is due."""

import pickle
import zlib

import pytest

from tests.server.conftest import BOTH_DATABASES
from topogames.server.games import snapshots
from topogames.server.storage import schema
from topogames.topogo.adapter.game import TopoGoTable

pytestmark = pytest.mark.slow


@pytest.fixture
def game(client, compiled, monkeypatch, eventually, request):
    """It has a snapshot at the fourth of its five events."""
    compiled.set()
    monkeypatch.setattr(snapshots, "EVERY", 4)
    body = {"game": "topogo", "extend": getattr(request, "param", "quick"), "players": ["me", "me"]}
    made = client.post("/api/games", json=body | {"clock": {"initial": 600}}).json()
    game = client.seated(made["id"], made["token"])
    for node in range(5):
        time = game.state()["time"]
        game.do("orders", time=time, orders=[{"order": "send", "to": node}], until=time + 5)
    eventually(lambda: snapshots.load(client.app.state.services.database, game.id))
    return game


@pytest.fixture
def replayed(monkeypatch, game):
    events, submit = [], TopoGoTable.submit
    monkeypatch.setattr(TopoGoTable, "submit", lambda *a: events.append(a[1]) or submit(*a))
    return events


@BOTH_DATABASES
@pytest.mark.parametrize("game", ["quick", "standard6", "sphere", "level4"], indirect=True)
def test_a_restart_replays_only_what_followed_the_snapshot(game, start, replayed):
    before = game.state()
    game.client.stop()
    client = start()
    client.app.state.services.scheduler.poll()
    assert replayed == []
    assert (game.on(client).state(), len(replayed)) == (before, 1)


@pytest.mark.parametrize(
    "damage",
    [{"code": "older"}, {"data": b"junk"}, {"data": zlib.compress(pickle.dumps({"table": print}))}],
)
def test_a_snapshot_that_cannot_be_trusted_is_passed_over(game, start, replayed, damage):
    before = game.state()
    with game.client.app.state.services.database.writing() as connection:
        connection.execute(schema.snapshots.update().values(damage))
    game.client.stop()
    assert (game.on(start()).state(), len(replayed)) == (before, 5)
