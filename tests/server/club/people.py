"""A club and its members, as clients of its server."""

import time

from topogames.server.club import members

PASSWORD = "correct horse"
TERMS = {"game": "aether", "ruleset": {"size": 5}, "clock": {"initial": 60}}
FIRST_WINS = ("a4xc3", "e2xc3", "c5-a4", "b1xc3", "c3xe4")


class Person:
    def __init__(self, client, session):
        self.client, self.token = client, session["token"]
        self.id, self.name = session["member"]["id"], session["member"]["name"]
        self.headers = {"Authorization": f"Bearer {self.token}"}
        client.cookies.clear()

    def get(self, route, **query):
        reply = self.client.get(f"/api/{route}", params=query, headers=self.headers)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def post(self, route, **body):
        return self.client.post(f"/api/{route}", json=body, headers=self.headers)

    def do(self, route, **body):
        reply = self.post(route, **body)
        assert reply.is_success, reply.text
        return reply.json()

    def game(self, game_id):
        return self.client.seated(game_id, self.token)

    def challenge(self, **terms):
        return self.do("challenges", **TERMS | terms)["id"]

    def next_game(self):
        deadline = time.monotonic() + 60
        while not (playing := self.get("club")["playing"]):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return self.game(playing[0]["id"])


class Club:
    def __init__(self, client):
        self.client, database = client, client.app.state.services.database
        members.make_organiser(database, "Olga", PASSWORD, 0)
        members.set_sign_up(database, "open")
        self.organiser = self.sign_in("Olga")

    def sign_up(self, name, **body):
        return self.client.post(
            "/api/club/sign-up", json={"name": name, "password": PASSWORD} | body
        )

    def join(self, name, **body):
        return Person(self.client, self.sign_up(name, **body).raise_for_status().json())

    def try_password(self, name, password=PASSWORD):
        return self.client.post("/api/club/sign-in", json={"name": name, "password": password})

    def sign_in(self, name, password=PASSWORD):
        return Person(self.client, self.try_password(name, password).raise_for_status().json())

    def tournament(self, *entrants, **settings):
        """Its route."""
        body = TERMS | {"title": "Winter", "pause": 0} | settings
        url = f"tournaments/{self.organiser.do('tournaments', **body)['id']}"
        for entrant in entrants:
            entrant.do(f"{url}/enter")
        return url


def start_game(challenger, rival, **terms):
    """Their game, as each seat holds it."""
    game_id = rival.do(f"challenges/{challenger.challenge(**terms)}/accept")["id"]
    return seats_of(game_id, challenger, rival)


def seats_of(game_id, *people):
    return sorted((each.game(game_id) for each in people), key=lambda game: game.state()["you"])


def play(seats, moves=FIRST_WINS):
    for ply, move in enumerate(moves):
        seats[ply % 2].do("moves", ply=ply, move=move)
