"""Who may call each route, on a server that other machines can reach."""

import pytest

from topogames.server.api.openapi import describe_api

ANYONE = {"stranger", "member", "challenger", "organiser", "host", "guest"}
MEMBERS = {"member", "challenger", "organiser"}
ALLOWED = {
    """get catalog, get server, get games, post games, get rematches, get games/{id},
    get games/{id}/history, get games/{id}/record, get games/{id}/variations, post games/{id}/join,
    get games/{id}/review, get games/{id}/review/record, get games/{id}/survey,
    get games/{id}/suspect, get aether/position, post aether/import, get aether/study,
    get aether/marks, get aether/openings, get aether/puzzles,
    post aether/puzzles/{id}/attempt, get aether/lessons,
    post aether/lessons/{id}/attempt, get topogo/rulesets, post topogo/ruleset, post topogo/import,
    get topogo/puzzles, get topogo/puzzles/{id}, post topogo/puzzles/{id}/attempt,
    get topogo/puzzles/{id}/solution, post topogo/design, post topogo/trial, get topogo/stars,
    post topogo/stars, get club, post club/sign-up, post club/sign-in, get lobby, get members,
    get members/{id}, get tournaments, get tournaments/{id}, get tournaments/{id}/table,
    get tournaments/{id}/games""": ANYONE,
    """post games/{id}/moves, post games/{id}/orders, post games/{id}/takeback,
    post games/{id}/resign, post games/{id}/propose, post games/{id}/accept,
    post games/{id}/decline, post games/{id}/preview, get games/{id}/nodes, get games/{id}/offers,
    get games/{id}/goals, post games/{id}/branch""": {"host", "guest"},
    """post games/{id}/invite, post games/{id}/fill, post games/{id}/cancel,
    post games/{id}/delete""": {"host"},
    # One is for the server's own machine, and the other for games against bots.
    "post games/{id}/resume, get games/{id}/hint": set(),
    """get account/sessions, post account/sign-out, post account/password, post account/claim,
    get account/export, post account/delete, post challenges, post challenges/{id}/accept,
    post tournaments/{id}/enter, post tournaments/{id}/withdraw""": MEMBERS,
    "post challenges/{id}/cancel": {"challenger", "organiser"},
    """post club/settings, post club/invitation, post members/{id}/reset, post tournaments,
    post tournaments/{id}/start, post tournaments/{id}/finish, post tournaments/{id}/result,
    post tournaments/{id}/time""": {"organiser"},
}
ROUTES = {route.strip(): who for routes, who in ALLOWED.items() for route in routes.split(",")}


def test_every_route_is_listed():
    paths = describe_api()["paths"]
    assert {f"{method} {path[5:]}" for path in paths for method in paths[path]} == ROUTES.keys()


@pytest.fixture
def client(start, compiled):
    compiled.set()
    return start(loopback=False)


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES)
def test_who_may_call(client, club, route):
    """Whoever may gets past the checks of access, if only to be refused for an empty body."""
    method, path = route.split()
    member, challenger = club.join("Ann"), club.join("Bob")
    host = client.create(game="aether")
    if path.endswith("branch"):
        made = client.post("/api/games", json={"game": "topogo"}).json()
        host = type(host)(client, made["id"], made["token"], made)
    callers = {"stranger": {}, "host": host.headers, "guest": host.join().headers}
    callers |= {"member": member.headers, "challenger": challenger.headers}
    callers |= {"organiser": club.organiser.headers}
    ids = {"games": host.id, "members": member.id, "challenges": challenger.challenge()}
    ids["tournaments"] = club.tournament().partition("/")[2]
    url = "/api/" + path.replace("{id}", ids.get(path.partition("/")[0], "none"))
    body = {"time": 0} if path.endswith("branch") else {} if method == "post" else None
    for name in sorted(callers, key=ROUTES[route].__contains__):
        reply = client.request(method, url, json=body, params={"time": 0}, headers=callers[name])
        assert reply.status_code < 500, reply.text
        assert (reply.status_code not in (401, 403)) == (name in ROUTES[route]), (name, reply.text)
