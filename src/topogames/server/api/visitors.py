"""Who is asking: a member with a session, or anyone else."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import ClientDisconnect, HTTPConnection

from topogames.server.api.bodies import imported_name
from topogames.server.api.errors import unauthorized
from topogames.server.club import members
from topogames.server.club.members import SESSION_PREFIX, Member
from topogames.server.errors import ForbiddenError
from topogames.server.limits import current_client
from topogames.server.services import Services
from topogames.server.storage.rows import Seat

COOKIE = "topogames_session"


@dataclass(frozen=True)
class Visitor:
    owner: str | None
    """Whose quota the visitor's games count against."""
    game_token: str | None
    session: str | None = None
    member: Member | None = None

    def seat(self, holder: Literal["host", "guest"], name: str | None) -> Seat:
        """A member plays under their own name."""
        return self.member.seat(holder) if self.member else Seat(holder, name)

    def imported_seat(self, name: str) -> Seat:
        """It keeps the name that a record gives it."""
        return replace(self.seat("host", None), name=imported_name(name))


async def recognise(server: Services, request: HTTPConnection, token: str | None) -> Visitor:
    """``token`` is a game's or a session's. A cookie of a session that has ended is ignored."""
    is_session = token is not None and token.startswith(SESSION_PREFIX)
    session = token if is_session else request.cookies.get(COOKIE)
    look_up = partial(members.signed_in, server.database)
    member = await server.queues.quick.run(partial(look_up, session)) if session else None
    if member is None:
        if is_session:
            raise unauthorized("this session has ended; sign in again")
        return Visitor(current_client.get(), token)
    if not request.state.local:
        current_client.set(member.id)
    return Visitor(current_client.get(), None if is_session else token, session, member)


async def check_connected(request: Request) -> None:
    """Do no work for a client that has left."""
    if await request.is_disconnected():
        raise ClientDisconnect


async def _services(request: Request) -> Any:
    return request.app.state.services


async def _visitor(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> Visitor:
    token = bearer.credentials if bearer else None
    return await recognise(request.app.state.services, request, token)


Server = Annotated[Services, Depends(_services)]
Guest = Annotated[Visitor, Depends(_visitor)]
"""A route's caller, who need not be signed in."""


async def _creator(request: Request, visitor: Guest) -> Visitor:
    if not request.state.local:
        await request.app.state.services.new_game_limit.hit(request.state.client)
    return visitor


async def _member(visitor: Guest) -> Member:
    if visitor.member is None:
        raise unauthorized("sign in first")
    return visitor.member


Creator = Annotated[Visitor, Depends(_creator)]
"""A route's caller, who may start another game."""
SignedIn = Annotated[Member, Depends(_member)]


async def _organiser(member: SignedIn) -> Member:
    if not member.organiser:
        raise ForbiddenError("only an organiser can do this")
    return member


Organiser = Annotated[Member, Depends(_organiser)]
