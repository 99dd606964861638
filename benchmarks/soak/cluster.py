"""Kill workers and PostgreSQL under load, during tournaments, and audit what was stored."""

import asyncio
import json
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from random import Random

import psutil
import psycopg

from benchmarks.measure import report
from benchmarks.soak.kills import DROPS
from benchmarks.soak.postgres import MISSING, Postgres, find_programs
from benchmarks.soak.servers import PATIENCE, RefusedError, Server, SoakError
from topogames.core.game import Json
from topogames.server.club import members
from topogames.server.storage import open_database

WORKERS, ENTRANTS, BOT_GAMES = 2, 9, 12
CLOCK = {"initial": 5, "increment": 0.5}
"""Short, so that a clock which ran through two outages would fall."""
THINKING = 0.1
PASSWORD = "soak password"


@dataclass
class Run:
    server: Server
    random: Random
    acknowledged: list[tuple[str, int, str]] = field(default_factory=list)
    """Each move's game, revision and target cell."""

    async def ask(self, route: str, body: Json | None = None, token: str | None = None) -> Json:
        """Ask until the server is there to answer."""
        while True:
            try:
                return await self.server.ask(route, body, token)
            except RefusedError as refusal:
                if refusal.status != 503:
                    raise
            except DROPS:
                pass
            await asyncio.sleep(0.1)

    async def play(self, game_id: str, token: str) -> None:
        while True:
            with suppress(RefusedError, *DROPS):
                return await self._play_until_dropped(game_id, token)
            await asyncio.sleep(0.1)

    async def _play_until_dropped(self, game_id: str, token: str) -> None:
        async with await self.server.connect(game_id, token=token) as socket:
            state: Json = {}
            target = None
            async for text in socket:
                message = json.loads(text)
                if message["type"] == "error":
                    if message["status"] not in (409, 503):
                        raise SoakError(f"game {game_id}: {message}")
                    raise RefusedError(str(text), message["status"])
                state = message.get("state", state)
                if message["type"] == "done" and target:
                    self.acknowledged.append((game_id, message["revision"], target))
                    target = None
                if not target and state["outcome"]:
                    return
                if not target and state["seat"] in state["to_act"]:
                    await asyncio.sleep(THINKING)
                    source, targets = self.random.choice(list(state["legal"].items()))
                    move = f"{source}-{(target := self.random.choice(targets))}"
                    request = {"type": "moves", "ply": len(state["moves"]), "move": move}
                    await socket.send(json.dumps(request))
        raise RefusedError("the socket closed", 503)

    async def play_bots(self) -> None:
        options = {"game": "aether", "size": 5, "players": ["me", "random"], "clock": CLOCK}
        while True:
            game = await self.ask("/games", options)
            await self.play(game["id"], game["token"])

    async def attend(self, token: str) -> None:
        while True:
            for game in (await self.ask("/club", token=token))["playing"]:
                await self.play(game["id"], token)
            await asyncio.sleep(0.3)

    async def organise(self, organiser: str, entrants: list[str]) -> None:
        """One tournament after another. A request that was stored but not answered is repeated."""
        terms = {"game": "aether", "ruleset": {"size": 5}, "clock": CLOCK, "title": "Soak"}
        while True:
            body = terms | {"rounds": 4, "pause": 0, "start_within": 10, "both_seats": True}
            url = f"/tournaments/{(await self.ask('/tournaments', body, organiser))['id']}"
            for token in entrants:
                await self.ask(f"{url}/enter", {}, token)
            with suppress(RefusedError):
                await self.ask(f"{url}/start", {}, organiser)
            while (await self.ask(url))["status"] != "finished":
                await asyncio.sleep(1)


def audit(
    url: str, acknowledged: list[tuple[str, int, str]]
) -> tuple[dict[str, list[object]], int]:
    """What went wrong, by kind, and the number of games in tournaments."""
    with psycopg.connect(url) as connection:
        events = connection.execute(
            "SELECT game_id, revision, kind, seat, data FROM events ORDER BY 1, 2"
        ).fetchall()
        boards = connection.execute(
            "SELECT tournament, round, leg, first, second, game_id FROM pairings"
        ).fetchall()
        games = connection.execute("SELECT id FROM games WHERE tournament IS NOT NULL").fetchall()
    moves = {(game, revision): data.get("move", "") for game, revision, _, _, data in events}
    seated = Counter((*board[:3], player) for board in boards for player in board[3:5] if player)
    faults: dict[str, list[object]] = {
        "acknowledged moves lost": [
            each for each in acknowledged if not moves.get(each[:2], "").endswith(each[2])
        ],
        "seats that moved twice": [b for a, b in pairwise(events) if (a[0], a[3]) == (b[0], b[3])],
        "flags fallen": [event for event in events if event[2] == "timeout"],
        "pairings doubled or lost": [
            *(key for key, count in seated.items() if count > 1),
            *({game for (game,) in games} ^ {board[5] for board in boards if board[5]}),
        ],
    }
    return faults, len(games)


async def _kill(run: Run, postgres: Postgres, times: int) -> Counter[str]:
    """A kill comes soon after moves are acknowledged again, often while a worker is starting."""
    killed: Counter[str] = Counter()
    for _ in range(times):
        async with asyncio.timeout(PATIENCE):
            before = len(run.acknowledged)
            while len(run.acknowledged) < before + 30:
                await asyncio.sleep(0.05)
        await asyncio.sleep(run.random.uniform(0, 2))
        if run.random.random() < 1 / 3:
            await asyncio.to_thread(postgres.kill)
            await asyncio.sleep(run.random.uniform(0, 2))
            await asyncio.to_thread(postgres.start)
            killed["of the database"] += 1
        else:
            while not (workers := run.server.workers()):
                await asyncio.sleep(0.1)
            with suppress(psutil.NoSuchProcess):
                run.random.choice(workers).kill()
            killed["of a worker"] += 1
    return killed


async def run(folder: Path, kills: int, seed: int) -> list[str]:
    if not find_programs():
        return [MISSING]
    with Postgres() as postgres:
        with closing(open_database(url := postgres.new_database())) as database:
            members.make_organiser(database, "Organiser", PASSWORD, 0)
            members.set_sign_up(database, "open")
        async with Server(folder, "cluster", db=url, workers=WORKERS) as server:
            soak, tokens = Run(server, Random(seed)), []
            for number in range(ENTRANTS):
                body = {"name": f"Bot {number}", "password": PASSWORD, "bot": True}
                tokens.append((await server.ask("/club/sign-up", body))["token"])
            session = await server.ask("/club/sign-in", {"name": "Organiser", "password": PASSWORD})
            server.http.cookies.clear()
            async with asyncio.TaskGroup() as group:
                clients = [soak.organise(session["token"], tokens), *map(soak.attend, tokens)]
                clients += (soak.play_bots() for _ in range(BOT_GAMES))
                tasks = list(map(group.create_task, clients))
                killed = await _kill(soak, postgres, kills)
                for task in tasks:
                    task.cancel()
        faults, games = audit(url, soak.acknowledged)
    print(f"cluster: {', '.join(f'{count} kills {whom}' for whom, count in killed.items())}")
    report("acknowledged", f"{len(soak.acknowledged):,} moves, with {games} games in tournaments")
    for what, found in faults.items():
        report(what, str(len(found)), "none", not found)
    return [f"{what}: {found[:5]}" for what, found in faults.items() if found] + server.complaints()
