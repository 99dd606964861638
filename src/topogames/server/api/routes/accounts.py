"""Signing up and in, and a member's own account."""

import secrets
from functools import partial
from typing import Annotated, Literal, cast

from fastapi import APIRouter, Path, Request
from pydantic import Field
from sqlalchemy import Connection, false, true
from typing_extensions import TypedDict

from topogames.server.api.bodies import Body, Id
from topogames.server.api.replies import Done, JsonReply, done
from topogames.server.api.visitors import COOKIE, Guest, Organiser, Server, SignedIn
from topogames.server.club import members, personal_data
from topogames.server.club.members import Member, SignUp
from topogames.server.club.schemas import MemberJson, PersonalData, SessionJson
from topogames.server.games.schemas import ListedGame
from topogames.server.games.states import listed
from topogames.server.services import Services
from topogames.server.storage import game_rows
from topogames.server.storage.rows import hashed
from topogames.server.storage.schema import games

COOKIE_SECONDS = 400 * 86_400
MAX_CLAIMS = 250

router = APIRouter(tags=["accounts"])

Text = Annotated[str, Field(max_length=1000)]


class Club(TypedDict):
    sign_up: SignUp
    """`closed` until the first organiser is made."""
    me: MemberJson | None
    playing: list[ListedGame]
    """The member's unfinished games from challenges and tournaments."""


@router.get("/club")
async def describe_club(server: Server, visitor: Guest) -> JsonReply[Club]:
    """Find whether there is a club, who is signed in, and which of their games await them."""

    def read(connection: Connection) -> Club:
        club: Club = {"sign_up": members.sign_up_mode(connection), "me": None, "playing": []}
        if member := visitor.member:
            is_live = (games.c.public == true()) & (games.c.finished == false())
            found = game_rows.latest(connection, is_live & game_rows.played_by(member.id), 100)
            club["me"] = cast(MemberJson, member._asdict())
            club["playing"] = [listed(game, member.id) for game in found]
        return club

    return JsonReply(await server.query(read))


class Password(Body):
    password: Text


class SignIn(Password):
    name: Text


class NewMember(SignIn):
    bot: bool = Field(False, description="Whether the account is a program's. This can't change.")
    invitation: Text | None = None


class NewSession(TypedDict):
    member: MemberJson
    token: str
    """To be sent as `Authorization: Bearer TOKEN`. A browser is also given it as a cookie."""


@router.post("/club/sign-up", status_code=201)
async def sign_up(server: Server, request: Request, body: NewMember) -> JsonReply[NewSession]:
    """Become a member, and sign in."""
    await _count_try(server, request)
    details = body.name, body.password, body.bot, body.invitation, server.now()
    member = await server.queues.passwords.run(partial(members.sign_up, server.database, *details))
    return await _new_session(server, request, member, 201)


@router.post("/club/sign-in")
async def sign_in(server: Server, request: Request, body: SignIn) -> JsonReply[NewSession]:
    """Start a session. It lasts until it is ended."""
    member = await _check_password(server, request, body.name, body.password)
    return await _new_session(server, request, member)


async def _count_try(server: Services, request: Request) -> None:
    if not request.state.local:
        await server.tries_from_address.hit(request.state.client)


async def _check_password(server: Services, request: Request, name: str, password: str) -> Member:
    await _count_try(server, request)
    await server.tries_of_name.hit(members.folded(name))
    check = partial(members.check_password, server.database, name, password)
    return await server.queues.passwords.run(check)


async def _new_session(
    server: Services, request: Request, member: Member, status: int = 200
) -> JsonReply[NewSession]:
    device = request.headers.get("user-agent", "")
    start = partial(members.start_session, server.database, member, device, server.now())
    token = await server.queues.quick.run(start)
    reply = JsonReply(NewSession(member=cast(MemberJson, member._asdict()), token=token), status)
    is_tls = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    reply.set_cookie(COOKIE, token, COOKIE_SECONDS, secure=is_tls, httponly=True, samesite="lax")
    return reply


class Sessions(TypedDict):
    sessions: list[SessionJson]


@router.get("/account/sessions")
async def list_sessions(server: Server, member: SignedIn, visitor: Guest) -> JsonReply[Sessions]:
    """List the member's sessions."""
    read = partial(personal_data.sessions_of, member=member, token=visitor.session or "")
    return JsonReply({"sessions": await server.query(read)})


class SignOut(Body):
    session: Id | None = Field(None, description="The id of a session. By default, this one.")


@router.post("/account/sign-out")
async def sign_out(
    server: Server, member: SignedIn, visitor: Guest, body: SignOut | None = None
) -> JsonReply[Done]:
    """End one of the member's sessions."""
    own = {"token_hash": hashed(visitor.session or "")}
    which = {"id": body.session} if body and body.session else own
    await server.queues.club.run(partial(members.end_session, server.database, member, **which))
    reply = done()
    if which is own:
        reply.delete_cookie(COOKIE)
    return reply


class NewPassword(Password):
    new_password: Text


@router.post("/account/password")
async def change_password(
    server: Server, request: Request, member: SignedIn, body: NewPassword
) -> JsonReply[NewSession]:
    """Change the member's password. Every session ends, and a new one starts."""
    await _check_password(server, request, member.name, body.password)
    change = partial(members.change_password, server.database, member.id, body.new_password)
    await server.queues.passwords.run(change)
    return await _new_session(server, request, member)


class Claim(Body):
    tokens: dict[Id, Text] = Field(max_length=MAX_CLAIMS, description="By the id of each game.")


class Claimed(TypedDict):
    games: list[str]


@router.post("/account/claim")
async def claim_games(server: Server, member: SignedIn, body: Claim) -> JsonReply[Claimed]:
    """Make the member's own the seats that they took as a guest, so that any session holds them."""
    claim = partial(personal_data.claim, server.store, member, body.tokens)
    server.refresh(claimed := await server.queues.club.run(claim))
    return JsonReply({"games": claimed})


@router.get("/account/export")
async def export_data(server: Server, member: SignedIn, visitor: Guest) -> JsonReply[PersonalData]:
    """Get all that is kept about the member, with the record of each of their games."""
    export = partial(personal_data.export, server.games, member, visitor.session or "")
    return await server.queues.files.run(lambda: JsonReply(export()))


@router.post("/account/delete")
async def delete_account(
    server: Server, request: Request, member: SignedIn, body: Password
) -> JsonReply[Done]:
    """Delete the member's account, ratings and own games.

    Games with other people stay, as do tournaments' tables, under a name like `Former member 1`.
    """
    await _check_password(server, request, member.name, body.password)
    server.refresh(
        await server.queues.club.run(partial(personal_data.delete, server.store, member))
    )
    reply = done()
    reply.delete_cookie(COOKIE)
    return reply


class ClubSettings(Body):
    sign_up: Literal["open", "invited"]


@router.post("/club/settings")
async def change_settings(server: Server, _: Organiser, body: ClubSettings) -> JsonReply[Done]:
    """As an organiser, choose who may sign up."""
    await server.queues.club.run(partial(members.set_sign_up, server.database, body.sign_up))
    return done()


class Invitation(TypedDict):
    invitation: str


@router.post("/club/invitation")
async def invite_member(server: Server, _: Organiser) -> JsonReply[Invitation]:
    """As an organiser, make an invitation, with which one member can sign up within two weeks."""
    invite = partial(members.invite, server.database, server.now())
    return JsonReply({"invitation": await server.queues.club.run(invite)})


class ResetPassword(TypedDict):
    password: str


@router.post("/members/{id}/reset")
async def reset_password(
    server: Server, _: Organiser, member_id: Annotated[str, Path(alias="id")]
) -> JsonReply[ResetPassword]:
    """As an organiser, give a member a new, random password. Their sessions end."""
    password = "-".join(secrets.token_hex(2) for _ in range(4))
    change = partial(members.change_password, server.database, member_id, password)
    await server.queues.passwords.run(change)
    return JsonReply({"password": password})
