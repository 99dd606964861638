from concurrent.futures import ThreadPoolExecutor

import pytest

from topogames import aether
from topogames.aether.adapter.game import Aether
from topogames.server import Limits
from topogames.server.api.routes import games
from topogames.server.games import service

WON = ("a4xc3", "e2xc3", "c5-a4", "b1xc3", "c3xe4")
BOTH = ["me", "me"]


def test_two_people_play_by_invite(client, refused):
    first = client.create(name="First")
    assert first.created["players"][1] == {"kind": "open", "name": None}
    second = first.join(name=" Second ")
    refused(second.post("moves", ply=0, move=WON[0]), 409, "not your turn")
    for ply, move in enumerate(WON):
        state = (first, second)[ply % 2].do("moves", ply=ply, move=move)
    assert (state["moves"], state["result"], state["revision"]) == (list(WON), "1-0", 5)
    assert state["outcome"] == {"winners": [0], "ending": "full_set"}
    assert (state["to_act"], state["legal"], state["can_take_back"]) == ([], {}, False)
    assert [seat.state()["you"] for seat in (first, second, client.seated(first.id))] == [
        [0],
        [1],
        [],
    ]
    refused(second.post("moves", ply=5, move="a1xb3"), 409, "over")
    refused(first.post("takeback"), 409, "another person")
    (record,) = aether.read_records(first.record())
    assert (record.tags["White"], record.tags["Black"]) == ("First", "Second")
    assert (record.end().to_text(), record.result) == (state["position"], "1-0")


def test_the_creator_moves_first_in_a_set_up_position(client):
    game = client.create(size=None, position="A,B,C/B,C,A/C,A,B 3 2 0")
    assert game.created["you"] == game.created["to_act"] == [1]
    assert game.created["invites"] == [game.created["invite"], None]


def test_an_invite_works_once_and_for_its_own_game(client, refused):
    game, other = client.create(), client.create()
    refused(game.post("join", invite=other.created["invite"]), 403, "invite")
    game.join()
    refused(game.post("join", invite=game.created["invite"]), 409, "used")


def test_only_a_seat_of_the_game_may_act(client, refused):
    game, other = client.create(), client.create()
    for token in (None, "wrong", other.token, game.created["invite"]):
        for route, body in [
            ("moves", {"ply": 0, "move": WON[0]}),
            ("resign", {}),
            ("takeback", {}),
        ]:
            refused(client.seated(game.id, token).post(route, **body), 401)
    refused(game.post("resign", seat=1), 403, "seat 1")
    refused(client.seated("missing", game.token).post("resign"), 404, "no such game")
    assert game.state()["revision"] == 0


def test_stale_and_illegal_moves_change_nothing(client, refused):
    game = client.create(players=BOTH)
    before = game.play(WON[0])
    refused(game.post("moves", ply=0, move=WON[0]), 409, "ply 1")
    refused(game.post("moves", ply=1, move="a1xa2"), 422, "a2")
    assert game.state() == before
    game.do("takeback")
    refused(game.post("moves", ply=0, move=WON[0], revision=0), 409, "revision 2")


def test_a_move_sent_many_times_at_once_is_played_once(client):
    game = client.create(players=BOTH)
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda _: game.post("moves", ply=0, move="A4→C3"), range(8))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7
    assert game.state()["moves"] == ["a4xc3"]


def test_take_back_and_resign_at_one_screen(client, refused):
    game = client.create(players=BOTH)
    refused(game.post("takeback"), 409, "no move")
    assert game.play(*WON)["can_take_back"]
    assert game.do("takeback")["moves"] == list(WON[:4])
    state = client.post(f"{game.url}/resign", headers=game.headers).json()
    assert state["outcome"] == {"winners": [1], "ending": "resignation"}
    assert not state["can_take_back"]
    refused(game.post("resign"), 409, "over")
    assert '[Termination "resignation"]' in game.record()


@pytest.mark.slow
def test_a_ruleset_makes_a_rematch_and_a_seed_a_sharp_start(client):
    ruleset = client.create(sharp=True, seed=4, draw_after=None).created["ruleset"]
    assert ruleset["position"]
    assert client.create(**ruleset).created["ruleset"] == ruleset
    assert client.create(sharp=True, seed=4, draw_after=None).created["ruleset"] == ruleset


@pytest.mark.parametrize("change", ["move", "join"])
def test_a_long_poll_answers_when_the_game_changes(client, eventually, monkeypatch, change):
    monkeypatch.setattr(games, "LONG_POLL", 3600)
    game, reads, read = client.create(), [], service.GameService.read

    def counted_read(*args):
        reads.append(match := read(*args))
        return match

    monkeypatch.setattr(service.GameService, "read", counted_read)
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(game.state, after=0)
        eventually(lambda: reads)
        game.play(WON[0]) if change == "move" else game.join()
        assert poll.result(60) == game.state()
    assert not client.app.state.services.watchers._waiting


def test_a_long_poll_gives_up_with_the_state_as_it_is(client, monkeypatch):
    monkeypatch.setattr(games, "LONG_POLL", 0.01)
    game = client.create()
    assert game.state(after=0) == game.state()


def test_games_are_listed_latest_first(client, clock):
    old, new = client.create(players=BOTH), client.create(size=3, clock={"initial": 60})
    listed = client.get("/api/games").json()
    assert ([row["id"] for row in listed["games"]], listed["total"]) == ([new.id, old.id], 2)
    assert listed["games"][0]["clock"] == {"initial": 60, "increment": 0}
    clock.now += 1
    state = old.play(*WON)
    (row,) = client.get("/api/games?limit=1").json()["games"]
    cells = state["frames"][-1]["cells"]
    assert row.pop("summary") == {"size": 5, "types": 5, "plies": 5, "cells": cells}
    assert row.items() <= state.items()
    assert row["updated"] == "2027-01-15T08:00:01.000+00:00"
    assert client.get("/api/games?offset=1").json()["games"][0]["id"] == new.id


def test_a_game_can_only_end_once_its_log_is_full(client, refused, monkeypatch):
    monkeypatch.setattr(Aether, "max_events", 2)
    game = client.create(players=BOTH)
    game.play(*WON[:2])
    refused(game.post("moves", ply=2, move=WON[2]), 413, "at most 2")
    assert game.do("resign")["result"] == "0-1"


def test_the_cache_is_bounded_and_forgets_nothing(start):
    client = start(limits=Limits(cache=40_000))
    played = [client.create(players=BOTH) for _ in range(4)]
    for move in WON:
        results = [game.play(move)["result"] for game in played]
    assert results == ["1-0"] * 4
    assert len(client.app.state.services.games._cache) == 2
