"""The club's lobby, its challenges and its ladder."""

from functools import partial
from typing import Annotated, cast

from fastapi import APIRouter, Path, Query
from pydantic import Field
from sqlalchemy import Connection, false, true
from typing_extensions import TypedDict

from topogames.core.game import Json
from topogames.games import get_game
from topogames.server.api.bodies import Body, ClockBody, Count
from topogames.server.api.replies import Done, JsonReply, done
from topogames.server.api.visitors import Creator, Server, SignedIn
from topogames.server.club import challenges, personal_data, ratings
from topogames.server.club.schemas import Challenge, Profile, RatedMember, Terms
from topogames.server.games.schemas import ListedGame
from topogames.server.games.states import listed
from topogames.server.storage import game_rows
from topogames.server.storage.schema import games

LIVE_GAMES = 30

router = APIRouter(tags=["club"])

PathId = Annotated[str, Path(alias="id")]
Limit = Annotated[int, Query(ge=0, le=200)]


class Lobby(TypedDict):
    challenges: list[Challenge]
    games: list[ListedGame]
    """The latest games in progress, of those from challenges and tournaments."""


@router.get("/lobby")
async def get_lobby(server: Server) -> JsonReply[Lobby]:
    """List the open challenges, and games to watch."""

    def read(connection: Connection) -> JsonReply[Lobby]:
        is_live = (games.c.public == true()) & (games.c.finished == false())
        live = list(map(listed, game_rows.latest(connection, is_live, LIVE_GAMES)))
        return JsonReply({"challenges": challenges.listed(connection, server.now()), "games": live})

    return await server.query(read)


class TermsBody(Body):
    game: str = Field(description="`aether` or `topogo`.")
    ruleset: Json = Field({}, description="The game's options, for two sides.")
    clock: ClockBody
    rated: bool = True
    bots: bool = Field(True, description="Whether bot accounts may play.")


class Created(TypedDict):
    id: str


@router.post("/challenges", status_code=201)
async def post_challenge(
    server: Server, member: SignedIn, _: Creator, body: TermsBody
) -> JsonReply[Created]:
    """Offer a game to any member, for half an hour. `GET /club` lists the game once it starts."""
    post = partial(challenges.post, server.games, member, cast(Terms, body.model_dump()))
    return JsonReply({"id": await server.queues.simulations.run(post)}, 201)


@router.post("/challenges/{id}/accept")
async def accept_challenge(server: Server, member: SignedIn, id: PathId) -> JsonReply[Created]:
    """Take a challenge. The reply has the id of the game, in which the session holds a seat."""
    accept = partial(challenges.accept, server.games, member, id)
    return JsonReply({"id": await server.queues.simulations.run(accept)})


@router.post("/challenges/{id}/cancel")
async def cancel_challenge(server: Server, member: SignedIn, id: PathId) -> JsonReply[Done]:
    """Withdraw a challenge of your own, or as an organiser anyone's."""
    await server.queues.club.run(partial(challenges.cancel, server.games, member, id))
    return done()


class Ladder(TypedDict):
    members: list[RatedMember]
    total: int


@router.get("/members")
async def get_ladder(
    server: Server, game: str = "aether", limit: Limit = 100, offset: Count = 0
) -> JsonReply[Ladder]:
    """List the members, by their rating in one `game`."""
    read = partial(ratings.ladder, game=get_game(game).name, limit=limit, offset=offset)
    page, total = await server.query(read)
    return JsonReply({"members": page, "total": total})


@router.get("/members/{id}")
async def get_profile(server: Server, id: PathId) -> JsonReply[Profile]:
    """Get a member's ratings and latest games."""
    return JsonReply(await server.query(partial(personal_data.profile, member_id=id)))
