import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from topogames import aether
from topogames.server import Limits
from topogames.server.api.routes import coach

WON = "AC,AB,BC/.,C,./.,.,. 3 2 0"


@pytest.fixture
def client(start, compiled):
    compiled.set()
    return start()


def test_study_gives_the_view_and_the_insight_without_the_kernel(start):
    query = {"position": WON, "move": "b2xa1", "draw_after": 0}
    reply = start().get("/api/aether/study", params=query).json()
    assert (reply["moves"], len(reply["frames"]), reply["draw_after"]) == (["b2xa1"], 2, None)
    insight = reply["insight"]
    assert (insight["zugzwang"], insight["safe"], insight["endgame"]) == (True, 0, "open")
    assert insight["sets"]["a1"]["access"]["B"]["carriers"] == ["b1", "c1"]
    assert "zugzwang" in [note["idea"] for note in insight["notes"]]


@pytest.mark.slow
def test_marks(client):
    reply = client.get("/api/aether/marks", params={"position": WON, "time": 5}).json()
    assert (reply["value"], reply["plies"], reply["best"]) == ("win", 3, "b2xa1")
    assert reply["marks"]["b2xa1"] == {"mark": "winning", "plies": 3, "refutation": None}
    assert reply["marks"]["b2-a3"] == {"mark": "losing", "plies": 2, "refutation": "a3xb1"}


@pytest.mark.slow
def test_a_review_and_its_record(client):
    game = client.create(size=3, players=["me", "me"], name="First")
    game.play("a1xb2")
    assert len(client.get(f"{game.url}/review").json()["plies"]) == 1
    game.play("b2xc3")
    review = client.get(f"{game.url}/review").json()
    assert [entry["mistake"] for entry in review["plies"]] == ["early_merge", None]
    assert review["summary"] == [{"blunders": n, "missed_wins": 0} for n in (1, 0)]
    download = client.get(f"{game.url}/review/record")
    assert download.headers["Content-Disposition"].endswith('-review.pgn"')
    (record,) = aether.read_records(download.text)
    assert (record.tags["White"], record.main_line.nodes[0].mark) == ("First", "??")


def test_only_aether_games_of_a_bounded_length_are_reviewed(client, monkeypatch):
    topogo = client.post("/api/games", json={"game": "topogo"}).json()["id"]
    assert client.get(f"/api/games/{topogo}/review").status_code == 422
    game = client.create(players=["me", "me"])
    game.play("a1xb3")
    monkeypatch.setattr(coach, "MAX_REVIEWED_PLIES", 0)
    assert client.get(f"{game.url}/review").status_code == 413


@pytest.mark.slow
def test_a_puzzle_is_listed_without_its_answer_and_solved_by_its_hint(client):
    puzzles = client.get("/api/aether/puzzles").json()["puzzles"]
    assert len(puzzles) >= 100
    assert set(puzzles[0]) == {"id", "kind", "grade", "size", "position"}
    url = f"/api/aether/puzzles/{puzzles[0]['id']}/attempt"
    hint = client.post(url, json={"moves": []}).json()["hint"]
    assert client.post(url, json={"moves": [hint]}).json()["status"] == "solved"


@pytest.mark.slow
def test_a_lesson_is_played_through(client):
    steps = client.get("/api/aether/lessons").json()["lessons"][0]["steps"]
    assert set(steps[0]) == {"id", "text", "position", "task", "show", "cells"}
    url = "/api/aether/lessons/zugzwang-make/attempt"
    first = client.post(url, json={"moves": ["c4xe5"]}).json()
    assert first["status"] == "continue"
    moves = ["c4xe5", first["reply"], first["hint"]]
    assert client.post(url, json={"moves": moves}).json()["status"] == "solved"


def test_bad_requests_get_one_clear_error(client):
    for path, moves, status, message in [
        ("aether/study?position=nonsense", None, 422, "not a position"),
        ("aether/study?move=a1xa2", None, 422, "illegal"),
        ("aether/marks?time=11", None, 422, "time"),
        ("aether/marks?time=nan", None, 422, "time"),
        ("aether/marks?draw_after=1", None, 422, "draw_after"),
        ("games/none/review", None, 404, "game"),
        ("aether/puzzles/none/attempt", [], 404, "no puzzle"),
        ("aether/lessons/none/attempt", [], 404, "no lesson"),
        ("aether/lessons/torus-small/attempt", [], 422, "no task"),
        ("aether/lessons/jump-first/attempt", ["a1a2"], 422, "illegal"),
        ("aether/lessons/jump-first/attempt", ["a1b3"] * 201, 422, "moves"),
    ]:
        url = f"/api/{path}"
        reply = client.get(url) if moves is None else client.post(url, json={"moves": moves})
        assert (reply.status_code, message in reply.json()["error"]["message"]) == (status, True)


def test_searches_beyond_the_limit_are_refused_and_hold_up_nothing_else(
    start, compiled, monkeypatch
):
    compiled.set()
    client = start(limits=Limits(waiting=0))
    running, release = threading.Semaphore(0), threading.Event()

    def slow(board, time):
        running.release()
        release.wait()
        return {}

    monkeypatch.setattr(aether, "mark_moves", slow)
    with ThreadPoolExecutor() as pool:
        try:
            held = [pool.submit(client.get, "/api/aether/marks") for _ in range(2)]
            assert all(running.acquire(timeout=60) for _ in held)
            assert client.get("/api/aether/marks").status_code == 503
            assert client.get("/api/aether/study", params={"position": WON}).status_code == 200
        finally:
            release.set()
    assert [future.result().status_code for future in held] == [200, 200]
    assert client.get("/api/aether/marks").status_code == 200
