"""TopoGo's turn timer."""

import pytest


@pytest.fixture
def host(client, compiled, eventually):
    compiled.set()
    eventually(lambda: client.app.state.services.warm_up.ready_at("topogo") is not None)
    made = client.post("/api/games", json={"game": "topogo", "extend": "quick", "turn_time": 30})
    host = client.seated(made.json()["id"], made.json()["token"])
    host.created = made.json()
    return host


def left(game):
    return game.state()["timer"]["remaining"]


def send(game, node):
    state = game.state()
    game.do("orders", time=state["time"], orders=[{"order": "send", "to": node}])
    return state["time"]


def test_it_starts_when_the_seats_are_full_and_held_orders_do_not_reset_it(host, clock):
    clock.now += 100
    assert left(host) == [None, None]
    host.join()
    clock.now += 10
    host.do("orders", time=0, orders=[])
    assert left(host) == [None, 20]
    host.do("orders", time=0, orders=[], ready=False)
    assert left(host) == [20, 20]


def test_a_restart_times_the_turn_afresh(host, clock, start, eventually):
    host.join()
    host.do("orders", time=0, orders=[])
    host.client.stop()
    clock.now += 1000
    host = host.on(start())
    eventually(lambda: left(host) == [None, 30])
    clock.now += 30
    assert host.until(lambda state: state["time"])["time"] == 1


def test_a_seat_that_keeps_lapsing_is_away_until_it_acts(host, clock):
    guest = host.join()
    for node, wait in zip("ABC", (30, 30, 3), strict=True):
        time = send(host, node)
        assert left(host) == [None, wait]
        clock.now += wait
        host.until(lambda state, time=time: state["time"] > time)
    assert host.state()["timer"] == {"remaining": [30, 3], "away": [1]}
    guest.do("orders", time=guest.state()["time"], orders=[], ready=False)
    assert host.state()["timer"] == {"remaining": [30, 30], "away": []}


def test_a_game_that_everybody_has_left_waits_for_them(host, clock):
    host.join()
    while host.state()["timer"]["away"] != [0, 1]:
        revision = host.state()["revision"]
        clock.now += 30
        host.until(lambda state, revision=revision: state["revision"] > revision)
    before = host.state()
    assert (before["time"], before["timer"]["remaining"]) == (24, [None, None])
    clock.now += 10_000
    assert host.state() == before
    host.do("orders", time=before["time"], orders=[], ready=False)
    assert left(host)[0] == 30


def test_each_game_takes_only_its_own_kind_of_clock(client, refused):
    refused(client.post("/api/games", json={"game": "aether", "turn_time": 30}), 422, "turn timer")
    refused(client.post("/api/games", json={"game": "topogo", "turn_time": 0}), 422, "turn_time")
