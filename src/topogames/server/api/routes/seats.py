"""Taking a seat, and what only a host can do."""

from functools import partial

from fastapi import APIRouter, HTTPException, Request
from pydantic import Field
from typing_extensions import TypedDict

from topogames.server.api.access import Caller, GameId, Host
from topogames.server.api.bodies import Body, Count, Name
from topogames.server.api.replies import JsonReply
from topogames.server.api.visitors import Guest, Server
from topogames.server.errors import ConflictError
from topogames.server.games import seating
from topogames.server.games.schemas import GameState
from topogames.server.storage.rows import new_secret

router = APIRouter(prefix="/games/{id}", tags=["seats"])


class Join(Body):
    invite: str
    token: str | None = Field(
        None,
        pattern=r"^[A-Za-z0-9_-]{24,200}$",
        description="A random token of the guest's own. With it, a request whose reply was lost "
        "can be sent again.",
    )
    name: Name | None = None


class OpenSeat(Body):
    seat: Count


class BotSeat(OpenSeat):
    bot: str


class Token(TypedDict):
    token: str


class Joined(Token):
    seat: int


class Invite(TypedDict):
    invite: str
    seat: int


class Cancelled(TypedDict):
    cancelled: str
    """The game's id."""


class Deleted(TypedDict):
    deleted: str
    """The game's id."""


@router.post("/join")
async def join(server: Server, game_id: GameId, visitor: Guest, body: Join) -> JsonReply[Joined]:
    """Exchange an invite for the token of an open seat.

    An invite works once.
    """
    token, guest = body.token or new_secret(), visitor.seat("guest", body.name)
    work = partial(seating.join, server.games, game_id, body.invite, token, guest)
    return JsonReply({"token": token, "seat": await server.work_on(game_id, work)})


@router.post("/resume")
async def resume(server: Server, game_id: GameId, request: Request) -> JsonReply[Token]:
    """Get another token for a game against bots or at one screen.

    Only a local request may do this.
    """
    match = await server.read(game_id)
    if not request.state.local:
        raise HTTPException(403, "a game can be resumed only on the machine that serves it")
    token = await server.work_on(game_id, partial(seating.resume, server.games, match))
    return JsonReply({"token": token})


@router.post("/invite")
async def invite_again(caller: Host, body: OpenSeat) -> JsonReply[Invite]:
    """As the host, replace the invite for an open seat."""
    server, game_id = caller.server, caller.game_id
    work = partial(seating.invite_again, server.games, game_id, body.seat)
    return JsonReply({"invite": await server.work_on(game_id, work), "seat": body.seat})


@router.post("/fill")
async def fill(caller: Host, body: BotSeat) -> JsonReply[GameState]:
    """As the host, give an open seat to a bot."""
    games = caller.server.games
    return await caller.reply(partial(seating.fill, games, caller.game_id, body.seat, body.bot))


@router.post("/cancel")
async def cancel(caller: Host) -> JsonReply[Cancelled]:
    """As the host, delete a game that has an open seat and that nobody has joined."""
    if not await _remove(caller, waiting=True):
        raise ConflictError("only a game that is waiting for its first guest can be cancelled")
    return JsonReply({"cancelled": caller.game_id})


@router.post("/delete")
async def delete(caller: Host) -> JsonReply[Deleted]:
    """As the host, delete a game that no guest has joined, finished or not."""
    if not await _remove(caller, waiting=False):
        raise ConflictError("a game that a guest has joined is theirs too, and can't be deleted")
    return JsonReply({"deleted": caller.game_id})


async def _remove(caller: Caller, waiting: bool) -> bool:
    server, game_id = caller.server, caller.game_id
    if is_removed := await server.queues.quick.run(partial(server.games.remove, game_id, waiting)):
        server.watchers.notify(game_id)
    return is_removed
