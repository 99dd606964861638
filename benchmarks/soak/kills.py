"""Kill the server under load, again and again, and hold its logs to what the clients were told."""

import asyncio
import json
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from random import Random

import httpx
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from benchmarks.measure import report
from benchmarks.soak.scripts import AETHER, script
from benchmarks.soak.servers import PATIENCE, Server, SoakError
from topogames.core.game import Json

OPTIONS: dict[str, Json] = {"aether": AETHER, "topogo": {"game": "topogo", "extend": "quick"}}
TABLES = {"aether": 16, "topogo": 4}
DROPS = OSError, WebSocketException, httpx.TransportError

Line = tuple[int, int, object]
"""An event's revision and seat, and its move or the Time and the number of its orders."""


@dataclass
class Tally:
    acknowledged: Counter[str]
    logs: dict[str, list[Line]]
    """What each game's log must be."""
    resent: int = 0
    landed: int = 0
    """Requests that were stored before a kill cut off their answer."""
    over: bool = False


def _gist(data: Json) -> object:
    return data["move"] if "move" in data else (data["time"], len(data["orders"]))


class Table:
    """Plays one game after another, as fast as they are answered."""

    def __init__(self, server: Server, game: str, tally: Tally, random: Random) -> None:
        self._server, self._game, self._tally, self._random = server, game, tally, random
        self._sockets: dict[int, ClientConnection] = {}

    async def play(self) -> None:
        while not self._tally.over:
            await self._server.up.wait()
            try:
                self._id, self._tokens = await self._server.new_game(OPTIONS[self._game])
                self._state = await self._server.ask(f"/games/{self._id}")
            except DROPS:
                continue
            moves = script(self._random) if self._game == "aether" else []
            log = self._tally.logs[self._id] = []
            while not (self._state["outcome"] or self._tally.over):
                seat = self._random.choice(self._state["to_act"])
                ply = len(log)
                request = {"type": "moves", "ply": ply, "move": moves[ply]} if moves else None
                request = request or self._orders()
                log.append((await self._submit(seat, request) or ply + 1, seat, _gist(request)))
            await self._leave()

    def _orders(self) -> Json:
        time = self._state["time"]
        send = {"order": "send", "to": self._random.randrange(len(self._state["ruleset"]["nodes"]))}
        return {
            "type": "orders",
            "time": time,
            "orders": [] if time else [send],
            "until": time + 20,
        }

    async def _submit(self, seat: int, request: Json) -> int | None:
        """Send until there is an answer: a revision, or none if an earlier try had counted."""
        tries = 0
        while True:
            await self._server.up.wait()
            try:
                if seat not in self._sockets:
                    self._sockets[seat] = await self._server.sit(
                        self._id, self._tokens[seat], False
                    )
                tries += 1
                self._tally.resent += tries == 2
                await self._sockets[seat].send(json.dumps(request))
                while (reply := json.loads(await self._sockets[seat].recv()))["type"] == "state":
                    self._state = reply["state"]
                if reply["type"] == "done":
                    self._tally.acknowledged[self._game] += 1
                    return int(reply["revision"])
                if reply["status"] == 409 and tries > 1:
                    self._state = await self._server.ask(f"/games/{self._id}")
                    self._tally.landed += 1
                    return None
                if reply["status"] != 429:
                    raise SoakError(f"game {self._id}: {request} was answered by {reply}")
                tries -= 1
                await asyncio.sleep(0.1)
            except DROPS:
                await self._leave()

    async def _leave(self) -> None:
        while self._sockets:
            with suppress(*DROPS):
                await self._sockets.popitem()[1].close()


def audit(db: Path, logs: dict[str, list[Line]]) -> list[str]:
    """Where the stored logs differ from what the clients were told. It reads the file itself."""
    query = "SELECT revision, seat, data FROM events WHERE game_id = ? ORDER BY revision"
    with closing(sqlite3.connect(db)) as connection:
        (health,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        faults = [] if health == "ok" else [f"the database is damaged: {health}"]
        for game_id, told in logs.items():
            rows = connection.execute(query, [game_id])
            stored = [(revision, seat, _gist(json.loads(data))) for revision, seat, data in rows]
            if wrong := next(((a, b) for a, b in zip_longest(told, stored) if a != b), None):
                faults.append(f"game {game_id}: told {wrong[0]}, but stored {wrong[1]}")
    return faults


async def torment(server: Server, kills: int, seed: int, games: Sequence[str]) -> Tally:
    """Each kill comes within half a second of when every kind of game is moving again."""
    random, tally = Random(seed), Tally(Counter(), {})
    async with asyncio.timeout(PATIENCE) as limit, asyncio.TaskGroup() as group:
        for game in games:
            for _ in range(TABLES[game]):
                group.create_task(Table(server, game, tally, Random(random.random())).play())
        for _ in range(kills):
            before = tally.acknowledged.copy()
            while any(tally.acknowledged[game] == before[game] for game in games):
                await asyncio.sleep(0.01)
            await asyncio.sleep(random.uniform(0, 0.5))
            await server.kill()
            await server.start()
            limit.reschedule(asyncio.get_running_loop().time() + PATIENCE)
        tally.over = True
    return tally


async def run(folder: Path, kills: int, seed: int) -> list[str]:
    async with Server(folder, "kills") as server:
        tally = await torment(server, kills, seed, list(OPTIONS))
    faults = audit(server.db, tally.logs)
    print(f"kills: {kills}, in {len(tally.logs):,} games")
    report("acknowledged", ", ".join(f"{n:,} in {game}" for game, n in tally.acknowledged.items()))
    report("sent again", f"{tally.resent:,}, of which {tally.landed:,} had been stored")
    report("logs with a move lost or doubled", str(len(faults)), "none", not faults)
    return faults + server.complaints()
