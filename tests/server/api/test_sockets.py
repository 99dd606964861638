"""Following and playing a game over a WebSocket."""

from contextlib import contextmanager

import jsonpatch
import pytest
from starlette.testclient import WebSocketDisconnect

from tests.server.realtime.test_deltas import applied
from topogames.server import Limits
from topogames.server.api.routes import sockets


class Socket:
    """A client that keeps the state up to date from patches or deltas."""

    def __init__(self, socket):
        self.socket, self.state = socket, None

    def next(self):
        message = self.socket.receive_json()
        if message["type"] == "state":
            self.state = message["state"]
        elif message["type"] == "patch":
            self.state = jsonpatch.apply_patch(self.state, message["patch"])
        elif message["type"] == "delta":
            self.state = applied(self.state, message["delta"])
        return message

    def ask(self, kind, **body):
        self.socket.send_json({"type": kind, "id": 7} | body)
        while (message := self.next())["type"] in ("state", "patch", "delta"):
            pass
        assert message["id"] == 7
        return message

    def until(self, wanted):
        while not wanted(self.state):
            self.next()
        return self.state


def open_socket(game, **options):
    return game.client.websocket_connect(f"ws://localhost{game.url}/socket", **options)


def closed_with(raw):
    """The status of the error that ends a socket."""
    status = raw.receive_json()["status"]
    with pytest.raises(WebSocketDisconnect) as closed:
        raw.receive_json()
    assert closed.value.code == 4000 + status
    return status


@contextmanager
def connect(game, **hello):
    with open_socket(game) as raw:
        raw.send_json({"type": "hello", "token": game.token, "patches": True} | hello)
        socket = Socket(raw)
        assert socket.next()["type"] == "state"
        yield socket


def test_two_players_and_a_spectator_follow_a_game_to_its_rematch(client):
    game = client.create(name="Ann", clock={"initial": 60, "increment": 1})
    with connect(game) as first, connect(client.seated(game.id)) as watcher:
        guest = game.join(name="Bo")
        first.until(lambda state: state["players"][1]["name"] == "Bo")
        with connect(guest) as second:
            assert first.ask("moves", ply=0, move="a4xc3")["revision"] == 1
            assert first.ask("moves", ply=0, move="a4xc3")["status"] == 409
            assert watcher.ask("moves", ply=1, move="e2xc3")["status"] == 401
            second.until(lambda state: state["moves"] == ["a4xc3"])
            assert (second.state["online"], second.state["spectators"]) == ([0, 1], 1)
            first.ask("propose", what="takeback")
            second.ask("accept", what="takeback")
            assert second.state["moves"] == []
            second.ask("propose", what="draw")
            first.ask("accept", what="draw")
            assert first.state["outcome"] == {"winners": [], "ending": "agreement"}
            first.ask("propose", what="rematch")
            second.ask("propose", what="rematch")
            assert second.state == guest.state()
            rematch = watcher.until(lambda state: state["rematch"])["rematch"]
    again = client.seated(rematch, guest.token).state()
    assert again["you"] == [0]
    assert [player["name"] for player in again["players"]] == ["Bo", "Ann"]


def test_a_turn_timer_ends_the_turn_and_the_held_orders_stand(client, compiled, clock):
    compiled.set()
    body = {"game": "topogo", "extend": "quick", "turn_time": 30}
    created = client.post("/api/games", json=body).json()
    game = client.seated(created["id"], created["token"])
    game.created = created
    with connect(game) as first, connect(game.join()) as second:
        orders = [{"order": "send", "to": "A"}]
        assert first.ask("orders", time=0, orders=orders, ready=False)["type"] == "done"
        second.ask("orders", time=0, orders=[])
        assert second.state["position"]["pairs"] == []
        assert second.state["timer"] == {"remaining": [30, None], "away": []}
        clock.now += 30
        assert len(second.until(lambda state: state["time"])["position"]["pairs"]) == 1


def test_a_client_that_comes_back_gets_the_whole_state_and_may_repeat_itself(client, start):
    game = client.create(players=["me", "me"])
    with connect(game) as socket:
        socket.ask("moves", ply=0, move="a4xc3", revision=0)
    client.stop()
    with connect(game.on(start()), patches=False) as socket:
        assert socket.state["moves"] == ["a4xc3"]
        assert socket.ask("moves", ply=0, move="a4xc3", revision=0)["status"] == 409
        socket.socket.send_json({"type": "moves", "ply": 1, "move": "e2xc3"})
        assert socket.next()["state"]["moves"] == ["a4xc3", "e2xc3"]
        assert socket.next() == {"type": "done", "revision": 2, "id": None}


def test_moves_over_http_flags_and_other_servers_reach_a_socket(client, start, clock):
    game = client.create(players=["me", "me"], clock={"initial": 5})
    with connect(game) as socket:
        game.play("a4xc3")
        socket.until(lambda state: state["moves"])
        game.on(start()).play("e2xc3")
        assert socket.ask("ping")["type"] == "pong"
        assert len(socket.state["moves"]) == 2
        clock.now += 5
        assert socket.until(lambda state: state["outcome"])["outcome"]["ending"] == "timeout"


@pytest.mark.parametrize("deltas", [False, True])
def test_patches_and_deltas_keep_up_with_a_game_of_topogo(client, compiled, deltas):
    compiled.set()
    body = {"game": "topogo", "extend": "level2", "players": ["me", "me"]}
    made = client.post("/api/games", json=body).json()
    game = client.seated(made["id"], made["token"])
    with connect(game, deltas=deltas) as socket:
        for node in range(8):
            now, orders = socket.state["time"], [{"order": "send", "to": node}]
            assert socket.ask("orders", time=now, orders=orders, until=now + 15)["type"] == "done"
            assert socket.state == game.state()
        assert socket.state["time"] > 0


def test_a_seat_sees_only_its_own_held_orders(client, compiled):
    compiled.set()
    made = client.post("/api/games", json={"game": "topogo", "players": ["me", "me"]}).json()
    game = client.seated(made["id"], made["token"])
    with connect(game, seat=0) as socket, connect(client.seated(game.id)) as watcher:
        socket.ask("orders", time=0, orders=[{"order": "send", "to": 0}], ready=False, seat=0)
        assert socket.state["held"]
        watcher.ask("ping")
        assert (watcher.state["revision"], watcher.state["events"]) == (0, [])
        assert watcher.ask("watch", seat=0)["status"] == 403
        socket.ask("watch", seat=1)
        assert (socket.state["seat"], socket.state["held"], socket.state["events"]) == (1, [], [])


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("", 422),
        ("[]", 422),
        pytest.param("[" * 50_000, 422, id="deep"),
        pytest.param(" " * 70_000, 413, id="long"),
        ('{"type": ["moves"]}', 422),
        ('{"type": "hello"}', 422),
        ('{"type": "moves", "id": NaN}', 422),
        ('{"type": "moves", "ply": 0}', 422),
        ('{"type": "moves", "ply": 0, "move": "\\ud800"}', 422),
        ('{"type": "orders", "time": 0, "orders": []}', 422),
        ('{"type": "resign", "seat": 1}', 403),
    ],
)
def test_a_bad_message_is_refused_and_the_socket_lives(client, compiled, text, status):
    compiled.set()
    with connect(client.create()) as socket:
        socket.socket.send_text(text)
        assert socket.next()["status"] == status
        assert socket.ask("moves", ply=0, move="a1xb3")["revision"] == 1


def test_a_socket_must_begin_well(client, monkeypatch):
    game = client.create()
    for target, hello, status in [
        (game, {"type": "moves"}, 422),
        (game, {"type": "hello", "token": "wrong"}, 401),
        (game, {"type": "hello", "seat": 0}, 403),
        (client.seated("nothing"), {"type": "hello"}, 404),
    ]:
        with open_socket(target) as raw:
            raw.send_json(hello)
            assert closed_with(raw) == status
    for headers in ({"Origin": "https://evil.example"}, {"Host": "evil.example"}):
        with pytest.raises(WebSocketDisconnect), open_socket(game, headers=headers):
            pass
    monkeypatch.setattr(sockets, "HELLO_WITHIN", 0.01)
    with open_socket(game) as raw:
        assert closed_with(raw) == 408


def test_a_cancelled_game_closes_its_sockets(client):
    game = client.create()
    with connect(game) as socket:
        game.do("cancel")
        assert closed_with(socket.socket) == 404


def test_sockets_and_their_messages_are_limited(start, monkeypatch, eventually):
    monkeypatch.setattr(sockets, "MOST_OVER_RATE", 2)
    game = start(limits=Limits(sockets=1, message_rate=0.001)).create()
    with connect(game) as socket:
        with open_socket(game) as raw:
            assert closed_with(raw) == 429
        assert socket.ask("ping")["type"] == "pong"
        assert socket.ask("resign")["retry_after"] > 0
        assert socket.ask("resign")["status"] == 429
        socket.socket.send_json({"type": "resign"})
        assert closed_with(socket.socket) == 429
    assert eventually(lambda: not game.state()["online"])
    with connect(game) as socket:
        assert socket.state["revision"] == 0
