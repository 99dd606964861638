"""Servers in processes of their own, on loopback, and the little that every client does."""

import asyncio
import json
import re
import secrets
import sys
from contextlib import suppress
from pathlib import Path
from typing import Self

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect

from topogames.core.game import Json

PATIENCE = 120.0
"""For any one answer. It allows for the engines to compile."""
ROOT = Path(__file__).parents[2]


class SoakError(Exception):
    """The server did something that it never should."""


class Server:
    """Each start takes a free port, so `url` changes."""

    url: str
    process: psutil.Process

    def __init__(self, folder: Path, name: str, *command: str) -> None:
        self.db, self._log = folder / f"{name}.db", folder / f"{name}.log"
        serve = "topogames", "serve", "--port", "0", "--no-browser", "--db", str(self.db)
        self._command = command or serve
        self.up = asyncio.Event()
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=4, keepalive_expiry=2)
        self.http = httpx.AsyncClient(timeout=PATIENCE, trust_env=False, limits=limits)

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()
        await self.http.aclose()

    async def start(self) -> None:
        with self._log.open("a") as log:
            command = sys.executable, "-m", *self._command
            self._child = await asyncio.create_subprocess_exec(
                *command, cwd=ROOT, stdout=asyncio.subprocess.PIPE, stderr=log
            )
        assert self._child.stdout
        address = re.search(rb"http://127\.0\.0\.1:\d+", await self._child.stdout.readline())
        if not address:
            await self.kill()
            raise SoakError(f"the server did not start: {self._log.read_text()}")
        self.url, self.process = address[0].decode(), psutil.Process(self._child.pid)
        self.up.set()

    async def kill(self) -> None:
        self.up.clear()
        with suppress(ProcessLookupError):
            self._child.kill()
        await self._child.wait()

    def cpu(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system

    def complaints(self) -> list[str]:
        """What it wrote to its log, if that includes a traceback."""
        text = self._log.read_text()
        return [f"the server logged:\n{text[-3000:]}"] if "Traceback" in text else []

    async def ask(self, route: str, body: Json | None = None, token: str | None = None) -> Json:
        """A POST if there is a ``body``, and otherwise a GET."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        method = "GET" if body is None else "POST"
        reply = await self.http.request(
            method, f"{self.url}/api{route}", json=body, headers=headers
        )
        if not reply.is_success:
            raise SoakError(f"{method} {route}: {reply.status_code} {reply.text}")
        answer: Json = reply.json()
        return answer

    async def new_game(self, options: Json) -> tuple[str, list[str]]:
        """The id of a game between two people, and their tokens."""
        game, guest = await self.ask("/games", options), secrets.token_urlsafe(24)
        await self.ask(f"/games/{game['id']}/join", {"invite": game["invite"], "token": guest})
        return game["id"], [game["token"], guest]

    async def sit(self, game_id: str, token: str, patches: bool) -> ClientConnection:
        """A socket that has said hello and has had its first state."""
        url = f"{self.url.replace('http', 'ws', 1)}/api/games/{game_id}/socket"
        socket = await connect(
            url, proxy=None, ping_interval=None, open_timeout=PATIENCE, max_size=None
        )
        await socket.send(json.dumps({"type": "hello", "token": token, "patches": patches}))
        if (first := json.loads(await socket.recv()))["type"] != "state":
            raise SoakError(f"hello was answered by {first}")
        return socket

    async def engines(self) -> None:
        """Wait until both games' compiled code is loaded."""
        await self.ask("/aether/marks?time=0.05")
        game = await self.ask("/games", {"game": "topogo", "players": ["me", "me"]})
        await self.ask(f"/games/{game['id']}/nodes", token=game["token"])
