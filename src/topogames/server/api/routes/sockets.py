"""Following and playing a game over a WebSocket. See docs/programming/http-api.md."""

import asyncio
import json
import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal, NotRequired

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import Field
from starlette.exceptions import HTTPException
from typing_extensions import TypedDict

from topogames.core.errors import InputError, LimitError, unknown_name
from topogames.core.game import Json
from topogames.server.api.access import Caller, GameId, identify
from topogames.server.api.bodies import Body, Count
from topogames.server.api.errors import ErrorDetail, explain
from topogames.server.api.routes import actions, aether, topogo
from topogames.server.api.visitors import recognise
from topogames.server.club import members
from topogames.server.encoding import chunks, encode_json
from topogames.server.errors import TooManyError
from topogames.server.games.match import Match
from topogames.server.games.schemas import GameState
from topogames.server.games.states import State
from topogames.server.games.views import Form
from topogames.server.limits import MAX_BODY
from topogames.server.protocol import SEND_FRAGMENT
from topogames.server.realtime.deltas import Delta
from topogames.server.realtime.patches import Change
from topogames.server.services import Services
from topogames.server.storage.rows import new_id

HELLO_WITHIN = 10.0
MOST_OVER_RATE = 100
"""A socket is closed after this many messages in a row that were refused for their rate."""
BUSY_RETRY = 0.25
SESSION_CHECK = 5.0
"""A socket goes on acting for at most this many seconds after its session has ended."""
CLOSED_FOR = 4000
"""A socket's close code is this plus the HTTP status of the reason."""

ACTIONS = actions.ACTIONS | aether.ACTIONS | topogo.ACTIONS

router = APIRouter()
_log = logging.getLogger(__name__)


MessageId = int | str | None


class Watch(Body):
    seat: Count | Literal["none"] | None = Field(None, description="Whose view to be sent.")


class Hello(Watch):
    token: Annotated[str, Field(max_length=1000)] | None = None
    patches: bool = Field(False, description="Whether to be sent patches after the first state.")
    deltas: bool = Field(False, description="Whether to be sent deltas instead, which are shorter.")
    history: bool = Field(True, description="False leaves empty the lists that grow with the game.")


CLIENT_MESSAGES = {"hello": Hello, "watch": Watch, "ping": Body} | {
    kind: action.body for kind, action in ACTIONS.items()
}
"""The body of each ``type`` of message. Each may have an ``id``, which its answer repeats."""


class StateMessage(TypedDict):
    type: Literal["state"]
    state: GameState


class PatchMessage(TypedDict):
    type: Literal["patch"]
    patch: list[Change]
    """A JSON Patch (RFC 6902) to the last state."""


class DeltaMessage(TypedDict):
    type: Literal["delta"]
    delta: Delta
    """The edit of each key of the last state that changed, to be made in turn. `[value]` sets a
    key, `[]` removes it, and an object edits what is there in the same way. A list's keys are its
    indices, and then slices such as `"2:4"`, each with the items that replace it."""


class DoneMessage(TypedDict):
    type: Literal["done", "pong"]
    revision: NotRequired[int]
    """After an action: its event is on disk, and the state that shows it has been sent."""
    id: MessageId


class ErrorMessage(TypedDict):
    type: Literal["error"]
    id: MessageId
    status: int
    """As over HTTP."""
    error: ErrorDetail
    retry_after: NotRequired[int]
    """In seconds."""


SERVER_MESSAGES = [StateMessage, PatchMessage, DeltaMessage, DoneMessage, ErrorMessage]


@router.websocket("/games/{id}/socket")
async def follow(socket: WebSocket, game_id: GameId) -> None:
    server: Services = socket.app.state.services
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            with server.presence.socket(socket.state.client, socket.state.local):
                hello = await _hello(socket)
                visitor = await recognise(server, socket, hello.token)
                caller = await identify(server, game_id, visitor, hello.seat, hello.history)
                await Follower(socket, caller, hello).run()
        except WebSocketDisconnect:
            raise
        except Exception as error:
            refusal = _refusal(error, None)
            await _send(socket, [encode_json(refusal)])
            with suppress(RuntimeError):
                await socket.close(CLOSED_FOR + refusal["status"])


async def _hello(socket: WebSocket) -> Hello:
    try:
        async with asyncio.timeout(HELLO_WITHIN):
            message = _parse(await _receive(socket))
    except TimeoutError:
        raise HTTPException(408, f"no hello came within {HELLO_WITHIN:g} s") from None
    if message.pop("type", None) != "hello":
        raise InputError('the first message must have "type": "hello"')
    message.pop("id", None)
    return Hello.model_validate(message)


class Follower:
    """One socket. It is sent the state whenever that changes, and its requests run in order."""

    def __init__(self, socket: WebSocket, caller: Caller, hello: Hello) -> None:
        self._socket, self._caller, self._server = socket, caller, caller.server
        self._form: Form = "delta" if hello.deltas else "patch" if hello.patches else "state"
        self._session_checked = time.monotonic()
        self._rate_key = new_id()
        self._sending = asyncio.Lock()
        self._shown: State | None = None
        self._shown_version: object = None

    async def run(self) -> None:
        server, game_id = self._server, self._caller.game_id
        with (
            server.watchers.watch(game_id) as changed,
            server.presence.at(game_id, self._caller.held),
        ):
            await self._show(checked=True)
            tasks = [asyncio.create_task(each) for each in (self._push(changed), self._serve())]
            try:
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in tasks:
                    task.cancel()
            if errors := [error for task in done if (error := task.exception())]:
                raise errors[0]

    async def _push(self, changed: asyncio.Event) -> None:
        while await changed.wait():
            changed.clear()
            await self._show()

    async def _serve(self) -> None:
        over_rate = 0
        while True:
            data, tag = await _receive(self._socket), None
            try:
                try:
                    tag = _tag(message := _parse(data))
                finally:
                    over_rate += 1
                    await self._count_message()
                    over_rate = 0
                reply: DoneMessage | ErrorMessage = await self._answer(message, tag)
            except WebSocketDisconnect:
                raise
            except Exception as error:
                if over_rate > MOST_OVER_RATE:
                    raise
                reply = _refusal(error, tag)
            async with self._sending:
                await _send(self._socket, [encode_json(reply)])

    async def _count_message(self) -> None:
        await self._server.message_limit.hit(self._rate_key)
        if not self._socket.state.local:
            await self._server.request_limit.hit(self._socket.state.client)

    async def _answer(self, message: Json, tag: MessageId) -> DoneMessage:
        """A change reaches the client before the word that its request is done."""
        kind, server = message.pop("type", None), self._server
        if kind == "ping":
            await self._check_session()
            await self._show(checked=True)
            return {"type": "pong", "id": tag}
        if kind == "watch":
            self._caller.check_holds(seat := Watch.model_validate(message).seat)
            async with self._sending:
                self._caller, self._shown = replace(self._caller, viewer=seat), None
            await self._show(checked=True)
            return {"type": "done", "id": tag}
        if not isinstance(kind, str) or kind not in ACTIONS:
            raise unknown_name("message type", kind, [*ACTIONS, "watch", "ping"])
        self._caller.check_seated()
        await self._check_session()
        action = ACTIONS[kind]
        caller = self._caller.acting_for(body := action.body.model_validate(message))
        if action.engine:
            await server.wait_until_compiled(action.engine)
        match = await server.submit(caller.game_id, caller.decision(action, body))
        await self._show()
        return {"type": "done", "revision": match.revision_for(caller.held), "id": tag}

    async def _check_session(self) -> None:
        visitor, server = self._caller.visitor, self._server
        is_due = time.monotonic() > self._session_checked + SESSION_CHECK
        if is_due and self._caller.held and visitor.session and not visitor.game_token:
            look_up = partial(members.signed_in, server.database, visitor.session)
            if not await server.queues.quick.run(look_up):
                await self._socket.close(CLOSED_FOR + 401)
                raise WebSocketDisconnect
            self._session_checked = time.monotonic()

    async def _show(self, checked: bool = False) -> None:
        """``checked`` asks the database, and not only the cache.

        Spectators are served by a thread, one at a time, so that no crowd holds up a player.
        """
        async with self._sending:
            match = None if checked else self._server.games.cached(self._caller.game_id)
            if match and self._shown and self._version(match) == self._shown_version:
                return
            if match and self._caller.held and not match.is_slow:
                parts = self._render(match)
            else:
                parts = await self._render_in_thread(match is None)
            if parts:
                await _send(self._socket, parts)

    async def _render_in_thread(self, checked: bool) -> list[str]:
        server, game_id = self._server, self._caller.game_id

        def render() -> list[str]:
            cached = None if checked else server.games.cached(game_id)
            return self._render(cached or server.games.read(game_id))

        while True:
            try:
                return await server.work_on(game_id, render, bool(self._caller.held))
            except TooManyError:
                await asyncio.sleep(BUSY_RETRY)

    def _version(self, match: Match) -> object:
        server = self._server
        return (
            match.revision_for(self._caller.held),
            match.seating.version,
            server.scheduler.notice(match),
            server.timers.version(match),
            server.presence.of(match.id),
        )

    def _render(self, match: Match) -> list[str]:
        version, before = self._version(match), self._shown
        if before and version == self._shown_version:
            return []
        self._shown_version = version
        self._shown = state = self._caller.state(match)
        form = self._form if before else "state"
        parts = state.changes(before, form) if before and form != "state" else state.whole()
        return [f'{{"type":"{form}","{form}":', *parts, "}"]


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data: str | bytes = message.get("text") or message.get("bytes") or ""
    return data


async def _send(socket: WebSocket, parts: Sequence[str]) -> None:
    """A long message goes in fragments, if the ASGI server is our own."""
    grouped, send_fragment = chunks(parts), socket.scope.get("extensions", {}).get(SEND_FRAGMENT)
    try:
        if len(grouped) == 1 or not send_fragment:
            return await socket.send_text("".join(parts))
        for number, chunk in enumerate(grouped, start=1):
            async with socket.app.state.services.long_sends:
                await asyncio.sleep(0)
            await send_fragment(chunk, number == 1, number == len(grouped))
    except RuntimeError as error:  # The client has left, and the server has closed its end.
        raise WebSocketDisconnect from error


def _parse(data: str | bytes) -> Json:
    if len(data) > MAX_BODY:
        raise LimitError(f"the message is larger than the limit of {MAX_BODY:,} bytes")
    try:
        message = json.loads(data)
    except (ValueError, RecursionError):
        raise InputError("the message is not valid JSON") from None
    if not isinstance(message, dict):
        raise InputError("a message must be a JSON object")
    return message


def _tag(message: Json) -> MessageId:
    tag = message.pop("id", None)
    if not (tag is None or type(tag) is int or isinstance(tag, str)):
        raise InputError("a message's id must be a whole number or a string")
    return tag


def _refusal(error: Exception, tag: MessageId) -> ErrorMessage:
    status, detail, headers = explain(error)
    if status == 500:
        _log.error("A socket failed", exc_info=error)
    refusal: ErrorMessage = {"type": "error", "id": tag, "status": status, "error": detail}
    if "Retry-After" in headers:
        refusal["retry_after"] = int(headers["Retry-After"])
    return refusal
