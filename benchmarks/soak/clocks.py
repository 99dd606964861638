"""What restarts, absent players and a change of the system's time do to games.

Run as a module, it is `topogames` with a system time that jumps by an hour at SIGUSR1.
"""

import asyncio
import signal
import time
from time import perf_counter

from benchmarks.measure import report
from benchmarks.soak.scripts import AETHER, shuffle
from benchmarks.soak.servers import Server
from topogames import topogo

LATE_GAMES = 33


async def _thinking(server: Server) -> str:
    """The route of a game in which the first seat's clock has just begun to run."""
    game_id, tokens = await server.new_game(AETHER | {"clock": {"initial": 600}})
    for ply, move in enumerate(shuffle(2)):
        await server.ask(f"/games/{game_id}/moves", {"ply": ply, "move": move}, tokens[ply])
    return f"/games/{game_id}"


async def _used(server: Server, route: str) -> float:
    remaining: list[float] = (await server.ask(route))["clock"]["remaining"]
    return 600 - remaining[0]


async def restart(server: Server) -> None:
    """A kill after 31 s of thought, with 33 late games of TopoGo in progress."""
    route, began = await _thinking(server), perf_counter()
    finished = await asyncio.to_thread(topogo.play, topogo.Board("level2"), ["raider"] * 2, 1)
    late = finished.at(round(0.9 * finished.time))
    record = topogo.Record.from_board(late).to_text()
    original = (await server.ask("/topogo/import", record))["id"]
    branch, games = {"time": late.time, "players": ["me", "raider"]}, []
    token = (await server.ask(f"/games/{original}/resume", {}))["token"]
    for _ in range(LATE_GAMES):
        games.append(await server.ask(f"/games/{original}/branch", branch, token))
    await asyncio.sleep(began + 31 - perf_counter())
    thought = await _used(server, route)
    await server.kill()
    began = perf_counter()
    await server.start()
    kept = await _used(server, route)
    game = await server.ask("/games", {"game": "aether", "players": ["careful", "me"]})
    await server.ask(f"/games/{game['id']}?after=0")
    took = perf_counter() - began
    report("an Aether bot moves after", f"{took:.1f} s", "5 s", took <= 5)
    for number, game in enumerate(games):
        body = {"time": late.time, "orders": []}
        await server.ask(f"/games/{game['id']}/orders?history=false", body, game["token"])
        if not number:
            took = perf_counter() - began
            report("TopoGo takes orders after", f"{took:.1f} s", "5 s", took <= 5)
    report(
        "all have gone on after",
        f"{perf_counter() - began:.1f} s, in {server.memory() / 1e6:.0f} MB",
    )
    report("thought kept", f"{kept:.1f} of {thought:.1f} s", "within 5 s", abs(thought - kept) <= 5)
    report("outage shown", f"{(await server.ask(route))['outage']} s")


async def no_show(server: Server) -> None:
    """A friend joins a timed game, and nobody moves."""
    game_id, _ = await server.new_game(AETHER | {"clock": {"initial": 60}})
    began, state = perf_counter(), await server.ask(f"/games/{game_id}")
    while not state["outcome"]:
        state = await server.ask(f"/games/{game_id}?after=0")
    report("ended by", f"{state['outcome']['ending']}, after {perf_counter() - began:.0f} s")


async def time_change(server: Server) -> None:
    """The system's time jumps forward by an hour, and back."""
    route, began = await _thinking(server), perf_counter()
    for _ in range(2):
        server.process.send_signal(signal.SIGUSR1)
        await asyncio.sleep(2.5)
        error = abs(await _used(server, route) - (perf_counter() - began))
        report("the clock is off by", f"{error:.2f} s", "0.5 s", error < 0.5)


SCENES = restart, no_show, time_change

if __name__ == "__main__":
    from topogames.cli import main

    offset, true_time = [0], time.time
    time.time = lambda: true_time() + offset[0]
    signal.signal(signal.SIGUSR1, lambda *_: offset.insert(0, 3600 - offset[0]))
    main()
