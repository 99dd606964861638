"""What every request must pass and every reply must carry, whatever its route."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from topogames.core.errors import quoted
from topogames.server.errors import error_reply

MAX_BODY = 64 * 1024
"""In bytes. A route that reads its own body may first set ``request.state.max_body``."""

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self' data: blob:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """Also sets ``request.state.local``: whether the request comes straight from this machine."""

    def __init__(self, app: ASGIApp, loopback: bool) -> None:
        self._app = app
        self._loopback = loopback

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        forwarded = any(name == "forwarded" or name.startswith("x-forwarded-") for name in headers)
        scope.setdefault("state", {}).update(
            local=self._loopback and not forwarded, max_body=MAX_BODY
        )
        refusal = self._refusal(scope["method"], headers)
        app = error_reply(403, refusal) if refusal else self._app
        await app(scope, _limited(scope, receive), _with_headers(scope, send))

    def _refusal(self, method: str, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if self._loopback and not _is_loopback(host):
            return f"this server answers only to localhost, not to {quoted(host)}"
        own = (f"http://{host}".lower(), f"https://{host}".lower())
        if method not in ("GET", "HEAD") and origin is not None and origin.lower() not in own:
            return f"a page from {quoted(origin)} may not act on this server"
        return None


def _is_loopback(host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or name.endswith(".localhost") or ip_address(name).is_loopback
    except ValueError:
        return False


def _limited(scope: Scope, receive: Receive) -> Receive:
    size = 0

    async def limited() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > (most := scope["state"]["max_body"]):
            raise HTTPException(413, f"the body is larger than the limit of {most:,} bytes")
        return message

    return limited


def _with_headers(scope: Scope, send: Send) -> Send:
    caching = "no-store" if scope["path"].startswith("/api/") else "no-cache"

    async def with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
        await send(message)

    return with_headers
