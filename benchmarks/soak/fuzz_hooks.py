"""What takes generated requests past 404, 401 and the first 422: real games, tokens and bodies.

The description leaves options, orders and files free-form, so generated ones are refused at the
door. Half of those bodies are replaced by a good one, most often with one part spoiled.
"""

import os
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import httpx
import schemathesis

from topogames.core.game import Json

USES = 25
"""How many requests a game serves before a new one takes its place."""
ODD: list[Any] = [
    None,
    True,
    -1,
    0,
    1,
    2,
    0.5,
    1e-300,
    1e308,
    -1e308,
    2**63,
    10**400,
    "",
    "A",
    "1/0",
]
ODD += ["\0", "é" * 99, "nan", [], [[]], [0, 0], [1e308] * 3, [None], {}, {"kind": []}]
ORDERS: list[Json] = [
    {"order": "send", "to": 0, "via": [[1, 2, 3]], "weight": 1},
    {"order": "send", "to": 1},
    {"order": "build", "count": 1},
    {"order": "move", "pair": 1, "to": [5, 5, 5]},
    {"order": "agree", "winner": 0},
    {"order": "build_fleet", "weight": 1, "rate": 1},
    {"order": "ally", "ally": 1},
]
TOPOGO_ROUTES = "orders", "preview", "nodes", "offers"
SHARED_ROUTES = "propose", "accept", "decline"
SEATING_ROUTES = "join", "invite", "fill", "cancel"

random = Random(int(os.environ["SOAK_SEED"]))
api = httpx.Client(base_url=f"{os.environ['SOAK_URL']}/api", trust_env=False, timeout=60)
games: dict[tuple[str, str], tuple[Json, int]] = {}


@cache
def listed(what: str) -> Any:
    return api.get(f"/{'topogo' if what == 'rulesets' else 'aether'}/{what}").json()[what]


def game_for(route: str) -> Json:
    """Usually of the kind that the route is for."""
    usual = "topogo" if route in TOPOGO_ROUTES else "aether"
    kind = usual if random.random() < 0.75 else random.choice(["aether", "topogo"])
    others = "open" if route in SEATING_ROUTES else "guest" if route in SHARED_ROUTES else "me"
    key = kind, others
    game, uses = games.get(key, ({}, 0))
    if uses and (state := api.get(f"/games/{game['id']}")).is_success:
        games[key] = game | state.json(), uses - 1
    else:
        games[key] = new_game(kind, others), USES
    return games[key][0]


def new_game(kind: str, others: str) -> Json:
    rules: Json = (
        {"extend": random.choice(["quick", "level3", "level4"])} if kind == "topogo" else {}
    )
    sides = len(listed("rulesets")[rules["extend"]]["sides"]) if rules else 2
    players = ["me"] + ["me" if others == "me" else "open"] * (sides - 1)
    body = {"game": kind, "players": players, **(rules or {"size": 5})}
    game: Json = api.post("/games", json=body).raise_for_status().json()
    if others == "guest":
        joined = api.post(f"/games/{game['id']}/join", json={"invite": game["invite"]})
        game["guest"] = joined.json()["token"]
    return game


def prepare(game: Json, route: str, move: str) -> None:
    """Give the token something to answer or to take back, if the game allows it."""
    url, proposer = f"/games/{game['id']}", game.get("guest") or game["token"]
    headers = {"Authorization": f"Bearer {proposer}"}
    if route == "takeback":
        api.post(f"{url}/moves", json={"ply": len(game["moves"]), "move": move}, headers=headers)
    else:
        api.post(f"{url}/propose", json={"what": "draw"}, headers=headers)


def good_body(path: str, route: str, game: Json) -> Any:
    legal = [f"{a}-{b}" for a, targets in game.get("legal", {}).items() for b in targets]
    order = random.choice(ORDERS)
    if path == "/api/games":
        ruleset = random.choice(list(listed("rulesets").values()))
        aether = {"size": 5, "types": 5, "draw_after": 9, "clock": {"initial": 9, "increment": 1}}
        topogo = {"game": "topogo", "ruleset": ruleset, "turn_time": 600}
        return random.choice([topogo, {"game": "aether"} | aether])
    if route == "import":
        record = game_for("orders" if "topogo" in path else "moves")
        return api.get(f"/games/{record['id']}/record").text
    if route in ("accept", "decline", "takeback") and legal:
        prepare(game, route, random.choice(legal))
    if route in ("propose", "accept", "decline"):
        return {"what": random.choice(["draw", "takeback", "rematch"])}
    return {
        "moves": {"ply": len(game.get("moves", [])), "move": random.choice(legal or [""])},
        "orders": {"time": game.get("time"), "orders": [order], "until": game.get("time", 0) + 20},
        "preview": {"order": order},
        "join": {"invite": game.get("invite"), "name": "Guest"},
        "invite": {"seat": 1},
        "fill": {"seat": 1, "bot": "random"},
        "attempt": {"moves": ["a1-b3"][: random.randrange(2)]},
        "ruleset": 'extend = "quick"\ntime_limit = 100\n[constants]\nspeed = 2\n',
        "stars": "name,x,y,z\n" + "".join(f"S{n},{n},{n * n % 7},{n % 3}\n" for n in range(1, 13)),
    }.get(route)


def spoiled(value: Any) -> Any:
    if isinstance(value, dict | list) and value and random.random() < 0.9:
        key: Any = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = spoiled(value[key])
        return value
    return deepcopy(random.choice(ODD))


def spliced(text: str) -> str:
    at = random.randrange(len(text))
    return f"{text[:at]}{random.choice(ODD)}{text[at + random.randrange(4) :]}"


def before_call(_context: Any, case: Any, _options: Any) -> None:
    path, game = case.operation.path, {}
    route = path.rpartition("/")[2]
    if "{id}" in path and random.random() < 0.95:
        if "puzzles" in path:
            chosen = random.choice(listed("puzzles"))
        elif "lessons" in path:
            chosen = random.choice(random.choice(listed("lessons"))["steps"])
        else:
            chosen = game = game_for(route)
            case.headers["Authorization"] = f"Bearer {game['token']}"
        case.path_parameters = {"id": chosen["id"]}
    query = case.query if isinstance(case.query, dict) else {}
    if random.random() < 0.5:
        query.pop("seat", None)
    # A long poll and a long search are good requests that would only use up the time.
    if str(query.get("after")).isdecimal() and game:
        del query["after"]
    if route == "marks" and not isinstance(query.get("time", 1), str | list | dict):
        query["time"] = min(query.get("time") or 1, 0.05)
    good = good_body(path, route, game) if case.method.upper() == "POST" else None
    if good is not None and random.random() < 0.5:
        is_file = isinstance(good, str)
        case.media_type, case.body = "text/plain" if is_file else "application/json", good
        if random.random() < 0.7:
            case.body = spliced(good) if is_file else spoiled(deepcopy(good))


def after_call(_context: Any, case: Any, response: Any) -> None:
    with Path(os.environ["SOAK_REPLIES"]).open("a") as replies:
        replies.write(f"{case.operation.label}\t{response.status_code}\n")


schemathesis.hook(before_call)
schemathesis.hook(after_call)
