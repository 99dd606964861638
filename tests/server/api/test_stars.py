import gzip
import threading

import pytest

from topogames.server.api.routes import stars
from topogames.topogo.rulesets.catalogue_import import catalogue_ruleset
from topogames.topogo.rulesets.stars.catalogue import CREDIT, MAX_BYTES

URL = "/api/topogo/stars"
SKY = "Star;RA;Dec;Distance (ly);Vmag\nSirius;6,752;-16,7;8,6;-1,46\nVega;18,616;38,8;25;0,03\n"
XYZ = "name,x (ly),y,z,lum\nA,1,2,3,1\nB,-4,0,2,5\n"


def read(client, text, query=None):
    reply = client.post(URL, content=text.encode("utf-16"), params=query)
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_a_catalogue_becomes_a_game(client):
    query = {"ra_unit": "hours", "sun": True, "sides": 3}
    found = read(client, SKY + "Nowhere;;;;\n", query | {"name": " my\x00 sky "})
    assert found["ruleset"] == catalogue_ruleset(SKY, query, name="my sky")["ruleset"]
    assert (found["doubt"], found["stars"], found["skipped"]) == (None, 3, 1)
    assert found["warnings"] == [
        {"message": "line 4: 'Distance (ly)' is blank; the row is skipped", "setting": None}
    ]
    body = {"game": "topogo", "ruleset": found["ruleset"], "players": ["me"] * 3}
    assert client.post("/api/games", json=body).json()["ruleset"] == found["ruleset"]


@pytest.mark.parametrize(
    ("text", "ending", "setting", "answer"),
    [
        (SKY, "neither its heading nor its values tell", "ra_unit", "hours"),
        ("x;y;z\n1,234;2;3\n4;5;6", "a decimal mark or a thousands mark", "decimal", ","),
        ("x,x,y,z\n1,2,3,4\n5,6,7,9", "could both be the x", "columns.x", "2"),
        ("x,y,up; high\n1,2,3\n5,6,9", "this line has 'x, y, up; high'", "columns.z", "up; high"),
    ],
)
def test_a_doubt_names_the_setting_that_settles_it(client, text, ending, setting, answer):
    found = read(client, text)
    assert (found["ruleset"], found["doubt"]["setting"]) == (None, setting)
    assert found["doubt"]["message"].endswith(ending)
    assert len(found["headings"]) >= 3
    assert read(client, text, {setting: answer})["ruleset"]["level"] == 5


def test_a_warning_names_its_setting_too(client):
    warnings = read(client, "x,y,z,Magnitude\n1,2,3,4\n5,6,7,9")["warnings"]
    settings = ["distance_unit", "columns.name", "columns.absolute_magnitude"]
    assert [warning["setting"] for warning in warnings] == settings
    assert not any("--" in warning["message"] for warning in warnings)


@pytest.mark.parametrize(
    ("text", "query", "words"),
    [
        ("", {}, "it is empty"),
        ("<html>", {}, "export the catalogue as CSV"),
        (XYZ, {"sides": 33}, "stars.sides must be from 2 to 32"),
        (XYZ, {"sides": "two"}, "sides: input should be a valid integer"),
        (XYZ, {"distance_unit": "miles"}, "choose from ly"),
        (XYZ, {"columns.x": "w"}, "unknown column for x"),
        (XYZ, {"columns.mass": "lum"}, "mass"),
        (XYZ, {"catalogue": "mine.csv"}, "unknown key 'catalogue'"),
    ],
)
def test_refusals(client, refused, text, query, words):
    refused(client.post(URL, content=text, params=query), 422, words)


def test_only_a_local_visitor_may_send_a_large_catalogue(start, refused):
    large = XYZ + ("#" * 9_999 + "\n") * (stars.MAX_REMOTE_BYTES // 10_000)
    local = start()
    assert local.get(URL).json() == {"credit": CREDIT, "max_bytes": MAX_BYTES}
    assert local.post(URL, content=large).json()["stars"] == 2
    local.stop()
    remote = start(loopback=False)
    assert remote.get(URL).json()["max_bytes"] == stars.MAX_REMOTE_BYTES
    refused(remote.post(URL, content=large), 413, "2,000,000 bytes")
    refused(remote.post(URL, content=gzip.compress(large.encode())), 413, "unpacks to more than")
    assert remote.post(URL, content=gzip.compress(XYZ.encode())).json()["stars"] == 2


def test_the_server_answers_while_it_reads(client, monkeypatch):
    reading, release, replies = threading.Event(), threading.Event(), []

    def slow(*args, **options):
        reading.set()
        assert release.wait(60)
        return catalogue_ruleset(*args, **options)

    monkeypatch.setattr(stars, "catalogue_ruleset", slow)
    upload = threading.Thread(target=lambda: replies.append(read(client, XYZ)))
    upload.start()
    assert reading.wait(60)
    assert (client.get("/api/catalog").status_code, replies) == (200, [])
    release.set()
    upload.join()
    assert replies[0]["stars"] == 2
