"""What one more turn of TopoGo costs a page that follows the game, against the first release."""

from statistics import mean
from typing import Any

from benchmarks.baselines.release import run_both
from benchmarks.measure import report
from topogames import topogo

TURNS = 30
TARGET = 10
LEVELS = [2, 3, 4, 5, 6]
SHORT_PAST, LONG_PAST = 100, 3000

SCRIPT = """
import gc, hashlib, json, sys, tempfile, time
from fastapi.testclient import TestClient
from topogames.server import Limits, create_app

VIEW = "time moves held position events forecast tracks accounts works stocks waves".split()


def follow(client, case, wish):
    made = client.post("/api/topogo/import", content=case["record"]).json()
    path, turns = f"/api/games/{made['id']}", []
    with client.websocket_connect(f"ws://localhost{path}/socket") as socket:
        socket.send_json({"type": "hello", "token": made["token"], "seat": 0, wish: True})
        socket.receive_text()
        for now, orders in case["turns"]:
            began, size = time.process_time(), 0
            for seat in (1, 0):
                body = {"seat": seat, "time": now, "orders": orders[seat]}
                socket.send_json({"type": "orders"} | body)
                while not (text := socket.receive_text()).startswith('{"type":"done"'):
                    assert not text.startswith('{"type":"error"'), text
                    size += len(text)
            turns.append([time.process_time() - began, size])
    view = json.dumps([*map(client.get(path).json().get, VIEW)])
    return {"turns": turns, "view": hashlib.sha256(view.encode()).hexdigest()}


with tempfile.TemporaryDirectory() as folder:
    app = create_app(f"{folder}/games.db", limits=Limits(message_rate=1e6, seconds=600))
    has_deltas = "DeltaMessage" in app.openapi()["components"]["schemas"]
    wishes = ["deltas", "patches"] if has_deltas else ["patches"]
    with TestClient(app, base_url="http://localhost", client=("127.0.0.1", 1)) as client:
        cases = json.load(sys.stdin)
        follow(client, cases[0], "patches")  # Meanwhile the server compiles its engines.
        gc.freeze()  # As `topogames serve` does.
        gc.set_threshold(500, 1, 5000)
        print(json.dumps([[follow(client, case, wish) for wish in wishes] for case in cases]))
"""
"""It plays each case's turns over a socket, in the page's way first and then in the release's."""


def case(game: topogo.Board, start: int) -> dict[str, Any]:
    """The record of a game up to the Time ``start``, and each side's orders in the next turns."""
    board = topogo.Board(game.ruleset)
    turns: dict[float, list[list[Any]]] = {start + n: [[], []] for n in range(TURNS)}
    for time, side, order in game.history:
        if time < start:
            board.advance(until=time)
            board.order(side, order)
        elif time in turns:
            turns[time][side].append(order.to_json())
    board.advance(until=start)
    return {"record": topogo.Record.from_board(board).to_text(), "turns": [*turns.items()]}


def bots_game(level: int) -> topogo.Board:
    board = topogo.Board(f"level{level}")
    topogo.play(board, ["raider", "raider"], 0)
    return board


def steady_game() -> topogo.Board:
    """Each side turns one Fleet round at every turn, so the past grows and the board does not."""
    settings = {"extend": "level2", "time_limit": 2 * LONG_PAST, "stock": 100_000}
    board = topogo.Board(topogo.rulesets.resolve(settings))
    fleets = [board.order(side, topogo.BuildFleet(1))[0].pair or 0 for side in (0, 1)]
    board.advance(until=SHORT_PAST // 2)
    while board.time < LONG_PAST + TURNS:
        for side, fleet in enumerate(fleets):
            board.order(side, topogo.Fly(fleet, int(board.time) % 2))
        board.advance()
    return board


def figures(run: dict[str, Any], chosen: list[bool] | None = None) -> tuple[float, float]:
    """The mean milliseconds and kilobytes of a run's turns, or of those that are ``chosen``."""
    turns = [turn for n, turn in enumerate(run["turns"]) if chosen is None or chosen[n]]
    return 1e3 * mean(seconds for seconds, _ in turns), mean(size for _, size in turns) / 1e3


def compare(name: str, then: float, now: float, unit: str, target: bool = False) -> None:
    figure = f"{then:.1f} {unit} -> {now:.1f} {unit}, {then / now:.1f}x"
    report(name, figure, f"{TARGET}x" if target else "", then / now >= TARGET)


def main() -> None:
    cases = {}
    for level in LEVELS:
        game = bots_game(level)
        cases[f"level {level}, early"] = case(game, int(game.time * 0.2))
        cases[f"level {level}, late"] = case(game, int(game.time * 0.9))
    steady = steady_game()
    cases |= {f"steady, after {past}": case(steady, past) for past in (SHORT_PAST, LONG_PAST)}

    results = zip(cases.items(), *run_both(SCRIPT, [*cases.values()]), strict=True)
    for (name, given), (release,), (page, patched) in results:
        assert release["view"] == page["view"], f"{name}: the view is not the release's"
        is_late, ordering = name.endswith("late"), [any(each) for _, each in given["turns"]]
        compare(f"{name}: time", figures(release)[0], figures(page)[0], "ms", is_late)
        if any(ordering) and not all(ordering):
            then, now = (figures(run, ordering)[0] for run in (release, page))
            compare(f"  in {sum(ordering)} turns with orders", then, now, "ms")
        compare("  size", figures(release)[1], figures(page)[1], "kB", is_late)
        compare("  size as JSON Patch", figures(release)[1], figures(patched)[1], "kB")
