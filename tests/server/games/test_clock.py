from types import SimpleNamespace

import pytest

from tests.server.conftest import BOTH_DATABASES
from topogames.server.games.clock import Clock

MOVES = ("a4xc3", "e2xc3", "c5-a4", "b1xc3", "c3xe4")


@pytest.fixture
def game(client, clock):
    """Both sides have moved, at their leisure, and the first seat's minute has begun."""
    game = client.create(players=["me", "me"], clock={"initial": 60, "increment": 2})
    for move in MOVES[:2]:
        assert game.state()["clock"]["running"] is None
        clock.now += 1000
        game.play(move)
    return game


def reading(state):
    return state["clock"]["remaining"], state["clock"]["running"]


def test_a_move_costs_its_time_and_earns_the_increment(game, clock):
    assert reading(game.state()) == ([60, 60], 0)
    clock.now += 10
    assert reading(game.state()) == ([50, 60], 0)
    assert reading(game.play(MOVES[2])) == ([52, 60], 1)
    clock.now += 5
    game.play(*MOVES[3:])
    clock.now += 1000
    assert reading(game.state()) == ([54, 57], None)
    assert '[TimeControl "60+2"]' in game.record()


def test_a_take_back_restores_the_clock(game, clock):
    clock.now += 10
    game.play(MOVES[2])
    clock.now += 20
    assert reading(game.do("takeback")) == ([60, 60], 0)
    assert reading(game.do("takeback")) == ([60, 60], None)


def test_a_late_move_loses_on_time(game, clock, refused):
    clock.now += 60
    refused(game.post("moves", ply=2, move=MOVES[2]), 409, "over")
    state = game.state()
    assert state["outcome"] == {"winners": [1], "ending": "timeout"}
    assert (reading(state), state["revision"]) == (([0, 60], None), 3)


@pytest.mark.parametrize("restart", [False, True])
def test_a_flag_falls_with_nobody_asking(game, start, clock, eventually, restart):
    client = game.client
    if restart:
        client.stop()
        client = start()
    clock.now += 61
    eventually(lambda: client.get("/api/games").json()["games"][0]["result"] == "0-1")


def test_restarts_charge_nobody(game, start, clock):
    for move, expected in [(MOVES[2], [59, 60]), (MOVES[3], [59, 59])]:
        game.client.stop()
        clock.now += 10_000
        game = game.on(start())
        clock.now += 3
        assert game.play(move)["clock"]["remaining"] == expected


def test_time_running_backwards_gives_nothing(game, clock):
    clock.now -= 500
    assert reading(game.play(MOVES[2])) == ([62, 60], 1)


def test_a_clock_never_changes():
    def after(clock, spent, moves):
        return clock.after_turn(spent, SimpleNamespace(progress=moves, to_act=lambda: (moves % 2,)))

    clock = after(after(Clock.start(10, 1, seats=2), 0, 1), 0, 2)
    assert after(clock, 4, 3).remaining == (7, 10)
    assert clock.reading(99) == (0, 10)
    assert clock.remaining == (10, 10)


@BOTH_DATABASES
def test_a_restart_keeps_the_thought_before_it_and_shows_the_outage(game, start, clock):
    clock.now += 31
    game.client.stop()
    clock.now += 500
    game = game.on(start())
    assert (reading(state := game.state()), state["outage"]) == (([29, 60], 0), 500)
    assert game.play(MOVES[2])["outage"] is None


@BOTH_DATABASES
def test_servers_that_share_a_database_agree_on_the_clocks(game, start, clock):
    clock.now += 20
    assert reading(game.on(start()).state()) == reading(game.state()) == ([40, 60], 0)


@pytest.mark.parametrize("plies", [0, 1])
def test_a_friend_who_never_makes_a_first_move_loses_on_time(client, clock, eventually, plies):
    host = client.create(clock={"initial": 300})
    clock.now += 5000
    assert host.state()["start_within"] is None
    host.join()
    clock.now += 100
    assert (host.play(MOVES[0]) if plies else host.state())["start_within"] == 200 + 100 * plies
    clock.now += 300
    eventually(lambda: client.get("/api/games").json()["games"][0]["outcome"])
    assert host.state()["outcome"] == {"winners": [1 - plies], "ending": "timeout"}
