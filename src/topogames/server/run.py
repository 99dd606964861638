"""Listening on a socket, and stopping promptly."""

import errno
import os
import socket
from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from topogames.core.errors import InputError, quoted
from topogames.server.app import create_app


def run(host: str, ports: list[int], db: Path | None, on_listening: Callable[[str], None]) -> None:
    """Serve on the first of ``ports`` that is free, until a signal comes."""
    with _listen(host, ports) as listener:
        bound, port = listener.getsockname()[:2]
        address = ip_address(bound)
        if address.is_unspecified:
            bound = "127.0.0.1" if address.version == 4 else "::1"
        url = f"http://[{bound}]:{port}/" if address.version == 6 else f"http://{bound}:{port}/"
        app = create_app(db, loopback=address.is_loopback)
        _Server(app, lambda: on_listening(url)).run([listener])


def _listen(host: str, ports: list[int]) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, ports[0], type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise InputError(f"can't listen on {quoted(host)}: no such address is known") from error
    family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    try:
        return socket.create_server(address, family=family)
    except OSError as error:
        if len(ports) > 1:
            return _listen(host, ports[1:])
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"port {ports[0]} is in use; choose another with --port") from error
        cause = os.strerror(error.errno) if error.errno else error
        raise InputError(f"can't listen on {quoted(host)}, port {ports[0]}: {cause}") from error


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI, on_listening: Callable[[], None]) -> None:
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=3)
        super().__init__(config)
        self._watchers = app.state.services.watchers
        self._on_listening = on_listening

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_listening()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._watchers.close()
        await super().shutdown(sockets)
