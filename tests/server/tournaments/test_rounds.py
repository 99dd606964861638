"""Tournaments, from entry to export."""

import csv
import io
import json

import pytest

from tests.server.club.people import FIRST_WINS, TERMS, play, seats_of
from tests.server.conftest import BOTH_DATABASES
from topogames.server.storage.database import StorageError
from topogames.server.tournaments import rounds
from topogames.server.tournaments.tournament import Tournament

NAMES = ['=HYPERLINK("x")', "<b>Bob</b>", 'Cy "{player}", \\', "Di", "Ed"]


class Event:
    def __init__(self, club, eventually, count, **settings):
        self.club, self.eventually = club, eventually
        self.people = {each.id: each for each in map(club.join, NAMES[:count])}
        self.url = club.tournament(*self.people.values(), **settings)
        self.do("start")

    def get(self):
        return self.club.organiser.get(self.url)

    def do(self, route, **body):
        return self.club.organiser.do(f"{self.url}/{route}", **body)

    def games(self, number, leg=1):
        """Each game of that round, as its two seats hold it."""

        def started():
            return [
                p
                for p in self.get()["pairings"]
                if p["game_id"] and (p["round"], p["leg"]) == (number, leg)
            ]

        return [
            seats_of(each["game_id"], self.people[each["first"]], self.people[each["second"]])
            for each in self.eventually(started)
        ]

    def finished(self):
        self.eventually(lambda: self.get()["status"] == "finished")
        return self.get()

    def download(self, route):
        return self.club.client.get(f"/api/{self.url}/{route}").content


@pytest.fixture
def event(club, eventually):
    return lambda count, **settings: Event(club, eventually, count, **settings)


@BOTH_DATABASES
@pytest.mark.slow
def test_a_swiss_runs_itself_and_exports_what_rate_reads(event, cli, tmp_path):
    swiss = event(5, rounds=3, title='"Winter"\n] <i>')
    for number in (1, 2, 3):
        for seats in swiss.games(number):
            play(seats)
    final = swiss.finished()
    assert sum(line["points"] for line in final["table"]) == 9
    assert len({each["first"] for each in final["pairings"] if each["how"] == "bye"}) == 3

    (path := tmp_path / "games.pgn").write_bytes(swiss.download("games"))
    rated = json.loads(cli("rate", path, "--json").stdout)["standings"]
    assert {line["name"] for line in rated} == set(NAMES)
    assert sum(line["wins"] for line in rated) == 6
    rows = list(csv.DictReader(io.StringIO(swiss.download("table").decode("utf-8-sig"))))
    assert {row["Name"] for row in rows} == {f"'{NAMES[0]}", *NAMES[1:]}
    assert [float(row["Buchholz"]) for row in rows] == [each["buchholz"] for each in final["table"]]


@pytest.mark.slow
def test_a_round_robin_of_topogo_exports_what_rate_reads(event, compiled, cli, tmp_path):
    compiled.set()
    league = event(3, system="round_robin", game="topogo", ruleset={"extend": "quick"})
    for number in (1, 2, 3):
        ((first, second),) = league.games(number)
        for seat in (first, second):
            seat.do("orders", time=0, orders=[])
        second.do("resign")
    assert [line["points"] for line in league.finished()["table"]] == [1, 1, 1]
    (path := tmp_path / "games.topogo.json").write_bytes(league.download("games"))
    rated = json.loads(cli("rate", path, "--json").stdout)["standings"]
    assert [(line["wins"], line["losses"]) for line in rated] == [(1, 1)] * 3


@pytest.mark.slow
def test_a_sharp_start_is_played_from_both_seats(event):
    match, states = event(2, rounds=1, ruleset={"size": 5, "sharp": True}), []
    for leg in (1, 2):
        ((first, _),) = match.games(1, leg)
        states.append(first.do("resign"))
    assert states[0]["ruleset"]["position"] == states[1]["ruleset"]["position"]
    assert states[0]["players"] == states[1]["players"][::-1]
    assert [line["points"] for line in match.finished()["table"]] == [1, 1]


@BOTH_DATABASES
def test_a_no_show_forfeits_and_a_late_entrant_is_paired(event, club, clock, eventually):
    swiss = event(2, rounds=2, both_seats=True, start_within=30)
    ((first, second),) = swiss.games(1)
    first.play(FIRST_WINS[0])
    clock.now += 30
    eventually(lambda: swiss.get()["next_round_in"] == 0)
    now, absent = swiss.get(), second.state()["players"][1]
    assert [(p["result"], p["how"]) for p in now["pairings"]] == [
        ("1-0", "forfeit"),
        ("0-1", "forfeit"),
    ]
    assert now["log"][-1]["text"] == f"{absent['name']} did not start in round 1, and is withdrawn."
    assert swiss.download("games") == b""

    late = club.join("Late")
    swiss.people[late.id] = late
    late.do(f"{swiss.url}/enter")
    (seats,) = swiss.games(2)
    assert absent not in seats[0].state()["players"]
    late.do(f"{swiss.url}/withdraw")
    play(seats)
    assert [(p["game_id"], p["how"]) for p in swiss.finished()["pairings"]][-1] == (None, "forfeit")


@pytest.mark.slow
def test_when_neither_side_of_topogo_shows_both_forfeit(event, compiled, clock, eventually):
    compiled.set()
    match = event(2, rounds=1, game="topogo", ruleset={})
    match.games(1)
    clock.now += 120
    assert match.finished()["pairings"][0]["result"] == "0-0"


@BOTH_DATABASES
def test_the_organiser_adds_time_and_corrects_results_in_the_open(event, club, clock, refused):
    match = event(2, rounds=1)
    (seats,) = match.games(1)
    play(seats, FIRST_WINS[:2])
    player = seats[0].state()["players"][0]
    clock.now += 50
    match.do("time", member=player["member"], seconds=15)
    assert seats[1].state()["clock"]["remaining"] == [25, 60]
    correction = {"round": 1, "board": 1, "result": "1/2-1/2"}
    refused(club.organiser.post(f"{match.url}/result", **correction), 409, "once its game is over")
    clock.now += 25
    match.finished()
    refused(seats[0].post("propose", what="rematch"), 409, "no rematches")
    final = match.do("result", **correction)
    assert [line["points"] for line in final["table"]] == [0.5, 0.5]
    assert [line["text"] for line in final["log"][1:]] == [
        f"Olga gave {player['name']} 15 s more in round 1, board 1.",
        "Olga changed round 1, board 1 from 0-1 to 1/2-1/2.",
    ]
    assert b'[CorrectedResult "1/2-1/2"]' in match.download("games")


def test_the_pause_is_kept_and_an_early_end_plays_out_the_round(event, clock, eventually):
    swiss = event(4, pause=30)
    for seats in swiss.games(1):
        play(seats)
    assert eventually(lambda: swiss.get()["next_round_in"]) == 30
    clock.now += 30
    games = swiss.games(2)
    assert swiss.do("finish")["status"] == "running"
    for seats in games:
        play(seats)
    assert swiss.finished()["round"] == 2


@BOTH_DATABASES
def test_a_round_that_is_cut_short_leaves_nothing_and_starts_again(event, monkeypatch, client):
    tries, add = [], Tournament.add

    def failing(self, pairing):
        tries.append(pairing)
        if len(tries) == 2:
            raise StorageError("killed")
        add(self, pairing)

    monkeypatch.setattr(Tournament, "add", failing)
    swiss = event(4)
    assert len(swiss.games(1)) == 2
    rounds._start_round(client.app.state.services.games, swiss.get()["id"])
    assert client.get("/api/games").json()["total"] == 2


def test_what_cannot_work_is_refused(club, refused):
    ann, organiser = club.join("Ann"), club.organiser
    refused(organiser.post("tournaments", **TERMS, title=" "), 422, "title")
    refused(organiser.post("tournaments", **TERMS, title="T", system="round_robin", rounds=2), 422)
    url = club.tournament(ann, bots=False)
    refused(club.join("Robot", bot=True).post(f"{url}/enter"), 403, "not for bot accounts")
    refused(ann.post(f"{url}/withdraw", member=organiser.id), 403, "only an organiser")
    refused(organiser.post(f"{url}/start"), 409, "two players")
    assert organiser.do(f"{url}/withdraw", member=ann.id)["table"] == []
    organiser.do(f"{url}/finish")
    refused(ann.post(f"{url}/enter"), 409, "is over")
