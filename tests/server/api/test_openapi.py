"""The OpenAPI description is complete, and real replies and socket messages match it."""

import gzip
import json
import re
from dataclasses import fields

import pytest
from jsonschema import Draft202012Validator, ValidationError

from tests.release.conftest import FIRST
from tests.server.club.people import PASSWORD
from topogames.server import Limits
from topogames.server.api.openapi import describe_api
from topogames.topogo import Order

FILE_ROUTES = {"get /api/games/{id}/record", "get /api/games/{id}/review/record"}
FILE_ROUTES |= {"get /api/tournaments/{id}/table", "get /api/tournaments/{id}/games"}
RECORD = """[Size "5"] [Termination "forfeit"]
{Before} 1. a4xc3! $2 {Bold} b1xc3 (1... a1xb3 {Safer} (1... c1xd3)) 1-0
[Size "5"] [Result "1-0"] 1. a1xb3 a1xb3 0-1
[Size "99"] 1. a1xb3 *
"""
STARS = "Star;RA;Dec;Distance (ly)\nSirius;6,752;-16,7;8,6\nVega;18,616;38,8;25\nNowhere;;;\n"


def closed(schema, schemas):
    """``schema`` with its object refusing the keys that neither it nor its extension lists."""
    if "properties" not in schema:
        return schema
    if "oneOf" not in schema:
        return {"additionalProperties": False} | schema
    extensions = (schemas[each["$ref"].rpartition("/")[2]] for each in schema["oneOf"])
    merged = (
        each
        | {"properties": schema["properties"] | each["properties"]}
        | {"required": schema["required"] + each["required"]}
        for each in extensions
    )
    return {"oneOf": [closed(each, schemas) for each in merged]}


@pytest.fixture(scope="module")
def operations():
    paths = describe_api()["paths"]
    return {f"{method} {path}": each for path in paths for method, each in paths[path].items()}


@pytest.fixture(scope="module")
def check():
    """Validate a value strictly against a schema, or against the schema of a name."""
    schemas = describe_api()["components"]["schemas"]
    components = {"schemas": {name: closed(each, schemas) for name, each in schemas.items()}}

    def check(value, schema):
        if isinstance(schema, str):
            schema = {"$ref": f"#/components/schemas/{schema}"}
        Draft202012Validator(schema | {"components": components}).validate(value)

    return check


@pytest.fixture
def client(start, compiled, operations, check):
    """Checks every reply that it gets. ``answered`` has the routes that replied with success."""

    def check_reply(reply):
        reply.read()
        asked = f"{reply.request.method.lower()} {reply.request.url.path}"
        (route,) = (r for r in operations if re.fullmatch(r.replace("{id}", "[^/]+"), asked))
        status = str(reply.status_code) if reply.is_success else f"{reply.status_code // 100}XX"
        media_type = reply.headers["Content-Type"].partition(";")[0]
        schema = operations[route]["responses"][status]["content"][media_type]["schema"]
        check(reply.json() if media_type == "application/json" else reply.text, schema)
        if reply.is_success:
            client.answered.add(route)

    compiled.set()
    client = start()
    client.answered, client.event_hooks = set(), {"response": [check_reply]}
    return client


def get(client, path, **query):
    return client.get(f"/api/{path}", params=query).raise_for_status().json()


def post(client, path, content, **query):
    return client.post(f"/api/{path}", content=content, params=query).raise_for_status().json()


def ask(game, route, **query):
    return game.client.get(f"{game.url}/{route}", params=query, headers=game.headers)


def test_every_route_has_a_summary_and_a_schema(operations):
    for route, operation in operations.items():
        assert re.fullmatch(r"[A-Z][^\n]+\.", operation["summary"]), route
        (success,) = (each for status, each in operation["responses"].items() if status < "3")
        if route not in FILE_ROUTES:
            assert "$ref" in success["content"]["application/json"]["schema"], route


def test_the_description_is_served_with_plain_names_and_a_type_for_every_key(start):
    description = start().get("/openapi.json").json()
    schemas = description["components"]["schemas"]
    assert set(re.findall(r"/schemas/([^\"]+)", json.dumps(description))) <= schemas.keys()
    # Pydantic tells two shapes of one name apart by their modules.
    assert [name for name in schemas if not name.isalpha()] == []
    keys = {
        f"{name}.{key}": each
        for name in schemas
        for key, each in schemas[name].get("properties", {}).items()
    }
    assert [key for key, each in keys.items() if each.keys() <= {"description"}] == ["Change.value"]
    for key in ("GameState.revision", "TopoGoState.accounts", "Piece.founder"):
        assert keys[key]["description"]


def test_the_schema_of_an_order_has_every_kind_and_key():
    listed = describe_api()["components"]["schemas"]["Order"]["properties"]
    keys = {field.name for kind in Order.kinds.values() for field in fields(kind)}
    assert (set(listed["order"]["enum"]), set(listed)) == (set(Order.kinds), keys | {"order"})


def test_the_check_refuses_a_key_that_is_extra_missing_or_mistyped(client, check):
    state = client.create().state()
    frame = state["frames"][0]
    for wrong in (
        state | {"extra": 1},
        state | {"frames": [frame | {"extra": 1}]},
        state | {"ruleset": state["ruleset"] | {"extra": 1}},
        state | {"size": "5"},
        {key: value for key, value in state.items() if key != "legal"},
    ):
        with pytest.raises(ValidationError):
            check(wrong, "GameState")


def play_aether(client):
    game = client.create(clock={"initial": 60}, name="Ann")
    game.created["invite"] = game.do("invite", seat=1)["invite"]
    guest = game.join()
    game.play("a4xc3")
    guest.play("b1xc3")
    game.do("propose", what="draw")
    guest.do("decline", what="draw")
    guest.do("resign")
    game.do("propose", what="rematch")
    guest.do("accept", what="rematch")
    assert get(client, "rematches", ids=game.id)["rematches"]
    assert game.post("moves", ply=0, move="a1xb3").status_code == 409
    for route in ("record", "review", "review/record", "history"):
        ask(game, route, key="frames")

    won = client.create(position="AB,.,./.,.,C/.,.,. 3 1 0", size=3, players=["me", "me"])
    assert won.play("a1xc2")["decider"]
    for route in ("takeback", "resume", "delete"):
        won.do(route)
    client.create().do("fill", seat=1, bot="random")
    client.create().do("cancel")

    first, *_ = post(client, "aether/import", RECORD)["games"]
    assert client.seated(first["id"]).state()["imported"]
    get(client, f"games/{first['id']}/variations")


def ask_the_coach(client):
    for route in ("position", "study", "marks", "openings"):
        get(client, f"aether/{route}", position="AC,AB,BC/.,C,./.,.,. 3 2 0")
    get(client, "aether/study", move="a1xb3")
    puzzle = get(client, "aether/puzzles")["puzzles"][0]
    step = next(
        each for each in get(client, "aether/lessons")["lessons"][0]["steps"] if each["task"]
    )
    for path in (f"puzzles/{puzzle['id']}", f"lessons/{step['id']}"):
        hint = client.post(f"/api/aether/{path}/attempt", json={"moves": []}).json()["hint"]
        client.post(f"/api/aether/{path}/attempt", json={"moves": [hint]})


def play_topogo(client, ruleset):
    body = {
        "game": "topogo",
        "extend": ruleset,
        "players": ["me", "me"],
        "turn_time": 60,
        "seed": 1,
    }
    created = client.post("/api/games", json=body).json()
    game, send = client.seated(created["id"], created["token"]), {"order": "send", "to": 0}
    game.do("orders", time=0, orders=[send], ready=False)
    assert game.do("preview", order=send)["collapses"]
    ask(game, "nodes")
    for about in ({}, {"node": 0}, {"piece": 1}):
        ask(game, "offers", **about)
    for _ in range(2):
        game.do("orders", time=0, orders=[send], until=50)
    game.do("branch", time=0)
    ask(game, "goals", node=0)
    ask(game, "hint")
    game.do("resign")
    if ruleset == "quick":
        ask(game, "survey")
        ask(game, "suspect", side=0, index=0)


def run_a_club(client, club, eventually):
    ann, bob = club.join("Ann"), club.join("Bob", bot=True)
    ann.do(f"challenges/{ann.challenge()}/cancel")
    challenge = ann.challenge()
    get(client, "lobby")
    bob.game(bob.do(f"challenges/{challenge}/accept")["id"]).do("resign")
    url = club.tournament(ann, bob, club.organiser)
    club.organiser.do(f"{url}/withdraw")
    club.organiser.do(f"{url}/start")
    game = ann.next_game()
    club.organiser.do(f"{url}/time", member=ann.id, seconds=5)
    game.do("resign")
    eventually(lambda: ann.get(url)["pairings"][0]["result"])
    club.organiser.do(f"{url}/result", round=1, board=1, result="0-0")
    club.organiser.post(f"{url}/finish")
    club.organiser.do(f"{club.tournament()}/finish")
    for route in ("table", "games"):
        client.get(f"/api/{url}/{route}")
    for route in (
        "tournaments",
        "members",
        f"members/{ann.id}",
        "account/sessions",
        "account/export",
    ):
        ann.get(route)
    ann.do("account/claim", tokens={})
    club.organiser.do("club/invitation")
    club.organiser.do("club/settings", sign_up="invited")
    club.organiser.do(f"members/{bob.id}/reset")
    ann.do("account/password", password=PASSWORD, new_password=PASSWORD)
    club.sign_in("Ann").do("account/delete", password=PASSWORD)
    club.organiser.do("account/sign-out")


@pytest.mark.slow
def test_every_route_replies_as_its_schema_says(client, operations, club, eventually):
    run_a_club(client, club, eventually)
    play_aether(client)
    ask_the_coach(client)
    for ruleset in ("quick", "level4"):
        play_topogo(client, ruleset)
    post(client, "topogo/import", stored_record("quick-full-2"))
    puzzle = f"topogo/puzzles/{next(iter(get(client, 'topogo/puzzles')['grades']))}"
    get(client, puzzle)
    client.post(f"/api/{puzzle}/attempt", json=get(client, f"{puzzle}/solution"))
    for route in ("design", "trial"):
        client.post(f"/api/topogo/{route}", json={"ruleset": {"extend": "quick"}})
    post(client, "topogo/ruleset", 'extend = "level6"')
    assert post(client, "topogo/stars", STARS)["doubt"]
    assert post(client, "topogo/stars", STARS, ra_unit="hours")["warnings"]
    for path in ("catalog", "server", "games", "topogo/rulesets", "topogo/stars"):
        get(client, path)
    assert client.answered == operations.keys()


def stored_record(name):
    return gzip.decompress((FIRST / f"topogo/{name}.topogo.json.gz").read_bytes())


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["level1-basic-3", "wells-basic-2", "level4-basic-3", "level6-basic-2"]
)
def test_the_view_of_a_long_game_of_topogo_matches_its_schema(client, name):
    imported = post(client, "topogo/import", stored_record(name))
    assert client.seated(imported["id"]).state()["tracks"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "action"),
    [
        ({"game": "aether"}, {"type": "moves", "ply": 0, "move": "a1xb3"}),
        (
            {"game": "topogo", "turn_time": 30},
            {"type": "orders", "time": 0, "orders": [{"order": "build"}]},
        ),
        ({"game": "topogo", "extend": "level4"}, {"type": "orders", "time": 0, "orders": []}),
    ],
)
@pytest.mark.parametrize(("wish", "change"), [("patches", "patch"), ("deltas", "delta")])
def test_socket_messages_match_their_schemas(start, compiled, check, options, action, wish, change):
    compiled.set()
    client = start(limits=Limits(message_rate=0.8))
    created = client.post("/api/games", json=options | {"players": ["me", "me"]}).json()
    messages = [{"type": "hello", "token": created["token"], wish: True}, action]
    messages += [{"type": "watch", "seat": "none", "id": "w"}, {"type": "ping", "id": 1}]
    messages += [{"type": "accept", "what": "draw"}] * 20
    received = []
    with client.websocket_connect(f"ws://localhost/api/games/{created['id']}/socket") as socket:
        for message in messages:
            check(message, "ClientMessage")
            socket.send_json(message)
        while not received or "retry_after" not in received[-1]:
            received.append(socket.receive_json())
    for message in received:
        check(message, "ServerMessage")
    assert {message["type"] for message in received} == {"state", change, "done", "pong", "error"}
