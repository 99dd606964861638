"""Slow work is bounded in time, and holds up no other kind of work."""

import threading
from concurrent.futures import ThreadPoolExecutor

from topogames.core import deadline
from topogames.server import Limits
from topogames.topogo.adapter import previews
from topogames.topogo.adapter.game import TopoGoAgent

TOPOGO = {"game": "topogo", "extend": "quick", "players": ["me", "me"]}


def topogo_game(client, **body):
    made = client.post("/api/games", json=TOPOGO | body).json()
    return client.seated(made["id"], made["token"])


def spin(*_):
    while True:
        deadline.check()


def test_a_simulation_that_takes_too_long_is_refused(start, compiled, refused):
    compiled.set()
    game = topogo_game(start(limits=Limits(seconds=1e-9)))
    send = {"order": "send", "to": "A"}
    refused(game.post("preview", order=send), 413, "s of work")
    refused(game.post("orders", time=0, orders=[send]), 413, "s of work")
    assert game.state()["revision"] == 0


def test_a_stored_game_opens_however_long_it_takes(client, start, compiled):
    compiled.set()
    game = topogo_game(client)
    game.do("orders", time=0, orders=[{"order": "send", "to": "A"}])
    before = game.do("orders", time=0, orders=[])
    after = game.on(start(limits=Limits(seconds=1e-9))).state()
    assert after == before


def test_a_bot_that_takes_too_long_gives_no_orders(start, compiled, monkeypatch):
    compiled.set()
    monkeypatch.setattr(TopoGoAgent, "act", spin)
    game = topogo_game(start(limits=Limits(seconds=0.05)), players=["me", "expert"])
    assert game.until(lambda state: state["to_act"] == [0])["notice"] is None


def test_one_games_previews_hold_up_no_other_work(start, compiled, monkeypatch, eventually):
    compiled.set()
    client, release, real = (
        start(limits=Limits(waiting=1)),
        threading.Event(),
        previews.preview_view,
    )
    heavy, other = topogo_game(client), topogo_game(client)
    send = {"order": "send", "to": "A"}

    def held(board, side, order, before):
        assert order.to != "A" or release.wait(60)
        return real(board, side, order, before)

    monkeypatch.setattr(previews, "preview_view", held)
    queue = client.app.state.services.queues.previews
    with ThreadPoolExecutor() as pool:
        try:
            slow = [pool.submit(heavy.post, "preview", order=send) for _ in range(2)]
            eventually(lambda: queue._clients.jobs.total() == 2)
            assert other.do("preview", order=send | {"to": "B"})["cost"] > 0
            slow.append(pool.submit(heavy.post, "preview", order=send))
            eventually(lambda: queue._clients.jobs.total() == 3)
            assert heavy.post("preview", order=send).status_code == 429
            assert heavy.do("orders", time=0, orders=[send])["revision"] == 1
            assert client.create().play("a1xb3")["revision"] == 1
        finally:
            release.set()
        assert [each.result().status_code for each in slow] == [200] * 3
