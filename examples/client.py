"""Play Aether or TopoGo on a topogames server, at random. Put your own ideas into `choose`.

    python examples/client.py aether                 # prints a link for your opponent
    python examples/client.py topogo --bot greedy
    python examples/client.py 'http://HOST/game/ID#invite=SECRET'
    PASSWORD=... python examples/client.py club --name Robot --enter TOURNAMENT_ID

With `club`, it signs in or signs up as a bot account, takes challenges and plays its tournaments.
It needs only `pip install websockets`. docs/programming/http-api.md describes the messages.
"""

import argparse
import json
import os
import random
import sys
import time
from collections.abc import Iterator
from getpass import getpass
from itertools import islice
from typing import Any
from urllib.error import HTTPError
from urllib.parse import parse_qs, urlsplit
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

Json = dict[str, Any]

RETRIES = 60
"""How many times in a row to try to connect, a second apart."""


def choose(state: Json) -> Json:
    """What to send when it is our turn. Its `ply` or `time` lets it count only once."""
    if state["game"] == "aether":
        source, targets = random.choice(list(state["legal"].items()))
        move = f"{source}-{random.choice(targets)}"
        return {"type": "moves", "ply": len(state["moves"]), "move": move}
    ours = [pair for pair in state["position"]["pairs"] if pair["side"] == state["seat"]]
    orders = []
    if not any(pair["status"] in ("ordered", "building", "moving") for pair in ours):
        orders.append({"order": "send", "to": random.randrange(len(state["ruleset"]["nodes"]))})
    until = min(state["time"] + 50, state["ruleset"]["time_limit"])
    return {"type": "orders", "time": state["time"], "orders": orders, "until": until}


def play(socket: ClientConnection, state: Json) -> Json:
    """Act whenever the game waits for us, one request at a time. Returns the final state."""
    request = None
    while not state["outcome"]:
        if request is None and state["seat"] in state["to_act"]:
            request = choose(state)
            socket.send(json.dumps(request))
        message = json.loads(socket.recv())
        if message["type"] == "state":
            state = message["state"]
        elif message["type"] == "done":
            request = None
        elif message["status"] == 422 and request and request.get("orders"):
            request["orders"] = []  # The rules refuse that order, so just wait.
            socket.send(json.dumps(request))
        elif message["status"] in (409, 429, 503):  # The game has moved on, or the server is busy.
            time.sleep(message.get("retry_after", 0.1))
            request = None
        else:
            sys.exit(message["error"]["message"])
    return state


def stay(server: str, game_id: str, token: str) -> Json:
    """Play to the end, connecting again after a drop: the first state says all there is."""
    url = f"{server.replace('http', 'ws', 1)}/api/games/{game_id}/socket"
    failures = 0
    while failures < RETRIES:
        try:
            with connect(url, max_size=None) as socket:
                socket.send(json.dumps({"type": "hello", "token": token}))
                first = json.loads(socket.recv())
                if first["type"] == "error":
                    sys.exit(first["error"]["message"])
                failures = 0
                return play(socket, first["state"])
        except (OSError, WebSocketException) as error:
            print(f"Connecting again: {error}", file=sys.stderr)
            failures += 1
            time.sleep(1)
    sys.exit("The server is gone.")


class RefusedError(Exception):
    """The server said no, or can't be reached."""


def ask(url: str, body: Json | None = None, token: str | None = None) -> Any:
    """A POST if there is a `body`, and otherwise a GET."""
    headers = {"Content-Type": "application/json"}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
    try:
        with urlopen(request, timeout=60) as reply:
            return json.load(reply)
    except HTTPError as error:
        is_ours = error.headers.get_content_type() == "application/json"
        reason = json.load(error)["error"]["message"] if is_ours else f"{url}: {error}"
        raise RefusedError(reason) from None
    except (OSError, ValueError) as error:
        raise RefusedError(f"Can't reach {url}: {error}") from None


def sign_in(api: str, name: str, invitation: str | None) -> str:
    """The token of a session. The first time, the account is made."""
    account = {"name": name, "password": os.environ.get("PASSWORD") or getpass()}
    try:
        return str(ask(f"{api}/club/sign-in", account)["token"])
    except RefusedError:
        new = account | {"bot": True, "invitation": invitation}
        return str(ask(f"{api}/club/sign-up", new)["token"])


def club_games(api: str, token: str, take_challenges: bool) -> Iterator[str]:
    """The id of each game that awaits us, as it begins."""
    while True:
        try:
            if playing := ask(f"{api}/club", token=token)["playing"]:
                yield playing[0]["id"]
                continue
            challenges = ask(f"{api}/lobby")["challenges"] if take_challenges else []
            if offer := next((each for each in challenges if each["bots"]), None):
                ask(f"{api}/challenges/{offer['id']}/accept", {}, token)
        except RefusedError as error:
            print(error, file=sys.stderr)
        time.sleep(1)


def report(state: Json) -> None:
    ending = f"{state['result']} ({state['outcome']['ending']})"
    print(f"{ending}; we had seat {state['seat']}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Create or join a game, and play it at random.")
    parser.add_argument("game", help="aether, topogo, club or an invite link")
    parser.add_argument("--server", default="http://127.0.0.1:8677", help="unless a link is given")
    parser.add_argument("--bot", help="play this bot, and invite nobody")
    parser.add_argument("--name", default="Example client")
    parser.add_argument("--invitation", help="for a club that needs one to sign up")
    parser.add_argument("--enter", metavar="ID", help="play this tournament, and take no challenge")
    parser.add_argument("--games", type=int, help="leave the club after this many games")
    parser.add_argument("--seed", type=int)
    args = parser.parse_args()
    random.seed(args.seed)

    server = args.server.rstrip("/")
    if args.game == "club":
        token = sign_in(api := f"{server}/api", args.name, args.invitation)
        if args.enter:
            ask(f"{api}/tournaments/{args.enter}/enter", {}, token)
        for game_id in islice(club_games(api, token, not args.enter), args.games):
            report(stay(server, game_id, token))
        return
    if args.game in ("aether", "topogo"):
        body = {"game": args.game, "players": ["me", args.bot or "open"], "seed": args.seed}
        options = {"extend": "quick"} if args.game == "topogo" else {}
        game = ask(f"{server}/api/games", body | options | {"name": args.name})
        game_id, token = game["id"], game["token"]
        invite = f"#invite={game['invite']}" if game["invite"] else ""
        print(f"{server}/game/{game_id}{invite}", flush=True)
    else:
        link = urlsplit(args.game)
        invites = parse_qs(link.fragment).get("invite")
        if link.scheme not in ("http", "https") or not invites:
            parser.error(
                "give aether, topogo, club or a link like http://HOST/game/ID#invite=SECRET"
            )
        server, game_id = f"{link.scheme}://{link.netloc}", link.path.rpartition("/")[2]
        body = {"invite": invites[0], "name": args.name}
        token = ask(f"{server}/api/games/{game_id}/join", body)["token"]

    report(stay(server, game_id, token))


if __name__ == "__main__":
    try:
        main()
    except RefusedError as refusal:
        sys.exit(str(refusal))
