"""uvicorn's WebSocket protocol, made safe against clients that don't read.

uvicorn would copy a whole message into each socket's buffer, and keep it there for as long as the
client stays connected.
"""

import asyncio
from collections.abc import Sequence
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.exceptions import InvalidState

SEND_FRAGMENT = "topogames.send_fragment"
"""The name of the extension, in a socket's scope, that sends a part of a text message."""
STALL = 10.0
"""A socket whose client has taken nothing for this many seconds is dropped."""


class SocketProtocol(WebSocketsSansIOProtocol):
    _drop: asyncio.TimerHandle | None = None

    async def run_asgi(self) -> None:
        extensions: dict[str, Any] = self.scope["extensions"]
        extensions[SEND_FRAGMENT] = self._send_fragment
        await super().run_asgi()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._drop = self.loop.call_later(STALL, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._drop:
            self._drop.cancel()

    async def _send_fragment(self, parts: Sequence[str], is_first: bool, is_last: bool) -> None:
        await self.writable.wait()
        try:
            send = self.conn.send_text if is_first else self.conn.send_continuation
            send("".join(parts).encode(), is_last)
        except InvalidState as error:
            raise RuntimeError("the socket is closing") from error
        if self.transport.is_closing():
            raise RuntimeError("the socket is closed")
        self.transport.write(b"".join(self.conn.data_to_send()))
