"""Old databases, full disks and shared writes."""

import json
import resource
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from tests.server.test_storage import execute
from topogames.server import Limits
from topogames.server.storage import StorageError
from topogames.server.storage.batches import Batches
from topogames.server.storage.database import Database

DATA = Path(__file__).with_name("data")
REFUSE = "CREATE TRIGGER t BEFORE INSERT ON events BEGIN SELECT RAISE(FAIL, 'full'); END"


def test_a_database_of_schema_1_opens_whole_and_plays_on(start, db, clock, compiled):
    execute(db, (DATA / "schema1.sql").read_text(encoding="utf-8"))
    games = json.loads((DATA / "schema1.json").read_text(encoding="utf-8"))
    clock.now += 9
    compiled.set()
    client = start(limits=Limits(open_games=5))
    for old in games.values():
        state = client.seated(old["id"], old["token"]).state()
        assert {key: state[key] for key in old["state"]} == old["state"]
    assert client.get("/api/games").json()["total"] == 5

    timed, waiting, held = games["on the clock"], games["waiting"], games["held orders"]
    assert client.seated(timed["id"], timed["guest"]).play("b1xc3")["revision"] == 4
    assert client.seated(waiting["id"]).do("join", invite=waiting["invite"])["seat"] == 1
    assert client.seated(held["id"], held["token"]).do("takeback")["held"] == []
    client.create()  # The resigned game is not counted as open.
    assert client.post("/api/games", json={"game": "aether"}).status_code == 429


def test_a_damaged_row_does_not_stop_the_upgrade(start, db):
    execute(db, (DATA / "schema1.sql").read_text(encoding="utf-8"))
    execute(db, "UPDATE games SET listing = '{' WHERE game = 'topogo'")
    old = json.loads((DATA / "schema1.json").read_text(encoding="utf-8"))["resigned"]
    assert start().seated(old["id"]).state()["result"] == "1-0"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limits another process's files")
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


def test_no_flag_falls_for_time_in_which_nothing_could_be_written(client, db, clock):
    game = client.create(players=["me", "me"], clock={"initial": 10})
    game.play("a4xc3", "e2xc3")
    execute(db, REFUSE)
    clock.now += 60
    assert game.post("moves", ply=2, move="c5-a4").status_code == 503
    execute(db, "DROP TRIGGER t")
    clock.now += 1
    assert game.play("c5-a4")["clock"]["remaining"] == [9, 10]


def test_writes_that_wait_together_share_a_transaction_and_fail_alone(db):
    begun, release, seen = threading.Event(), threading.Event(), []

    def insert(connection, values):
        begun.set()
        assert release.wait(60)
        seen.append(values)
        return [
            connection.exec_driver_sql("INSERT INTO t VALUES (?)", (v,)).rowcount for v in values
        ]

    with closing(Database(db)) as database, closing(Batches(database, insert)) as batches:
        execute(db, "CREATE TABLE t (x NOT NULL)")
        writes = [batches.write(1)]
        assert begun.wait(60)
        writes += [batches.write(value) for value in (2, 3, None)]
        release.set()
        assert [write.result() for write in writes[:3]] == [1, 1, 1]
        assert isinstance(writes[3].exception(), StorageError)
    assert seen[:2] == [[1], [2, 3, None]]
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("SELECT x FROM t").fetchall() == [(1,), (2,), (3,)]
