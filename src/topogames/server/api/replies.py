"""Sending JSON and files."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Generic, Self, TypeVar

from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send
from typing_extensions import TypedDict

from topogames.server.encoding import chunks, encode_json

Shape = TypeVar("Shape")


class JsonReply(JSONResponse, Generic[Shape]):
    """A route that returns ``JsonReply[Catalog]`` replies with JSON of the shape ``Catalog``.

    mypy checks the content against the shape, and the OpenAPI description shows the shape. The
    content is sent as it is, since validating a game's state would cost more than building it.
    """

    _chunks: Sequence[Sequence[str]] = ()

    def __init__(
        self, content: Shape, status_code: int = 200, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(content, status_code, headers)

    @classmethod
    def in_parts(cls, parts: Sequence[str], status_code: int = 200) -> Self:
        """A reply that is written already. A long one is sent bit by bit, and never copied."""
        reply, grouped = cls.__new__(cls), chunks(parts)
        reply.status_code, reply.background = status_code, None
        if len(grouped) > 1:
            reply._chunks = grouped
        else:
            reply.body = "".join(parts).encode()
        reply.init_headers()
        return reply

    @classmethod
    @cache
    def __class_getitem__(cls, shape: Any) -> type:
        """A real subclass, because FastAPI takes any other annotation for a model to validate."""
        return type(cls.__name__, (cls,), {"shape": shape})

    def render(self, content: Any) -> bytes:
        return encode_json(content).encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._chunks:
            return await super().__call__(scope, receive, send)
        headers = self.raw_headers
        await send({"type": "http.response.start", "status": self.status_code, "headers": headers})
        for chunk in self._chunks:
            async with scope["app"].state.services.long_sends:
                await asyncio.sleep(0)
            body = "".join(chunk).encode()
            await send({"type": "http.response.body", "body": body, "more_body": True})
        return await send({"type": "http.response.body"})


class Done(TypedDict):
    done: bool


def done() -> JsonReply[Done]:
    return JsonReply({"done": True})


def attachment(name: str, text: str, encoding: str = "utf-8") -> Response:
    """``name`` goes into a header, so none of it may come from a user."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text.encode(encoding, "replace"), headers=headers, media_type="text/plain")
