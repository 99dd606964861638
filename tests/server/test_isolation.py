"""No game, client or crowd harms another."""

import asyncio
import json
import threading

import pytest

from tests.server.api.test_sockets import connect
from tests.server.conftest import BOTH_DATABASES
from tests.server.jobs.test_queues import topogo_game
from topogames.aether.adapter.game import AetherTable
from topogames.server import Limits
from topogames.server.errors import TooManyError
from topogames.server.games.service import GameService
from topogames.server.jobs.queues import WorkQueue
from topogames.server.limits import current_client
from topogames.server.storage.database import StorageError

AGREE = {"order": "agree", "winner": 0}


def long_record(plies):
    moves = " ".join(["a1xb3", *["b3-a1", "a1-b3"] * (plies // 2)])
    return f'[Size "7"] [DrawAfter "off"] {moves} *'


def records(count, start=0):
    return "".join(f'[Size "5"] [Round "{n}"] 1. a1xb3 *\n' for n in range(start, start + count))


def test_a_long_state_is_made_once_and_can_be_had_in_pages(client, monkeypatch):
    (made,) = client.post("/api/aether/import", content=long_record(400)).json()["games"]
    game, views, view = client.seated(made["id"]), [], AetherTable.view
    monkeypatch.setattr(AetherTable, "view", lambda *args: views.append(1) or view(*args))
    whole = game.state()
    with connect(game) as first, connect(game, history=False) as second:
        assert first.state["frames"] == whole["frames"]
        assert second.state["frames"] == []
    assert game.state(history=False) == whole | {"frames": []}
    pages = [
        client.get(f"{game.url}/history?key=frames&offset={at}").json() for at in (0, 200, 400)
    ]
    assert [frame for page in pages for frame in page["items"]] == whole["frames"]
    assert (pages[0]["total"], len(views)) == (402, 1)


@BOTH_DATABASES
def test_imports_fill_only_their_owners_quota(start, refused):
    client = start(limits=Limits(open_games=2, open_games_each=3))
    first, second = ({"X-Forwarded-For": "proxy"} for _ in range(2))
    assert client.post("/api/aether/import", content=records(3), headers=first).is_success
    assert client.post("/api/aether/import", content=records(3), headers=first).is_success
    refused(client.post("/api/aether/import", content=records(1, 3), headers=first), 429, "3 games")
    refused(client.post("/api/games", json={"game": "aether"}, headers=second), 429, "3 games")
    assert client.create().id != client.create().id


@BOTH_DATABASES
def test_an_import_that_is_cut_short_gives_its_tokens_when_sent_again(client, monkeypatch, refused):
    add, calls = GameService.add_import, []

    def failing(*args):
        calls.append(1)
        if len(calls) == 3:
            raise StorageError("the disk is full")
        return add(*args)

    monkeypatch.setattr(GameService, "add_import", failing)
    refused(client.post("/api/aether/import", content=records(4)), 503)
    games = client.post("/api/aether/import", content=records(4)).json()["games"]
    assert [client.seated(each["id"], each["token"]).state()["you"] for each in games] == [
        [0, 1]
    ] * 4
    assert client.get("/api/games").json()["total"] == 4


def test_clients_take_turns_and_one_cannot_fill_a_queue():
    queue, release, order = WorkQueue("coach", 1, waiting=3, seconds=60), threading.Event(), []

    async def ask(client):
        current_client.set(client)
        try:
            await queue.run(lambda: release.wait(60) and order.append(client))
        except TooManyError:
            order.append(f"{client} refused")

    async def crowd():
        tasks = [asyncio.create_task(ask(client)) for client in "aaaaab"]
        await asyncio.sleep(0)
        release.set()
        await asyncio.gather(*tasks)

    asyncio.run(crowd())
    queue.close()
    assert order == ["a refused", "a", "b", "a", "a", "a"]


@pytest.fixture
def rivals(start, compiled):
    compiled.set()
    client = start(limits=Limits(orders_each_turn=5, orders_each_game=8))
    made = client.post("/api/games", json={"game": "topogo", "extend": "quick"}).json()
    host = client.seated(made["id"], made["token"])
    host.created = made
    return host, host.join()


def test_free_orders_are_limited_but_a_turn_can_be_ended_and_the_log_replays(
    rivals, start, refused
):
    host, guest = rivals
    host.do("orders", time=0, orders=[AGREE] * 3, ready=False)
    host.do("orders", time=0, orders=[], ready=False)
    refused(host.post("orders", time=0, orders=[], ready=False), 413, "5 orders in a turn")
    for seat in rivals:
        seat.do("orders", time=0, orders=[])
    refused(host.post("orders", time=1, orders=[AGREE] * 4), 413, "8 orders in a game")
    state = guest.do("orders", time=1, orders=[AGREE | {"winner": 1}] * 4)
    assert guest.on(start(limits=Limits(orders_each_game=1))).state() == state


def test_nothing_tells_a_side_of_its_rivals_hidden_orders(rivals, clock, refused):
    host, guest = rivals

    def seen():
        listing = host.client.get("/api/games").json()
        return json.dumps([guest.state(), host.client.seated(host.id).state(), listing])

    before = seen()
    clock.now += 5
    held = host.do("orders", time=0, orders=[{"order": "send", "to": 0}], ready=False, revision=0)
    assert (seen(), held["revision"]) == (before, 1)
    refused(host.post("orders", time=0, orders=[], ready=False, revision=0), 409)
    refused(guest.post("orders", time=0, orders=[], revision=1), 409, "at revision 0")
    assert guest.do("orders", time=0, orders=[], revision=0)["revision"] == 1
    assert host.do("orders", time=0, orders=[], revision=1)["revision"] == 3
    assert guest.state()["revision"] == 3


def test_spectators_take_no_place_in_the_players_queue(client, compiled):
    compiled.set()
    game, release = topogo_game(client), threading.Event()
    spectators = client.app.state.services.queues.spectators
    try:
        for _ in range(50):
            spectators.submit(release.wait, 60)
        assert game.do("orders", time=0, orders=[])["revision"] == 1
    finally:
        release.set()
