"""What every request must pass and every reply must carry, whatever its route."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from topogames.core.errors import quoted
from topogames.server.api.errors import reply_to
from topogames.server.errors import TooManyError
from topogames.server.limits import MAX_BODY, current_client
from topogames.server.rate_limits import RateLimit
from topogames.server.site import Site
from topogames.server.storage.rows import hashed

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self' data: blob:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class SecurityMiddleware:
    """Checks the host, origin, rate and size of a request, and fills ``request.state``.

    ``local`` says that the request comes straight from this machine, and ``client`` is its address.
    A route that reads its own body may first raise ``max_body``.
    """

    def __init__(self, app: ASGIApp, site: Site, request_limit: RateLimit) -> None:
        self._app = app
        self._site = site
        self._request_limit = request_limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers, app = Headers(scope=scope), self._app
        forwarded = any(name == "forwarded" or name.startswith("x-forwarded-") for name in headers)
        scope.setdefault("state", {}).update(
            local=self._site.is_private and not forwarded,
            client=(scope.get("client") or [""])[0],
            max_body=MAX_BODY,
        )
        state = scope["state"]
        current_client.set(None if state["local"] else hashed(state["client"])[:16])
        try:
            await self._check(scope, headers)
        except (HTTPException, TooManyError) as refusal:
            app = reply_to(refusal) if scope["type"] == "http" else _refuse_socket
        if scope["type"] == "http":
            receive, send = _limited(scope, headers, receive), _with_headers(scope, send)
        await app(scope, receive, send)

    async def _check(self, scope: Scope, headers: Headers) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if refusal := self._site.host_refusal(host):
            raise HTTPException(403, refusal)
        acts = scope.get("method") not in ("GET", "HEAD")
        if acts and origin is not None and not self._site.is_own(origin, host):
            raise HTTPException(403, f"a page from {quoted(origin)} may not act on this server")
        if "\0" in scope["path"]:  # PostgreSQL has no such text.
            raise HTTPException(404, "an address can't hold a null character")
        if not scope["state"]["local"] and scope["path"].startswith("/api/"):
            await self._request_limit.hit(scope["state"]["client"])


async def _refuse_socket(_scope: Scope, _receive: Receive, send: Send) -> None:
    """Closing before accepting makes the handshake fail with status 403."""
    await send({"type": "websocket.close", "code": 1008})


def _limited(scope: Scope, headers: Headers, receive: Receive) -> Receive:
    length = headers.get("content-length", "")
    declared, size = int(length[:20]) if length.isascii() and length.isdigit() else 0, 0

    def check(size: int) -> None:
        if size > (most := scope["state"]["max_body"]):
            raise HTTPException(413, f"the body is larger than the limit of {most:,} bytes")

    async def limited() -> Message:
        nonlocal size
        check(declared)
        message = await receive()
        check(size := size + len(message.get("body", b"")))
        return message

    return limited


def _with_headers(scope: Scope, send: Send) -> Send:
    caching = "no-store" if scope["path"].startswith("/api/") else "no-cache"

    async def with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
        await send(message)

    return with_headers
