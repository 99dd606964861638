"""Crowds and greedy clients, and what each costs a game that has nothing to do with them."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from socket import SO_RCVBUF, SOL_SOCKET
from time import perf_counter

from websockets.exceptions import ConnectionClosed

from benchmarks.measure import report
from benchmarks.soak.scripts import shuffle
from benchmarks.soak.servers import RefusedError, Server, SoakError
from topogames.core.game import Json
from topogames.server.protocol import STALL

LONG_GAME = 9990
TOPOGO = {"game": "topogo", "extend": "level2", "players": ["me", "open"], "seed": 1}


@asynccontextmanager
async def bystander(server: Server) -> AsyncIterator[None]:
    """Meanwhile, another game makes twenty moves a second."""
    options = {"game": "aether", "draw_after": None, "players": ["me", "me"]}
    game, waits = await server.ask("/games", options), [0.0]
    socket = await server.sit(game["id"], game["token"], True)

    async def play() -> None:
        for ply, move in enumerate(shuffle(LONG_GAME)):
            began = perf_counter()
            await socket.send(json.dumps({"type": "moves", "ply": ply, "move": move}))
            while json.loads(await socket.recv())["type"] != "done":
                pass
            waits.append(perf_counter() - began)
            await asyncio.sleep(0.05)

    task = asyncio.create_task(play())
    yield
    task.cancel()
    report("another game's longest wait", f"{max(waits):.3f} s", "0.1 s", max(waits) <= 0.1)


async def _import_long_game(server: Server) -> str:
    record = f'[Size "12"] [DrawAfter "off"] {" ".join(shuffle(LONG_GAME))} *'
    game_id: str = (await server.ask("/aether/import", record))["games"][0]["id"]
    return game_id


async def long_game(server: Server) -> None:
    """30 spectators open an imported game of 9,990 plies."""
    game_id = await _import_long_game(server)

    async def watch() -> int:
        async with await server.connect(game_id) as socket:
            return sum([len(part) async for part in socket.recv_streaming(decode=False)])

    async with bystander(server):
        began, sizes = perf_counter(), await asyncio.gather(*(watch() for _ in range(30)))
    report("all served", f"{min(sizes) / 1e6:.1f} MB each, in {perf_counter() - began:.1f} s")


async def deaf_sockets(server: Server) -> None:
    """100 sockets ask for that game, and never read."""
    game_id = await _import_long_game(server)
    await server.ask(f"/games/{game_id}")
    before, sockets = server.memory(), []
    for _ in range(100):
        sockets.append(socket := await server.connect(game_id))
        socket.transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_RCVBUF, 4096)
        socket.transport.pause_reading()
    await asyncio.sleep(STALL / 2)
    grown = (server.memory() - before) / 1e6
    await asyncio.sleep(STALL)
    left = (await server.ask(f"/games/{game_id}?history=false"))["spectators"]
    report("memory grew by", f"{grown:.0f} MB")
    report("sockets kept", str(left), "none", not left)
    for socket in sockets:
        socket.transport.abort()


async def _status(server: Server, route: str, body: Json | str | None, **options: str) -> int:
    try:
        await server.ask(route, body, **options)
    except RefusedError as refusal:
        return refusal.status
    return 200


async def imports(server: Server) -> None:
    """One address imports 1,000 unfinished games ten times."""
    statuses: Counter[int] = Counter()
    async with bystander(server):
        for batch in range(10):
            text = "".join(f'[Size "5"] [Round "{batch}.{n}"] 1. a1xb3 *\n' for n in range(1000))
            statuses[await _status(server, "/aether/import", text, address="192.0.2.1")] += 1
    other = await _status(server, "/games", {"game": "aether"}, address="192.0.2.2")
    report("imports taken", f"{statuses[200]} of 10")
    report("another address's new game", f"status {other}", "200", other == 200)


async def _turns(server: Server, game_id: str, tokens: list[str], turns: int) -> None:
    """Both sides end their turns, and a refusal is counted."""
    time, refused, longest = 0.0, 0, 0.0
    for _ in range(turns):
        for token in tokens:
            began, body = perf_counter(), {"time": time, "orders": [], "until": time + 1}
            route = f"/games/{game_id}/orders"
            while await _status(server, route, body, token=token, address="192.0.2.2") == 429:
                refused += 1
            longest = max(longest, perf_counter() - began)
        time += 1
    report(
        "orders refused", f"{refused}, and the slowest took {longest:.2f} s", "none", not refused
    )


async def flood(server: Server) -> None:
    """One address keeps 60 searches and orders waiting, while another plays and asks the coach."""
    games = [await server.ask("/games", TOPOGO | {"players": ["me", "me"]}) for _ in range(30)]

    async def pester(route: str, body: Json | None, token: str = "") -> None:
        while True:
            if await _status(server, route, body, token=token, address="192.0.2.1") == 429:
                await asyncio.sleep(0.3)
            await asyncio.sleep(0.2)

    hold = {"time": 0, "orders": [{"order": "agree", "winner": 0}] * 20, "ready": False}
    pests = [pester(f"/games/{game['id']}/orders", hold, game["token"]) for game in games]
    pests += (pester("/aether/marks?time=1", None) for _ in games)
    tasks = list(map(asyncio.create_task, pests))
    await asyncio.sleep(1)
    await _turns(server, *await server.new_game(TOPOGO), 10)
    began = perf_counter()
    status = await _status(server, "/aether/marks?time=0.1", None, address="192.0.2.2")
    report("a search", f"status {status} in {perf_counter() - began:.1f} s", "200", status == 200)
    for task in tasks:
        task.cancel()


async def spectators(server: Server) -> None:
    """300 spectators follow a game of TopoGo."""
    game_id, tokens = await server.new_game(TOPOGO)

    async def watch() -> None:
        with suppress(ConnectionClosed):
            async with await server.connect(game_id, deltas=True) as socket:
                async for _ in socket:
                    pass

    tasks = [asyncio.create_task(watch()) for _ in range(300)]
    while (await server.ask(f"/games/{game_id}"))["spectators"] < len(tasks):
        await asyncio.sleep(0.2)
    async with bystander(server):
        await _turns(server, game_id, tokens, 40)
    for task in tasks:
        task.cancel()


async def free_orders(server: Server) -> None:
    """A side repeats `agree`."""
    game, taken = await server.ask("/games", TOPOGO), 0
    hold = {"time": 0, "orders": [{"order": "agree", "winner": 0}] * 100, "ready": False}
    while await _status(server, f"/games/{game['id']}/orders", hold, token=game["token"]) == 200:
        if (taken := taken + 100) > 5000:
            raise SoakError("orders are taken without limit")
    report("orders taken in a turn", f"{taken:,}")


SCENES = long_game, deaf_sockets, imports, flood, spectators, free_orders
