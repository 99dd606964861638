import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from topogames.server.storage import StorageError, Store, schema
from topogames.server.storage.database import Database


def execute(db, script):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(script)


def test_the_migrations_build_the_schema(db):
    with closing(Database(db)) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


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


def test_a_failed_write_changes_nothing(client, db, refused):
    game = client.create(players=["me", "me"])
    before = game.play("a4xc3")
    execute(db, "CREATE TRIGGER t BEFORE INSERT ON events BEGIN SELECT RAISE(FAIL, 'full'); END")
    reply = game.post("moves", ply=1, move="e2xc3")
    refused(reply, 503, "can't be written: full")
    assert str(db) not in reply.text
    assert game.state() == before
    execute(db, "DROP TRIGGER t")
    assert game.play("e2xc3")["revision"] == 2


def test_a_bot_moves_once_the_disk_takes_writes_again(client, db, clock, eventually):
    execute(db, "CREATE TRIGGER t BEFORE INSERT ON events BEGIN SELECT RAISE(FAIL, 'full'); END")
    game = client.create(players=["random", "me"])
    assert "full" in eventually(lambda: game.state()["notice"])
    eventually(lambda: not client.app.state.services.referee._thinking)
    execute(db, "DROP TRIGGER t")
    clock.now += 6
    assert game.until(lambda state: state["moves"])["notice"] is None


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


def newer(db):
    Store(db).close()
    execute(db, "UPDATE alembic_version SET version_num = '9999'")


def overwritten(db):
    Store(db).close()
    data = db.read_bytes()
    db.write_bytes(data[:-8192] + b"\xff" * 8192)


def truncated(db):
    Store(db).close()
    db.write_bytes(db.read_bytes()[:6000])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (newer, "newer version"),
        (overwritten, "damaged"),
        (truncated, "damaged"),
        (lambda db: db.write_text("x"), "not an SQLite database"),
        (lambda db: db.write_text("notes\n" * 1000), "not an SQLite database"),
        (lambda db: execute(db, "CREATE TABLE games (x)"), "another program"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_left_alone(db, make, words):
    make(db)
    before = db.read_bytes()
    with pytest.raises(StorageError, match=words) as caught:
        Store(db)
    assert str(db) in str(caught.value)
    assert db.read_bytes() == before
    assert list(db.parent.iterdir()) == [db]


def test_a_place_that_cannot_hold_a_database_is_refused(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="can't be stored here"):
        Store(tmp_path / "file" / "games.db")
    with pytest.raises(StorageError, match="is a folder"):
        Store(tmp_path)
    monkeypatch.setattr(os, "access", lambda *_: False)  # Modes don't bind root.
    with pytest.raises(StorageError, match="read-only"):
        Store(tmp_path / "games.db")


def test_any_path_will_do(tmp_path):
    path = tmp_path / "new folder" / "50%?#é.db"
    Store(path).close()
    assert path.stat().st_size
