import json

import pytest

from topogames import topogo
from topogames.topogo.adapter.game import TopoGo, TopoGoAgent

RULES = {
    "time_limit": 300,
    "space": {"size": [200, 200, 200]},
    "sides": [
        {"start": [20, 100, 100], "income": 0.1, "stock": 50},
        {"start": [180, 100, 100], "income": 0.1, "stock": 50},
    ],
    "nodes": [
        {"pos": [20, 150, 100], "value": 1},
        {"pos": [30, 150, 100], "value": 1},
        {"pos": [20, 50, 100], "value": 1},
        {"pos": [80, 100, 100], "value": 2},
    ],
}


def send(to, **details):
    return {"order": "send", "to": to, **details}


def own_turn(state):
    return state["outcome"] or 0 in state["to_act"]


@pytest.fixture
def create(client, compiled):
    compiled.set()

    def create(players=("me", "me"), ruleset=RULES, **body):
        reply = client.post(
            "/api/games", json={"game": "topogo", "ruleset": ruleset, "players": players} | body
        )
        assert reply.status_code == 201, reply.text
        game = client.seated(reply.json()["id"], reply.json()["token"])
        game.created = reply.json()
        return game

    return create


def hold(game, *orders, **body):
    return game.do("orders", time=game.state()["time"], orders=orders, ready=False, **body)


def run(game, until):
    state = game.state()
    while state["time"] < until and not state["outcome"]:
        state = game.do("orders", time=state["time"], orders=[], until=until)
    return state


def test_two_programs_play_by_the_fixed_routes(create, refused):
    first = create(players=None, ruleset=None)
    second = first.join()
    assert first.created["ruleset"]["name"] == "beginner"
    state = first.do("orders", time=0, orders=[send(4)])
    assert (state["time"], state["to_act"], state["moves"]) == (0, [1], [])
    refused(first.post("orders", time=0, orders=[send(4)]), 409, "not waiting")
    state = second.do("orders", time=0, orders=[])
    assert (state["time"], state["to_act"], state["result"]) == (1, [0, 1], "*")
    assert state["moves"] == [{"time": 0, "side": 0, "order": "send", "to": 4}]
    assert state["position"]["resources"] == [59.1, 60.1]
    refused(first.post("orders", time=0, orders=[]), 409, "at Time 1, not 0")
    assert second.do("resign")["result"] == "1-0"
    refused(first.post("orders", time=1, orders=[]), 409, "over")
    refused(first.post("preview", order=send(4)), 409, "over")


def test_a_full_game_waits_for_the_next_event(create):
    game = create(ruleset=RULES | {"clock": "full"})
    times = []
    for orders in ([send([20, 100, 112.5])], [], []):
        state = game.do("orders", time=game.state()["time"], orders=orders, seat=0)
        while state["to_act"] == [1]:
            state = game.do("orders", time=state["time"], orders=[])
        times.append(state["time"])
    assert times == [10, 22.5, 300]


def test_held_orders_are_stored_hidden_and_free_to_take_back(create, start, refused):
    first = create(players=["me", "open"])
    second, spectator = first.join(), first.client.seated(first.id)

    def public():
        listed = first.client.get("/api/games").json()["games"][0]["summary"]
        views = [seat.state() | {"revision": 0, "updated": 0} for seat in (second, spectator)]
        return views, listed, first.record()

    before = public()
    hold(first, send("A"))
    state = hold(first, send("C"))
    assert (state["held"], state["to_act"]) == ([[send("A")], [send("C")]], [0, 1])
    assert (state["position"]["resources"], state["can_take_back"]) == ([48, 50], True)
    assert public() == before
    assert first.on(start()).state() == state
    refused(second.post("takeback"), 409, "no move")
    state = first.do("takeback")
    assert (state["held"], state["position"]["resources"]) == ([[send("A")]], [49, 50])
    first.do("orders", time=0, orders=[])
    assert second.do("orders", time=0, orders=[])["moves"][0]["to"] == "A"
    refused(first.post("takeback"), 409, "no move")


def test_a_token_chooses_among_its_seats(create, refused):
    game = create()
    assert hold(game, send("D"), seat=1)["seat"] == 1
    views = [game.state(**query) for query in ({}, {"seat": 1}, {"seat": "none"})]
    assert [(view["seat"], len(view["held"])) for view in views] == [(0, 0), (1, 1), (None, 0)]
    refused(game.post("takeback", seat=0), 409, "no move")
    assert game.do("takeback", seat=1)["held"] == []

    shared = create(players=["me", "open"])
    for headers in (shared.headers, {}):
        refused(shared.client.get(f"{shared.url}?seat=1", headers=headers), 403, "seat 1")
    refused(shared.post("orders", time=0, orders=[], seat=1), 403, "seat 1")
    refused(shared.post("preview", order=send(0), seat=1), 403, "seat 1")


def test_a_waiting_seat_can_take_its_turn_up_again(create):
    game = create()
    game.do("orders", time=0, orders=[], until=300, seat=1)
    assert game.do("orders", time=0, orders=[], until=7, seat=0)["to_act"] == [0]
    assert hold(game, send("D"), seat=1)["to_act"] == [0, 1]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"orders": [send("A"), send("Z")]}, "unknown Node 'Z'"),
        ({"orders": [send([0, 0, 999])]}, "off the board"),
        ({"orders": [{"order": "sned"}]}, "did you mean 'send'"),
        ({"orders": [{"order": "build", "count": 51}]}, "costs 51"),
        ({"orders": [{"order": "resign"}]}, "resign by itself"),
        ({"orders": [send("A")], "until": 0}, "until must be after"),
        ({"orders": [], "until": 1e300}, "finite number"),
        ({"orders": [], "until": 5, "ready": False}, "leave out until"),
        ({"orders": "A"}, "orders"),
    ],
)
def test_refused_orders_change_nothing(create, refused, body, words):
    game = create()
    before = game.state()
    refused(game.post("orders", time=0, **body), 422, words)
    assert game.state() == before


def test_one_games_keys_and_routes_are_refused_for_the_other(create, client, refused):
    def post(**body):
        return client.post("/api/games", json={"game": "topogo"} | body)

    refused(post(clock="full"), 422, 'inside "ruleset"')
    refused(post(ruleset={"extend": "../rules.toml"}), 422, "unknown ruleset")
    made = post(name="First", ruleset={"name": "ours", "clock": "full"}, time_limit=9).json()
    assert [made["ruleset"][key] for key in ("name", "clock", "time_limit")] == ["ours", "full", 9]
    assert made["players"][0]["name"] == "First"
    aether = client.create(ruleset={"types": 4})
    assert (aether.created["size"], aether.created["types"]) == (5, 4)
    refused(aether.post("orders", time=0, orders=[]), 422, "for topogo")
    refused(aether.post("preview", order=send(0)), 422, "for topogo")
    refused(create().post("moves", ply=0, move="a1xb3"), 422, "move")


def test_previews_count_held_orders(create):
    game = create()
    preview = game.do("preview", order=send("A"))
    assert [preview[key] for key in ("cost", "departs", "arrives", "safe")] == [7, 10, 60, True]
    assert (preview["gains"], preview["collapses"]) == ([240, 0], [])
    hold(game, send("A"))
    (collapse,) = game.do("preview", order=send("B"))["collapses"]
    (cycle,) = collapse["cycles"]
    assert (collapse["time"], sorted(cycle["pairs"])) == (11, [[0, 1], [0, 2]])
    assert cycle["red"] > cycle["black"]
    assert collapse["at"] == pytest.approx([20.196, 100.981, 100], abs=0.001)

    def safe(**query):
        reply = game.client.get(f"{game.url}/nodes", params=query, headers=game.headers)
        return [node and node["safe"] for node in reply.json()["nodes"]]

    assert safe() == [False, False, True, True]
    assert safe(pair=1) == safe(seat=1) == [True] * 4
    run(game, 60)
    assert safe() == [None, False, True, True]


@pytest.mark.slow
def test_keyframes_interpolate_to_what_the_engine_says(create):
    game = create(["raider", "careful"], {"extend": "quick"}, seed=1)
    state = game.until(lambda state: state["outcome"])
    record = topogo.read_record(game.record())
    assert any(event["kind"] == "collapse" for event in state["events"])
    board, orders = topogo.Board(record.ruleset), list(record.orders)
    while not board.is_game_over():
        time = board.time
        while orders and orders[0].time == time:
            board.order(*orders.pop(0)[1:])
        for side, frames in enumerate(state["accounts"]):
            frame = [frame for frame in frames if frame["time"] <= time][-1]
            earned = frame["income"] * (time - frame["time"])
            assert frame["score"] + earned == pytest.approx(board.scores[side], abs=1e-4)
            assert frame["resource"] + earned == pytest.approx(board.resources[side], abs=1e-4)
            assert frame["nodes"] == board.nodes_held(side)
        drawn = {
            (track["side"], track["pair"]): pytest.approx(place(track, time), abs=1e-4)
            for track in state["tracks"]
            if track["built"] <= time < (track["destroyed"] or 1e9)
        }
        built = [pair for pair in board.pairs() if pair.status not in ("ordered", "building")]
        assert {pair.id: list(pair.travel) for pair in built} == drawn
        board.advance()


def place(track, time):
    leg = [leg for leg in track["legs"] if leg[0][0] <= time][-1]
    start, here = [frame for frame in leg if frame[0] <= time][-1]
    for end, there in (frame for frame in leg if frame[0] > time):
        return [
            a + (b - a) * (time - start) / (end - start) for a, b in zip(here, there, strict=True)
        ]
    return here


def test_hidden_events_make_nothing_stale(create, monkeypatch, held_bots, refused):
    act, asked = TopoGoAgent.act, []

    def held_act(self, table, seat):
        asked.append(seat)
        held_bots.thinking.set()
        assert held_bots.release.wait(60)
        return act(self, table, seat)

    monkeypatch.setattr(TopoGoAgent, "act", held_act)
    game = create(["me", "careful"])
    assert held_bots.thinking.wait(60)
    assert hold(game, send("A"), revision=0)["revision"] == 1
    held_bots.release.set()
    assert game.until(lambda state: state["to_act"] == [0])["revision"] == 2
    assert asked == [1]
    hold(game, send("C"), revision=1)
    refused(game.post("orders", time=0, orders=[send("C")], ready=False, revision=1), 409)


@pytest.mark.slow
def test_a_seed_repeats_a_game_against_bots(create):
    def play():
        game = create(["me", "greedy", "random"], {"extend": "quick", "map": {"sides": 3}}, seed=4)
        while (state := game.until(own_turn))["time"] < 60:
            game.do("orders", time=state["time"], orders=[], until=60)
        return state["moves"]

    assert play() == play() != []


def test_a_log_has_room_for_eight_sides_stepping_through_the_default_game():
    assert TopoGo.max_events > 10 * 8 * topogo.load_ruleset("beginner").time_limit


def test_a_game_opens_while_the_engine_compiles(client, compiled):
    body = {"game": "topogo", "players": ["me", "random"]}
    made = client.post("/api/games", json=body).json()
    assert (made["to_act"], "compiling" in made["notice"]) == ([0, 1], True)
    compiled.set()
    assert client.seated(made["id"]).until(lambda s: s["to_act"] == [0])["notice"] is None


@pytest.mark.slow
def test_rulesets_resolve_without_being_stored(client, refused):
    built_in = client.get("/api/topogo/rulesets").json()["rulesets"]
    assert built_in["quick"] == topogo.load_ruleset("quick").to_json()
    reply = client.post("/api/topogo/ruleset", content=b"[map]\nsides = 5\nseed = 2")
    assert len(reply.json()["sides"]) == 5
    refused(client.post("/api/topogo/ruleset", content=b"time_limt = 5"), 422, "time_limt")
    assert client.get("/api/games").json()["total"] == 0


def test_an_upload_has_limits_of_its_own(create, client, refused, monkeypatch):
    refused(client.post("/api/topogo/import", content=b" " * 8_000_001), 413, "8,000,000 bytes")
    monkeypatch.setattr("topogames.server.api.routes.topogo.MAX_IMPORTED_ORDERS", 0)
    game = create(name="First")
    hold(game, send("A"))
    run(game, 40)
    refused(client.post("/api/topogo/import", content=game.record()), 413, "the limit is 0")


def test_an_imported_game_is_played_on(create, client, refused):
    game = create(name="First")
    hold(game, send("A"))
    state, text = run(game, 40), game.record()
    made = client.post("/api/topogo/import", content=text.encode("utf-16")).json()
    copy = client.seated(made["id"], made["token"])
    for key in ("time", "moves", "position", "tracks", "players"):
        assert copy.state()[key] == state[key]
    again = client.post("/api/topogo/import", content=text).json()
    assert again == {"id": made["id"], "token": None}
    assert run(copy, 300)["position"]["scores"] == [270, 30]

    forged = json.loads(text)
    forged["orders"][0]["to"] = "C"
    refused(client.post("/api/topogo/import", json=forged), 422, "Time")
    refused(client.post("/api/topogo/import", content=b"1. a1xb3"), 422)


def test_an_import_keeps_the_names(client, compiled):
    compiled.set()
    names = ["علی\u200cرضا", "bell hooks"]
    text = topogo.Record.from_board(topogo.Board(), names).to_text()
    made = client.post("/api/topogo/import", content=text.encode()).json()
    game = client.seated(made["id"], made["token"])
    assert [player["name"] for player in game.state()["players"]] == names
    assert json.loads(game.record())["names"] == names


def test_a_branch_is_the_game_before_the_orders_of_a_time(create, client, refused):
    game = create(name="First")
    hold(game, send("A"))
    then = run(game, 40)
    hold(game, send("C"))
    now = run(game, 50)

    def branch(time):
        return client.post(f"{game.url}/branch", json={"time": time}, headers=game.headers)

    made = branch(40).json()
    copy = client.seated(made["id"], made["token"])
    for key in ("time", "moves", "position", "players"):
        assert copy.state()[key] == then[key]
    assert game.state()["moves"] == now["moves"]
    assert branch(40).json()["token"]
    refused(branch(51), 422, "Time 50")
    refused(branch(-1), 422)
    refused(client.post(f"{game.url}/branch", json={"time": 0}), 401)


def test_a_move_is_answered_by_pointing_to_orders(client, create):
    made = create().created
    reply = client.post(
        f"/api/games/{made['id']}/moves",
        json={"ply": 0, "move": "a1xb3"},
        headers={"Authorization": f"Bearer {made['token']}"},
    )
    assert reply.status_code == 422
    assert reply.json()["error"]["message"] == "TopoGo is played by orders, not moves"


def test_offers_are_the_legal_orders_with_their_costs_after_the_held_ones(create):
    def ask(game, **query):
        return game.client.get(f"{game.url}/offers", params=query, headers=game.headers)

    def costs(**query):
        offers = ask(game, **query).json()["offers"]
        return {offer["verb"]: offer["choices"][0]["cost"] for offer in offers}

    game = create(["me", "open"], RULES | {"level": 2, "constants": {"pair_cost": 10}})
    assert costs(node=0) == {"send": 16}
    assert costs(piece=1) == {"build_fleet": 40, "reinforce": 7}
    assert costs(piece=1, owner=1) == {"raid": 26}
    assert costs() == {"agree": 0}
    hold(game, {"order": "build", "count": 5})
    refusals = ask(game, piece=1).json()["refusals"]
    assert "has 0 to spare" in {each["verb"]: each["reason"] for each in refusals}["reinforce"]
    for query in ({"node": 99}, {"piece": 99}, {"piece": 1, "owner": 9}, {"node": 0, "piece": 1}):
        assert ask(game, **query).status_code == 422
    assert ask(create(["me", "open"], RULES)).status_code == 422
