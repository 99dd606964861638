"""What PostgreSQL adds: workers that act as one, and copies to and from it."""

import shutil
from types import SimpleNamespace

import psutil
import pytest

from benchmarks.soak.servers import Server
from tests.release.conftest import EXPECTED, FIRST
from tests.server.api.test_sockets import connect
from tests.server.club.people import play, start_game
from tests.server.conftest import BOTH_DATABASES, ON_POSTGRES, Client
from tests.server.storage.sql import execute
from topogames.server import create_app
from topogames.server.storage import open_database
from topogames.server.storage.database import StorageError


@ON_POSTGRES
def test_moves_seats_and_presence_reach_a_watcher_on_another_worker(start):
    one, two = start(), start()
    host = one.create()
    with connect(host.on(two)) as socket:
        guest = host.join()
        socket.until(lambda state: state["players"][1]["kind"] == "person")
        with connect(guest) as other:
            other.until(lambda state: state["online"] == [0, 1])
            socket.until(lambda state: state["online"] == [0, 1])
            socket.ask("moves", ply=0, move="a4xc3")
            other.until(lambda state: state["moves"])
            other.ask("moves", ply=1, move="e2xc3")
        state = socket.until(lambda state: len(state["moves"]) == 2 and state["online"] == [0])
    assert state["revision"] == 2


@ON_POSTGRES
def test_text_and_numbers_that_postgresql_cannot_hold_are_no_failure(client, club, refused):
    game = client.create()
    assert client.get("/api/games?ids=%00").json()["total"] == 0
    refused(game.post("invite", seat=2**62), 409)
    assert game.state(after=-(2**70))["revision"] == 0
    assert client.get(f"/api/members?offset={2**62}").json()["members"] == []
    refused(club.try_password("a\0b"), 403)
    (made,) = client.post("/api/aether/import", content='[Size "5"] {a\0b} 1. a1xb3').json()[
        "games"
    ]
    assert made["error"] or client.seated(made["id"]).state()["moves"] == ["a1xb3"]


@ON_POSTGRES
def test_a_foreign_or_newer_database_is_refused_without_its_password(db, postgres):
    open_database(db).close()
    execute(db, "UPDATE alembic_version SET version_num = '9999'")
    execute(foreign := postgres.new_database(), "CREATE TABLE games (x int)")
    for url, words in (db, "newer"), (foreign, "another program"), (f"{db}x", "does not exist"):
        with pytest.raises(StorageError, match=words) as caught:
            open_database(url)
        assert db.split(":")[2].partition("@")[0] not in str(caught.value)


@pytest.mark.slow
def test_workers_need_postgresql_and_no_other_url_will_do(cli, db):
    assert "need PostgreSQL" in cli("serve", "--db", db, "--workers", 2, "--port", 0).stderr
    assert "postgresql://" in cli("serve", "--db", "mysql://a:b@localhost/c", "--port", 0).stderr


@ON_POSTGRES
def test_a_worker_that_dies_is_replaced(launch, db, eventually):
    client = launch("--db", db, "--workers", 2, "--no-browser")
    game, parent = client.create(players=["me", "random"]), psutil.Process(client.process.pid)

    def workers():
        return set(Server.workers(SimpleNamespace(process=parent)))

    first = workers()
    for worker in first:
        worker.kill()
    eventually(lambda: len(second := workers()) == 2 and not second & first)
    game.play("a1xb3")
    game.until(lambda state: len(state["moves"]) == 2)
    second = workers()
    client.process.terminate()
    assert (len(first), client.process.wait(60), psutil.wait_procs(second, 60)[1]) == (2, 0, [])


@ON_POSTGRES
def test_the_first_releases_file_is_copied_whole_and_left_as_it_is(cli, db, start, tmp_path):
    old = shutil.copy(FIRST / "games.db", tmp_path / "old.db")
    assert "Copied" in cli("db", "copy", old, db).stdout
    assert old.read_bytes() == (FIRST / "games.db").read_bytes()
    assert "not empty" in cli("db", "copy", old, db).stderr
    client = start()
    for game in EXPECTED["games"]:
        state = client.seated(game["id"], game["token"]).state()
        assert {key: state[key] for key in game["state"]} == game["state"]


@BOTH_DATABASES
@pytest.mark.slow
def test_a_running_server_is_backed_up(cli, db, club, tmp_path):
    ann = club.join("Ann")
    play(seats := start_game(ann, club.join("Bob")))
    url, backup = club.tournament(ann), tmp_path / "backup.db"
    assert "1 game to" in cli("db", "backup", backup, "--db", db).stdout
    assert "exists already" in cli("db", "backup", backup, "--db", db).stderr
    assert "no such file" in cli("db", "backup", tmp_path / "b", "--db", tmp_path / "a").stderr
    with Client(create_app(backup), base_url="http://localhost") as restored:
        assert seats[0].on(restored).state() == seats[0].state()
        assert restored.get(f"/api/{url}").json()["table"][0]["member"]["name"] == "Ann"
