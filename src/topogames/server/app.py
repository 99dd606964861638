"""Putting the application together."""

import os
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.concurrency import run_in_threadpool
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import JSONResponse

from topogames.server.api.errors import handle_errors
from topogames.server.api.middleware import SecurityMiddleware
from topogames.server.api.openapi import describe_api
from topogames.server.api.pages import serve_pages
from topogames.server.api.routes import PREFIX, ROUTERS
from topogames.server.limits import Limits
from topogames.server.services import Services
from topogames.server.site import Site


def create_app(
    db: str | os.PathLike[str] | None = None,
    *,
    loopback: bool = True,
    now: Callable[[], float] = time.time,
    public_url: str | None = None,
    hosts: Iterable[str] | None = None,
    limits: Limits | None = None,
) -> FastAPI:
    """The API and the browser app, with games stored in the file or PostgreSQL URL ``db``.

    ``loopback`` says that only this machine can connect, which lets a visitor list and resume every
    game; pass ``False`` for any other address. ``now`` gives the seconds since the epoch.

    ``public_url`` is where a proxy offers the server, and ``hosts`` are further names that it
    answers to. With neither, and not on loopback, it answers to any name.
    """
    site = Site(loopback, public_url, hosts)
    services = Services(db, now, site, limits or Limits())

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        services.start()
        try:
            yield
        finally:
            await run_in_threadpool(services.stop)

    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    app.state.services = services
    for router in ROUTERS:
        app.include_router(router, prefix=PREFIX)
    app.openapi = describe_api  # type: ignore[method-assign]
    # FastAPI's own route would build the description on the event loop, and hold up every game.
    app.add_route("/openapi.json", lambda _request: JSONResponse(describe_api()))
    serve_pages(app)
    handle_errors(app)
    app.add_middleware(GZipMiddleware, minimum_size=2048, compresslevel=4)
    app.add_middleware(SecurityMiddleware, site=site, request_limit=services.request_limit)
    return app
