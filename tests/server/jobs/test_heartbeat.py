"""Uptime and leases, by the real clock."""

import time
from contextlib import closing

import pytest

from tests.server.conftest import BOTH_DATABASES
from topogames.server.jobs.heartbeat import Heartbeat
from topogames.server.storage import leases, open_database, schema
from topogames.server.storage.database import StorageError
from topogames.server.storage.store import Store


@pytest.fixture
def database(db):
    with closing(open_database(db)) as database:
        yield database


def silence(database, worker):
    with database.writing() as connection:
        connection.execute(schema.workers.update().filter_by(id=worker).values(seen=0))


@BOTH_DATABASES
def test_the_oldest_worker_leads_and_a_death_sets_the_uptime_back(database):
    def renew(worker, uptime, now):
        return leases.renew(database, worker, uptime, now, stalled=False)

    assert renew("a", 99, now=1000)[:3] == (0, True, {})
    assert renew("a", 10, now=1010)[:2] == (10, True)
    assert renew("b", 0, now=1010.5)[:3] == (10.5, False, {"a": 10})
    silence(database, "a")
    assert renew("b", 14, now=1014) == (10, True, {}, (1014, 4))
    assert renew("a", 50, now=1015)[:3] == (11, False, {"b": 10})


@BOTH_DATABASES
def test_a_game_passes_to_another_worker_only_when_its_own_is_gone(client, db):
    client.create(players=["master", "me"])
    services = client.app.state.services
    with closing(open_database(db)) as database:
        assert leases.due_games(database, "other", 0) == []
        services.heartbeat.stop()
        assert len(leases.due_games(database, "other", 0)) == 1


def test_a_change_of_the_systems_time_moves_no_clock(database, monkeypatch):
    heartbeat = Heartbeat(Store(database), time.time)
    heartbeat._beat()
    for jump in (3600, -7200):
        monkeypatch.setattr(type(database), "time", lambda *_, jump=jump: time.time() + jump)
        heartbeat._beat()
        assert 0 < heartbeat.uptime() < 600
    assert heartbeat.renewal.outage.seconds == 0


def test_uptime_stands_still_while_the_database_is_down(database, clock, monkeypatch):
    heartbeat = Heartbeat(Store(database), clock)
    heartbeat._beat()
    clock.now += 7
    heartbeat._beat()

    def fail(*_, **__):
        raise StorageError("down")

    with monkeypatch.context() as patch:
        patch.setattr(database, "writing", fail)
        clock.now += 30
        with pytest.raises(StorageError):
            heartbeat._beat()
    assert heartbeat.uptime() == 7
    heartbeat._beat()
    clock.now += 1
    assert (heartbeat.uptime(), heartbeat.renewal.outage.seconds) == (8, 30)
