"""Accounts, sessions and personal data."""

import json

import pytest
from starlette.websockets import WebSocketDisconnect

from tests.server.api.test_sockets import connect
from tests.server.club.people import PASSWORD, play, start_game
from tests.server.conftest import BOTH_DATABASES
from topogames.server.api.routes import sockets


def test_a_server_has_no_club_until_it_has_an_organiser(client, refused):
    assert client.get("/api/club").json() == {"sign_up": "closed", "me": None, "playing": []}
    body = {"name": "Ann", "password": PASSWORD}
    refused(client.post("/api/club/sign-up", json=body), 403, "topogames club organiser")


@pytest.mark.parametrize("twin", ["zoë li", " ZOË  Li ", "Zoe\u0308 Li", "Z\u200boë Li", "Ｚoë Li"])
def test_names_that_look_alike_are_one_name(club, refused, twin):
    zoe = club.join("Zoë Li")
    refused(club.sign_up(twin), 409, "is taken")
    assert club.sign_in(twin).id == zoe.id


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"name": " ?"}, "a letter or a digit"),
        ({"name": "x" * 41}, "at most 40"),
        ({"name": "BYE"}, "another name"),
        ({"name": "Former member 1"}, "another name"),
        ({"name": "Ann", "password": "short"}, "from 8 to 200"),
    ],
)
def test_a_bad_name_or_password_is_refused(club, refused, body, words):
    refused(club.sign_up(**body), 422, words)


def test_an_invitation_works_once_and_for_two_weeks(club, clock, refused):
    club.organiser.do("club/settings", sign_up="invited")
    first, second = (club.organiser.do("club/invitation")["invitation"] for _ in range(2))
    refused(club.sign_up("Ann"), 403, "invitation")
    refused(club.sign_up("Olga", invitation=first), 409, "taken")
    club.join("Ann", invitation=first)
    refused(club.sign_up("Bob", invitation=first), 403, "invitation")
    clock.now += 14 * 86_400
    refused(club.sign_up("Bob", invitation=second), 403, "invitation")


def test_a_browser_is_known_by_a_cookie_that_scripts_cannot_read(club, client, db):
    reply = club.sign_up("Ann")
    assert {"HttpOnly", "SameSite=lax"} <= set(reply.headers["Set-Cookie"].split("; "))
    assert client.get("/api/club").json()["me"]["name"] == "Ann"
    stored = b"".join(path.read_bytes() for path in db.parent.iterdir())
    assert PASSWORD.encode() not in stored
    assert reply.json()["token"].encode() not in stored
    assert client.post("/api/account/sign-out", headers={"Origin": "http://other.test"}).is_error
    client.post("/api/account/sign-out").raise_for_status()
    assert client.get("/api/club").json()["me"] is None


def test_tries_of_a_password_are_limited_for_each_name(club, refused):
    club.join("Ann")
    for name in ("Ann", "Nobody"):
        for _ in range(10):
            refused(club.try_password(name, "a wrong guess"), 403, "the name or the password")
        refused(club.try_password(name.upper()), 429, "too many tries")
    club.sign_in("Olga")


@BOTH_DATABASES
def test_sessions_end_one_by_one_or_with_the_password(club, refused):
    phone, laptop, tablet = club.join("Ann"), club.sign_in("Ann"), club.sign_in("Ann")
    (lost,) = (each["id"] for each in phone.get("account/sessions")["sessions"] if each["current"])
    refused(club.organiser.post("account/sign-out", session=lost), 404)
    laptop.do("account/sign-out", session=lost)
    refused(phone.post("account/sign-out"), 401, "has ended")
    refused(laptop.post("account/password", password="wrong", new_password="x" * 8), 403)
    laptop.do("account/password", password=PASSWORD, new_password="battery staple")
    refused(tablet.post("account/sign-out"), 401)
    ann = club.sign_in("Ann", "battery staple")
    password = club.organiser.do(f"members/{ann.id}/reset")["password"]
    refused(ann.post("account/sign-out"), 401)
    assert club.sign_in("Ann", password).id == ann.id


def test_a_socket_stops_acting_when_its_session_ends(club, monkeypatch):
    monkeypatch.setattr(sockets, "SESSION_CHECK", 0)
    first, _ = start_game(ann := club.join("Ann"), bob := club.join("Bob"))
    with connect(first) as socket:
        (ann if first.token == ann.token else bob).do("account/sign-out")
        with pytest.raises(WebSocketDisconnect) as closed:
            socket.ask("resign")
    assert closed.value.code == 4401


@BOTH_DATABASES
def test_a_guests_games_follow_them_to_any_device(club, client, refused):
    host = client.create(name="ann")
    guest, solo = host.join(), client.create(players=["me", "me"])
    ann, tokens = club.join("Ann"), {host.id: host.token, solo.id: "wrong"}
    assert ann.do("account/claim", tokens=tokens) == {"games": [host.id]}
    assert club.join("Eve").do("account/claim", tokens=tokens) == {"games": []}
    elsewhere = club.sign_in("Ann")
    state = elsewhere.game(host.id).play("a1xb3")
    assert state["players"][0] == {
        "kind": "person",
        "name": "Ann",
        "member": ann.id,
        "bot_account": False,
    }
    assert (state["you"], guest.state()["you"]) == ([0], [1])
    mine = {each["id"]: each.get("you") for each in elsewhere.get("games", mine=True)["games"]}
    assert mine == {host.id: [0], solo.id: None}
    ann.do("account/claim", tokens={solo.id: solo.token})
    refused(client.post(f"{solo.url}/resume"), 403, "member's game")


@BOTH_DATABASES
def test_a_member_can_export_and_delete_their_data(club, client, refused, eventually):
    ann, bob = club.join("Annabel"), club.join("Bob")
    play(shared := start_game(ann, bob))
    eventually(lambda: ann.get(f"members/{ann.id}")["ratings"])
    own = ann.do("games", game="aether", players=["me", "me"])["id"]
    url = club.tournament(ann)
    ann.challenge()
    data = ann.get("account/export")
    assert {game["id"] for game in data["games"]} == {own, shared[0].id}
    assert all("Annabel" in game["record"] for game in data["games"])
    assert [len(data[key]) for key in ("sessions", "challenges", "tournaments", "ratings")] == [
        1
    ] * 4

    refused(ann.post("account/delete", password="wrong"), 403)
    ann.do("account/delete", password=PASSWORD)
    refused(client.get(f"/api/games/{own}"), 404)
    refused(client.get(f"/api/members/{ann.id}"), 404)
    refused(club.try_password("Former member 1"), 403)
    left = [bob.get(route) for route in ("lobby", "members", url, "account/export")]
    assert "Annabel" not in json.dumps(left)
    assert "Former member 1" in bob.game(shared[0].id).record()
    assert club.join("Annabel").id != ann.id


@pytest.mark.slow
def test_the_first_organiser_is_made_by_a_command(cli, client, db):
    made = cli("club", "organiser", "Olga", "--db", db, stdin=f"{PASSWORD}\r\n")
    assert "needs an invitation" in made.stdout
    client.post("/api/club/sign-in", json={"name": "olga", "password": PASSWORD})
    club = client.get("/api/club").json()
    assert (club["sign_up"], club["me"]["organiser"]) == ("invited", True)
    assert "from 8 to" in cli("club", "organiser", "Olga", "--db", db, stdin="\n").stderr
    cli("club", "organiser", "Olga", "--db", db, "--sign-up", "open", stdin="another one\n")
    assert client.get("/api/club").json() == {"sign_up": "open", "me": None, "playing": []}
