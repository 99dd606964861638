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


class RefusedError(SoakError):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Server:
    """Each start takes a free port, so `url` changes."""

    url: str
    process: psutil.Process

    def __init__(
        self, folder: Path, name: str, module: str = "topogames", db: str = "", workers: int = 1
    ) -> None:
        self.db, self._log = folder / f"{name}.db", folder / f"{name}.log"
        options = "--port", "0", "--no-browser", "--db", db or str(self.db)
        self._command = module, "serve", *options, "--workers", str(workers)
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

    def workers(self) -> list[psutil.Process]:
        found = []
        for child in self.process.children():
            with suppress(psutil.NoSuchProcess):
                found += [child] * ("spawn_main" in " ".join(child.cmdline()))
        return found

    def cpu(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in (self.process, *self.workers()))

    def memory(self) -> int:
        return sum(each.memory_info().rss for each in (self.process, *self.workers()))

    def complaints(self) -> list[str]:
        """What it wrote to its log, if that includes a traceback."""
        text = self._log.read_text()
        return [f"the server logged:\n{text[-3000:]}"] if "Traceback" in text else []

    async def ask(
        self,
        route: str,
        body: Json | str | None = None,
        token: str | None = None,
        address: str | None = None,
    ) -> Json:
        """A POST if there is a ``body``, and otherwise a GET. A proxy adds ``address``."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"X-Forwarded-For": address} if address else {}
        method, url = "GET" if body is None else "POST", f"{self.url}/api{route}"
        content: Json = {"content" if isinstance(body, str) else "json": body}
        reply = await self.http.request(method, url, headers=headers, **content)
        if not reply.is_success:
            raise RefusedError(f"{method} {route}: {reply.text}", reply.status_code)
        answer: Json = reply.json()
        return answer

    async def new_game(self, options: Json) -> tuple[str, list[str]]:
        """The id of a game between two people, and their tokens."""
        game, guest = await self.ask("/games", options), secrets.token_urlsafe(24)
        await self.ask(f"/games/{game['id']}/join", {"invite": game["invite"], "token": guest})
        return game["id"], [game["token"], guest]

    async def connect(self, game_id: str, **hello: object) -> ClientConnection:
        """A socket that has said hello."""
        url = f"{self.url.replace('http', 'ws', 1)}/api/games/{game_id}/socket"
        socket = await connect(
            url, proxy=None, ping_interval=None, open_timeout=PATIENCE, max_size=None
        )
        await socket.send(json.dumps({"type": "hello", **hello}))
        return socket

    async def sit(self, game_id: str, token: str, patches: bool) -> ClientConnection:
        """A socket that has had its first state."""
        socket = await self.connect(game_id, token=token, patches=patches)
        if (first := json.loads(await socket.recv()))["type"] != "state":
            raise SoakError(f"hello was answered by {first}")
        return socket

    async def engines(self) -> None:
        """Wait until both games' compiled code is loaded."""
        await self.ask("/aether/marks?time=0.05")
        game = await self.ask("/games", {"game": "topogo", "players": ["me", "me"]})
        await self.ask(f"/games/{game['id']}/nodes", token=game["token"])
