"""Following, entering and organising tournaments."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, cast

from fastapi import APIRouter, Response
from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from topogames.core.errors import InputError
from topogames.core.names import safe_name
from topogames.games import get_game
from topogames.server.api.bodies import DAY, Body, Count, Id
from topogames.server.api.replies import JsonReply, attachment
from topogames.server.api.routes.lobby import Created, Limit, PathId, TermsBody
from topogames.server.api.visitors import Organiser, Server, SignedIn
from topogames.server.club import challenges, members
from topogames.server.club.members import Member
from topogames.server.errors import ForbiddenError
from topogames.server.services import Services
from topogames.server.tournaments import organising, reports
from topogames.server.tournaments.pairing import Result
from topogames.server.tournaments.schemas import (
    ListedTournament,
    TournamentJson,
    TournamentSettings,
)
from topogames.server.tournaments.tournament import Tournament

SWISS_ROUNDS = 5

router = APIRouter(prefix="/tournaments", tags=["tournaments"])


class Tournaments(TypedDict):
    tournaments: list[ListedTournament]


@router.get("")
async def list_tournaments(
    server: Server, limit: Limit = 50, offset: Count = 0
) -> JsonReply[Tournaments]:
    """List the tournaments: first those that are not over, and then the latest."""
    read = partial(reports.latest, limit=limit, offset=offset)
    return JsonReply({"tournaments": await server.query(read)})


def _title(text: str) -> str:
    if not (title := " ".join(safe_name(text).split())):
        raise ValueError("should not be empty")
    return title


class NewTournament(TermsBody):
    """With Aether's option `sharp`, each round has a new sharp start, played from both seats."""

    title: Annotated[str, Field(max_length=80), AfterValidator(_title)]
    system: Literal["swiss", "round_robin"] = "swiss"
    rounds: int | None = Field(None, ge=1, le=30, description="For a Swiss. By default, 5.")
    both_seats: bool = Field(False, description="Whether each pair plays twice, once in each seat.")
    start_within: float = Field(120, ge=1, le=7 * DAY, description="Seconds for a first move.")
    pause: float = Field(30, ge=0, le=7 * DAY, description="Seconds between rounds.")


@router.post("", status_code=201)
async def create_tournament(
    server: Server, _: Organiser, body: NewTournament
) -> JsonReply[Created]:
    """As an organiser, open a tournament for entries."""
    settings = cast(TournamentSettings, body.model_dump())
    settings["both_seats"] |= bool(body.ruleset.get("sharp"))
    if body.system == "swiss":
        settings["rounds"] = body.rounds or SWISS_ROUNDS
    elif body.rounds:
        raise InputError("a round robin goes on until all have met, so leave out rounds")
    create = partial(organising.create, server.games, settings)
    return JsonReply({"id": await server.queues.simulations.run(create)}, 201)


@router.get("/{id}")
async def get_tournament(server: Server, id: PathId) -> JsonReply[TournamentJson]:
    """Get a tournament, with its table, its pairings and its log."""
    uptime = server.timers.uptime()
    return await server.query(lambda c: JsonReply(reports.describe(Tournament(c, id), uptime)))


@router.get("/{id}/table", response_class=Response)
async def download_table(server: Server, id: PathId) -> Response:
    """Download a tournament's table as CSV."""
    text = await server.query(lambda connection: reports.table_csv(Tournament(connection, id)))
    return attachment("table.csv", text, "utf-8-sig")


@router.get("/{id}/games", response_class=Response)
async def download_games(server: Server, id: PathId) -> Response:
    """Download a tournament's finished games as one file, which `topogames rate` reads."""
    event = await server.query(lambda connection: Tournament(connection, id))
    text = await server.queues.files.run(partial(reports.records, server.games, event))
    return attachment(f"games{get_game(event.settings['game']).record_suffix}", text)


async def _change(
    server: Services, id: str, change: Callable[[Tournament], None]
) -> JsonReply[TournamentJson]:
    def work() -> None:
        with server.database.writing() as connection:
            change(Tournament(connection, id, server.now()))

    await server.queues.club.run(work)
    return await get_tournament(server, id)


class Entrant(Body):
    member: Id | None = Field(None, description="An organiser may name another member.")


def _entrant(event: Tournament, caller: Member, body: Entrant | None, verb: str) -> Member:
    if body is None or body.member in (None, caller.id):
        return caller
    if not caller.organiser:
        raise ForbiddenError("only an organiser can do this for another member")
    member = members.find(event.connection, body.member or "")
    event.log(f"{{organiser}} {verb} {{player}}.", caller, member.id)
    return member


@router.post("/{id}/enter")
async def enter(
    server: Server, member: SignedIn, id: PathId, body: Entrant | None = None
) -> JsonReply[TournamentJson]:
    """Enter a tournament, or come back to it. A late entrant is paired from the next round."""

    def change(event: Tournament) -> None:
        challenges.check_welcome(event.settings, player := _entrant(event, member, body, "entered"))
        event.enter(player)

    return await _change(server, id, change)


@router.post("/{id}/withdraw")
async def withdraw(
    server: Server, member: SignedIn, id: PathId, body: Entrant | None = None
) -> JsonReply[TournamentJson]:
    """Withdraw from a tournament. A game in progress goes on."""
    return await _change(server, id, lambda e: e.withdraw(_entrant(e, member, body, "withdrew").id))


@router.post("/{id}/start")
async def start(server: Server, organiser: Organiser, id: PathId) -> JsonReply[TournamentJson]:
    """As an organiser, start a tournament. From then on it pairs and starts its own rounds."""
    return await _change(server, id, lambda event: organising.start(event, organiser))


@router.post("/{id}/finish")
async def finish(server: Server, organiser: Organiser, id: PathId) -> JsonReply[TournamentJson]:
    """As an organiser, end a tournament early. A round in progress is played out."""
    return await _change(server, id, lambda event: organising.finish(event, organiser))


class Correction(Body):
    round: Count
    board: Count
    leg: Count = 1
    result: Result


@router.post("/{id}/result")
async def correct_result(
    server: Server, organiser: Organiser, id: PathId, body: Correction
) -> JsonReply[TournamentJson]:
    """As an organiser, correct a result in the table. Ratings and records stay as played."""

    def change(event: Tournament) -> None:
        pairing = event.pairing(body.round, body.board, body.leg)
        organising.correct(event, organiser, pairing, body.result)

    return await _change(server, id, change)


class MoreTime(Body):
    member: Id
    seconds: float = Field(gt=0, le=DAY)


@router.post("/{id}/time")
async def add_time(
    server: Server, organiser: Organiser, id: PathId, body: MoreTime
) -> JsonReply[TournamentJson]:
    """As an organiser, add to a member's clock in the game that they are playing."""
    add = partial(organising.add_time, server.games, id, organiser, body.member, body.seconds)
    await server.queues.club.run(add)
    return await get_tournament(server, id)
