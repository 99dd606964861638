"""Many Aether games at once, each with a move a second.

A move is timed from when it was due, so a stall counts against every move that it holds up.
"""

import asyncio
import json
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from time import perf_counter

import psutil
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from benchmarks.measure import report
from benchmarks.soak.postgres import Postgres
from benchmarks.soak.scripts import AETHER, position_after, script
from benchmarks.soak.servers import PATIENCE, Server, SoakError

TARGET_MS, TARGET_MB = 50, 500
SCRIPTS = 100
WORKERS = {"postgres": 1, "workers": 2}
"""The parts that run on PostgreSQL."""
SEATED_AT_ONCE = 8


@dataclass
class Figures:
    acknowledged: list[float] = field(default_factory=list)
    seen: list[float] = field(default_factory=list)
    replaced: int = 0
    cpu: float = 0
    memory: int = 0
    work: Counter[str] = field(default_factory=Counter)


class Player:
    """Notes when an awaited message comes. It searches the text, which is cheaper than parsing."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self._mark = ""
        self._arrival: asyncio.Future[float] = asyncio.Future()
        self._reader = asyncio.create_task(self._read())

    def expect(self, mark: str) -> asyncio.Future[float]:
        self._mark, self._arrival = mark, asyncio.Future()
        return self._arrival

    async def _read(self) -> None:
        fault = "the server closed a socket"
        with suppress(ConnectionClosed):
            async for text in self.socket:
                assert isinstance(text, str)
                if text.startswith('{"type":"error"'):
                    fault = text
                    break
                if self._mark and self._mark in text and not self._arrival.done():
                    self._arrival.set_result(perf_counter())
        if self._mark and not self._arrival.done():
            self._arrival.set_exception(SoakError(fault))


class Table:
    """One game after another."""

    def __init__(self, server: Server, scripts: list[list[str]], random: Random) -> None:
        self._server, self._scripts, self._random = server, scripts, random
        self._players: list[Player] = []

    async def seat(self, midway: bool = False) -> None:
        """If the first games are set up ``midway``, some end in every second."""
        await self.leave()
        moves = self._random.choice(self._scripts)
        skipped = self._random.randrange(0, len(moves), 2) if midway else 0
        start = {"position": position_after(moves[:skipped])} if skipped else {}
        game_id, tokens = await self._server.new_game(AETHER | start)
        self._players = [Player(await self._server.sit(game_id, each, True)) for each in tokens]
        self._moves, self._ply = moves[skipped:], 0

    async def leave(self) -> None:
        for player in self._players:
            await player.socket.close()

    async def play(self, first: float, moves: int, figures: Figures) -> None:
        for due in (first + second for second in range(moves)):
            await asyncio.sleep(due - perf_counter())
            ply = self._ply
            mover, opponent = self._players[ply % 2], self._players[1 - ply % 2]
            done, seen = mover.expect('{"type":"done"'), opponent.expect('"/revision"')
            request = {"type": "moves", "ply": ply, "move": self._moves[ply]}
            await mover.socket.send(json.dumps(request))
            figures.acknowledged.append(await done - due)
            figures.seen.append(await seen - due)
            self._ply += 1
            if self._ply == len(self._moves):
                await self.seat()
                figures.replaced += 1


async def _bots(server: Server, work: Counter[str]) -> None:
    while True:
        options = {"game": "topogo", "extend": "level3", "seed": work["bots' turns"]}
        sides = len((await server.ask("/topogo/rulesets"))["rulesets"]["level3"]["sides"])
        game = await server.ask("/games", options | {"players": ["master"] * sides})
        while not game["outcome"]:
            before = game["revision"]
            game = await server.ask(f"/games/{game['id']}?after={before}")
            work["bots' turns"] += game["revision"] - before


async def _previews(server: Server, work: Counter[str]) -> None:
    game = await server.ask("/games", {"game": "topogo", "extend": "level3", "seed": 1})
    while True:
        await server.ask(f"/games/{game['id']}/nodes", token=game["token"])
        order = {"order": "send", "to": 0}
        await server.ask(f"/games/{game['id']}/preview", {"order": order}, game["token"])
        work["previews"] += 1
        await asyncio.sleep(0.25)


async def _coach(server: Server, work: Counter[str]) -> None:
    while True:
        await server.ask("/aether/marks?time=1")
        work["searches"] += 1


async def _memory(server: Server, figures: Figures) -> None:
    while True:
        figures.memory = max(figures.memory, server.memory())
        await asyncio.sleep(0.5)


async def measure(server: Server, games: int, seconds: int, seed: int, part: str) -> Figures:
    random, figures = Random(seed), Figures()
    scripts = [script(random) for _ in range(min(games, SCRIPTS))]
    tables = [Table(server, scripts, Random(random.random())) for _ in range(games)]
    for at in range(0, games, SEATED_AT_ONCE):
        seating = (table.seat(part == "churn") for table in tables[at : at + SEATED_AT_ONCE])
        await asyncio.gather(*seating)
    async with asyncio.timeout(seconds + PATIENCE), asyncio.TaskGroup() as group:
        chores = (_bots, _previews, _coach) if part == "heavy" else ()
        background = [group.create_task(chore(server, figures.work)) for chore in chores]
        background.append(group.create_task(_memory(server, figures)))
        start, cpu = perf_counter() + 0.2, server.cpu()
        plays = (table.play(start + random.random(), seconds, figures) for table in tables)
        await asyncio.wait([group.create_task(play) for play in plays])
        figures.cpu = server.cpu() - cpu
        for task in background:
            task.cancel()
    await asyncio.gather(*(table.leave() for table in tables))
    return figures


def _percentile(times: list[float], share: float) -> float:
    return 1000 * sorted(times)[int(share * (len(times) - 1))]


def _show(name: str, figures: Figures, judged: bool) -> None:
    print(f"{name}: {len(figures.seen):,} moves, {figures.replaced} games replaced")
    for label, times in (("acknowledged", figures.acknowledged), ("seen", figures.seen)):
        median, p99, worst = (_percentile(times, share) for share in (0.5, 0.99, 1))
        text = f"p99 {p99:.1f} ms (median {median:.1f}, worst {worst:.0f})"
        report(label, text, f"{TARGET_MS} ms" if judged else "", p99 < TARGET_MS)
    size = figures.memory / 1e6
    report("peak memory", f"{size:.0f} MB", f"{TARGET_MB} MB" if judged else "", size < TARGET_MB)
    report("server's CPU time", f"{1000 * figures.cpu / len(figures.seen):.2f} ms a move")
    if figures.work:
        report("meanwhile", ", ".join(f"{n} {what}" for what, n in sorted(figures.work.items())))


async def run(folder: Path, part: str, games: int, seconds: int, seed: int) -> list[str]:
    """``part`` is echo, load, churn, heavy, postgres or workers."""
    with ExitStack() as stack:
        db = stack.enter_context(Postgres()).new_database() if part in WORKERS else ""
        module = "benchmarks.soak.echo" if part == "echo" else "topogames"
        async with Server(folder, part, module, db, WORKERS.get(part, 1)) as server:
            if part != "echo":
                await server.engines()
            database = -_cpu_of_postgres()
            figures = await measure(server, games, seconds, seed, part)
            database += _cpu_of_postgres()
    _show(f"{part}, {games} games for {seconds} s", figures, judged=part in ("load", "churn"))
    if db:
        report("PostgreSQL's CPU time", f"{1000 * database / len(figures.seen):.2f} ms a move")
    return server.complaints()


def _cpu_of_postgres() -> float:
    own = [each for each in psutil.Process().children(recursive=True) if each.name() == "postgres"]
    return sum(sum(each.cpu_times()[:2]) for each in own)
