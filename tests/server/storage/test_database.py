"""Opening the database file, and refusing one that can't be trusted."""

import os

import pytest

from tests.server.storage.sql import execute
from topogames.server.storage import open_database
from topogames.server.storage.database import StorageError


def newer(db):
    open_database(db).close()
    execute(db, "UPDATE alembic_version SET version_num = '9999'")


def overwritten(db):
    open_database(db).close()
    data = db.read_bytes()
    db.write_bytes(data[:-8192] + b"\xff" * 8192)


def truncated(db):
    open_database(db).close()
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
        open_database(db)
    assert str(db) in str(caught.value)
    assert db.read_bytes() == before
    assert list(db.parent.iterdir()) == [db]


def test_a_place_that_cannot_hold_a_database_is_refused(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="can't be stored here"):
        open_database(tmp_path / "file" / "games.db")
    with pytest.raises(StorageError, match="is a folder"):
        open_database(tmp_path)
    monkeypatch.setattr(os, "access", lambda *_: False)  # Modes don't bind root.
    with pytest.raises(StorageError, match="read-only"):
        open_database(tmp_path / "games.db")


def test_any_path_will_do(tmp_path):
    path = tmp_path / "new folder" / "50%?#é.db"
    open_database(path).close()
    assert path.stat().st_size


def test_a_commit_waits_for_the_drive(db):
    database = open_database(db)
    with database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    database.close()
