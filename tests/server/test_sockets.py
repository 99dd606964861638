"""Following and playing a game over a WebSocket."""

from contextlib import contextmanager

import jsonpatch


class Socket:
    """A client that keeps the state up to date from patches."""

    def __init__(self, socket):
        self.socket, self.state = socket, None

    def next(self):
        message = self.socket.receive_json()
        if message["type"] == "state":
            self.state = message["state"]
        elif message["type"] == "patch":
            self.state = jsonpatch.apply_patch(self.state, message["patch"])
        return message

    def ask(self, kind, **body):
        self.socket.send_json({"type": kind, "id": 7} | body)
        while (message := self.next())["type"] in ("state", "patch"):
            pass
        assert message["id"] == 7
        return message

    def until(self, wanted):
        while not wanted(self.state):
            self.next()
        return self.state


@contextmanager
def connect(game, **hello):
    with game.client.websocket_connect(f"ws://localhost{game.url}/socket") as raw:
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
