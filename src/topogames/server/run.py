"""Listening on a socket, and stopping promptly."""

import errno
import gc
import os
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from typing import Any

import uvicorn
from fastapi import FastAPI

from topogames.core.errors import InputError, quoted
from topogames.server.app import create_app
from topogames.server.limits import MAX_BODY, Limits
from topogames.server.protocol import SocketProtocol
from topogames.server.site import Site, lan_addresses
from topogames.server.storage import Location, is_url, open_database
from topogames.server.workers import supervise

SWITCH_INTERVAL = 0.0005
"""How long a simulating thread keeps the interpreter from one that has a move to handle."""


def run(
    host: str,
    ports: list[int],
    db: Location,
    on_listening: Callable[[str, str | None], None],
    public_url: str | None = None,
    hosts: Sequence[str] = (),
    limits: Limits | None = None,
    workers: int = 1,
) -> None:
    """Serve on the first of ``ports`` that is free, until a signal comes.

    ``on_listening`` is given the address for this machine, and that for others if there is one.
    """
    if workers > 1 and not is_url(db):
        raise InputError("several workers need PostgreSQL: give its URL as --db")
    with _listen(host, ports) as listener:
        bound, port = listener.getsockname()[:2]
        loopback = ip_address(bound).is_loopback
        own = [] if loopback else [n for n in (host, socket.gethostname()) if n and ":" not in n]
        url, lan_url = addresses(bound, port)
        shared = Site(loopback, public_url, hosts).public_url or lan_url
        options = {"loopback": loopback, "public_url": public_url, "hosts": [*hosts, *own]}
        serve = partial(_serve, listener, db, options | {"limits": limits}, lan_url)
        if workers == 1:
            serve(partial(on_listening, url, shared))
        else:
            open_database(db).close()  # A refusal comes once, and an upgrade before any worker.
            supervise(serve, workers, partial(on_listening, url, shared))


def _serve(
    listener: socket.socket,
    db: Location,
    options: dict[str, Any],
    lan_url: str | None,
    on_listening: Callable[[], None],
) -> None:
    app = create_app(db, **options)
    app.state.services.site.lan_url = lan_url
    _Server(app, on_listening).run([listener])


def addresses(bound: str, port: int) -> tuple[str, str | None]:
    """The URL of a listening socket for this machine, and for others on its network."""
    address = ip_address(bound)
    if address.is_unspecified:
        bound = "127.0.0.1" if address.version == 4 else "::1"
    url = f"http://[{bound}]:{port}" if address.version == 6 else f"http://{bound}:{port}"
    if address.is_unspecified and address.version == 4:
        return f"{url}/", next((f"http://{each}:{port}" for each in lan_addresses()), None)
    return f"{url}/", None if address.is_loopback or address.is_unspecified else url


def _tune_process() -> None:
    sys.setswitchinterval(SWITCH_INTERVAL)
    # A full collection stops every game at once. What is loaded by now need never be looked at,
    # and the rest seldom.
    gc.freeze()
    gc.set_threshold(500, 1, 5000)
    if sys.platform != "win32":
        import resource

        # Each socket is a file, and the usual soft limit is 256 or 1,024.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_000 if hard == resource.RLIM_INFINITY else min(10_000, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _listen(host: str, ports: list[int]) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, ports[0], type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise InputError(f"can't listen on {quoted(host)}: no such address is known") from error
    family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    try:
        return socket.create_server(address, family=family, backlog=2048)
    except OSError as error:
        if len(ports) > 1:
            return _listen(host, ports[1:])
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"port {ports[0]} is in use; choose another with --port") from error
        cause = os.strerror(error.errno) if error.errno else error
        raise InputError(f"can't listen on {quoted(host)}, port {ports[0]}: {cause}") from error


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI, on_listening: Callable[[], None]) -> None:
        config = uvicorn.Config(
            app,
            log_level="warning",
            timeout_graceful_shutdown=3,
            ws=SocketProtocol,
            ws_max_size=MAX_BODY,
            # Compression would take hundreds of kilobytes for each socket, and patches are small.
            ws_per_message_deflate=False,
        )
        super().__init__(config)
        self._watchers = app.state.services.watchers
        self._on_listening = on_listening

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        _tune_process()
        await super().startup(sockets)
        self._on_listening()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._watchers.close()
        await super().shutdown(sockets)
