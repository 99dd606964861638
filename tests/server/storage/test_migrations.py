"""Upgrading the databases of earlier releases."""

import json
from contextlib import closing
from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from tests.server.conftest import BOTH_DATABASES
from tests.server.storage.sql import execute
from topogames.server import Limits
from topogames.server.storage import open_database, schema

DATA = Path(__file__).with_name("data")


@BOTH_DATABASES
def test_the_migrations_build_the_schema(db):
    with closing(open_database(db)) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_a_database_of_schema_1_opens_whole_and_plays_on(start, db, clock, compiled):
    execute(db, (DATA / "schema1.sql").read_text(encoding="utf-8"))
    games = json.loads((DATA / "schema1.json").read_text(encoding="utf-8"))
    clock.now += 9
    compiled.set()
    client = start(limits=Limits(open_games=4))
    for old in games.values():
        state = client.seated(old["id"], old["token"]).state()
        assert {key: state[key] for key in old["state"]} == old["state"]
    assert client.get("/api/games").json()["total"] == 5

    timed, waiting, held = games["on the clock"], games["waiting"], games["held orders"]
    assert client.seated(timed["id"], timed["guest"]).play("b1xc3")["revision"] == 4
    assert client.seated(waiting["id"]).do("join", invite=waiting["invite"])["seat"] == 1
    assert client.seated(held["id"], held["token"]).do("takeback")["held"] == []
    client.create()  # Neither the resigned game nor the import is counted as open.
    assert client.post("/api/games", json={"game": "aether"}).status_code == 429


def test_a_damaged_row_does_not_stop_the_upgrade(start, db):
    execute(db, (DATA / "schema1.sql").read_text(encoding="utf-8"))
    execute(db, "UPDATE games SET listing = '{' WHERE game = 'topogo'")
    old = json.loads((DATA / "schema1.json").read_text(encoding="utf-8"))["resigned"]
    assert start().seated(old["id"]).state()["result"] == "1-0"
