"""The lobby, rated games and the ladder."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.club.people import FIRST_WINS, TERMS, play, start_game
from tests.server.conftest import BOTH_DATABASES
from topogames.server.club import ratings


@BOTH_DATABASES
def test_a_challenge_is_taken_once_and_its_game_can_be_watched(club, client):
    ann, *rivals = map(club.join, ["Ann", "Bob", "Cy", "Di"])
    challenge, _ = ann.challenge(), ann.challenge(rated=False)
    client.create()
    assert [each["challenger"]["name"] for each in ann.get("lobby")["challenges"]] == ["Ann"] * 2
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda each: each.post(f"challenges/{challenge}/accept"), rivals))
    assert sorted(reply.status_code for reply in replies) == [200, 404, 404]
    lobby = client.get("/api/lobby").json()
    assert lobby["challenges"] == []
    assert [(game["id"], game["rated"]) for game in lobby["games"]] == [(ann.next_game().id, True)]


def test_challenges_are_checked_limited_and_lapse(club, clock, refused):
    ann, robot = club.join("Ann"), club.join("Robot", bot=True)
    refused(ann.post("challenges", **TERMS | {"ruleset": {"size": 99}}), 422, "size")
    three = {"game": "topogo", "ruleset": {"map": {"sides": 3}}}
    refused(ann.post("challenges", **TERMS | three), 422, "two sides, not 3")
    first, *_ = (ann.challenge(bots=False) for _ in range(3))
    refused(ann.post("challenges", **TERMS), 429, "3 challenges")
    refused(ann.post(f"challenges/{first}/accept"), 409, "your own")
    refused(robot.post(f"challenges/{first}/accept"), 403, "not for bot accounts")
    refused(robot.post(f"challenges/{first}/cancel"), 403)
    clock.now += 1800
    assert ann.get("lobby")["challenges"] == []
    players = start_game(ann, robot)[0].state()["players"]
    assert {each["name"]: each["bot_account"] for each in players} == {"Ann": False, "Robot": True}


def test_a_rated_game_has_no_take_back_and_no_review_until_it_ends(club, refused):
    first, second = seats = start_game(club.join("Ann"), club.join("Bob"))
    play(seats, FIRST_WINS[:2])
    assert first.state()["can_propose"] == ["draw"]
    refused(second.post("propose", what="takeback"), 409, "no take-backs")
    refused(second.post("takeback"), 409)
    for route in ("review", "review/record"):
        refused(club.client.get(f"{first.url}/{route}"), 409, "once it is over")


@pytest.mark.slow
def test_a_rated_game_of_topogo_has_no_hint_and_no_branch(club, compiled, refused):
    compiled.set()
    first, _ = start_game(club.join("Ann"), club.join("Bob"), game="topogo", ruleset={})
    refused(club.client.get(f"{first.url}/hint", headers=first.headers), 403, "no hints")
    refused(first.post("branch", time=0), 409, "once it is over")


@BOTH_DATABASES
def test_a_rated_game_counts_once_if_both_have_moved(club, client, clock, eventually):
    ann, bob = club.join("Ann"), club.join("Bob")
    play(start_game(ann, bob, rated=False))
    start_game(ann, bob)[0].do("resign")
    play(seats := start_game(ann, bob))
    winner = seats[0].state()["players"][0]
    eventually(lambda: ann.get(f"members/{ann.id}")["ratings"])
    ratings.count_finished(client.app.state.services.games)
    best, worst, unrated = ann.get("members")["members"]
    assert (best["name"], unrated["name"]) == (winner["name"], "Olga")
    won, lost = best["ratings"]["aether"], worst["ratings"]["aether"]
    assert (won["wins"], won["losses"], lost["losses"], won["provisional"]) == (1, 0, 1, True)
    assert won["rating"] - 1500 == 1500 - lost["rating"] > 50
    assert len(bob.get(f"members/{ann.id}")["games"]) == 3
    assert not any(
        each["ratings"].get("topogo") for each in ann.get("members", game="topogo")["members"]
    )
