"""Restarts, failed writes, and servers that share a file."""

import resource
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.server.conftest import BOTH_DATABASES
from tests.server.storage.sql import allow_events, execute, refuse_events


def test_a_restart_loses_nothing_and_no_secret_is_stored(start, db):
    game = start().create(name="Zoë 白")
    second = game.join()
    game.play("a4xc3")
    before = second.play("e2xc3")
    game.client.stop()
    stored = b"".join(path.read_bytes() for path in db.parent.iterdir())
    for secret in (game.token, second.token, game.created["invite"]):
        assert secret.encode() not in stored
    assert second.on(start()).state() == before


@BOTH_DATABASES
def test_a_failed_write_changes_nothing(client, db, refused):
    game = client.create(players=["me", "me"])
    before = game.play("a4xc3")
    refuse_events(db)
    reply = game.post("moves", ply=1, move="e2xc3")
    refused(reply, 503, "can't be written: full")
    assert str(db) not in reply.text
    assert game.state() == before
    allow_events(db)
    assert game.play("e2xc3")["revision"] == 2


@BOTH_DATABASES
def test_a_bot_moves_once_the_disk_takes_writes_again(client, db, clock, eventually):
    refuse_events(db)
    game = client.create(players=["random", "me"])
    assert "full" in eventually(lambda: game.state()["notice"])
    eventually(lambda: not client.app.state.services.scheduler._running)
    allow_events(db)
    clock.now += 6
    assert game.until(lambda state: state["moves"])["notice"] is None


@pytest.mark.slow
@BOTH_DATABASES
def test_two_servers_keep_one_log(start):
    with ThreadPoolExecutor(2) as pool:
        one, two = pool.map(lambda _: start(), range(2))
        game = one.create(players=["me", "me"])
        for ply, move in enumerate(["a4xc3", "e2xc3", "c5-a4", "b1xc3"]):
            sent = [pool.submit(game.on(c).post, "moves", ply=ply, move=move) for c in (one, two)]
            assert sorted(reply.result().status_code for reply in sent) == [200, 409]
    assert game.state() == game.on(two).state()
    assert game.state()["revision"] == 4


@pytest.mark.parametrize("data", ['{"move": "a1xa1"}', "{", "[]"])
def test_a_damaged_game_does_not_cost_the_others(start, db, refused, data):
    client = start()
    damaged, sound = client.create(), client.create()
    damaged.play("a1xb3")
    client.stop()
    execute(db, f"UPDATE events SET data = '{data}'")
    client = start()
    refused(client.get(damaged.url), 503)
    assert sound.on(client).play("a1xb3")["revision"] == 1


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limits another process's files")
@pytest.mark.slow
def test_a_full_disk_refuses_moves_and_destroys_nothing(launch, db, refused):
    client = launch("--db", db, "--no-browser")
    game = client.create(players=["me", "me"])
    before = game.play("a4xc3")
    unlimited = resource.prlimit(client.process.pid, resource.RLIMIT_FSIZE)
    log = Path(f"{db}-wal").stat().st_size
    resource.prlimit(client.process.pid, resource.RLIMIT_FSIZE, (log + 100, unlimited[1]))
    refused(game.post("moves", ply=1, move="e2xc3"), 503, "can't be written")
    refused(client.post("/api/games", json={"game": "aether"}), 503, "can't be written")
    assert game.state() == before
    resource.prlimit(client.process.pid, resource.RLIMIT_FSIZE, unlimited)
    game.play("e2xc3")
    client.process.kill()
    client.process.wait()
    assert game.on(launch("--db", db, "--no-browser")).state()["moves"] == ["a4xc3", "e2xc3"]


@BOTH_DATABASES
def test_no_flag_falls_for_time_in_which_nothing_could_be_written(client, db, clock):
    game = client.create(players=["me", "me"], clock={"initial": 10})
    game.play("a4xc3", "e2xc3")
    refuse_events(db)
    clock.now += 60
    assert game.post("moves", ply=2, move="c5-a4").status_code == 503
    allow_events(db)
    clock.now += 1
    assert game.play("c5-a4")["clock"]["remaining"] == [9, 10]
