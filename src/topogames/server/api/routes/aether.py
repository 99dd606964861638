"""The routes that only Aether has."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from pydantic import Field
from typing_extensions import TypedDict

from topogames.aether.adapter import annotations, rulesets
from topogames.aether.adapter.game import GAME, AetherTable
from topogames.aether.adapter.schemas import (
    AetherRuleset,
    AetherSummary,
    AetherView,
    RecordFrames,
    RecordProblems,
)
from topogames.aether.records import Record, read_records
from topogames.aether.rules import variants
from topogames.core.errors import InputError, LimitError, UnreadableError
from topogames.core.game import Event
from topogames.server.api.access import Action, Caller, GameId, Plan, Player
from topogames.server.api.bodies import RAW_TEXT, Count, Submission
from topogames.server.api.replies import JsonReply
from topogames.server.api.visitors import Creator, Server, Visitor, check_connected
from topogames.server.games.schemas import GameState
from topogames.server.games.service import GameService

MAX_IMPORTED_BYTES = 4_000_000
MAX_IMPORTED_GAMES = 1000

router = APIRouter(tags=["aether"])


class AetherState(AetherView):
    """The keys that Aether adds to a `GameState`."""

    game: Literal["aether"]
    ruleset: AetherRuleset


class AetherListing(TypedDict):
    """The keys that Aether adds to a `ListedGame`."""

    game: Literal["aether"]
    ruleset: AetherRuleset
    summary: AetherSummary


DrawAfter = Annotated[
    int | Literal["", "null", "off"],
    Query(description="The draw rule's count. 0 or any of the words turns the rule off."),
]


def draw_limit(draw_after: DrawAfter) -> int | None:
    return draw_after if isinstance(draw_after, int) and draw_after else None


class MoveBody(Submission):
    ply: Count = Field(description="The moves already played, so that a repeat is refused.")
    move: str = Field(description="In any notation.")


def _move(caller: Caller, body: MoveBody) -> Plan:
    data = {"move": body.move, "ply": body.ply}
    return lambda match: Event("move", caller.seat_to_act(match), data), body.revision


ACTIONS = {"moves": Action(MoveBody, _move)}


@router.post("/games/{id}/moves")
async def make_move(caller: Player, body: MoveBody) -> JsonReply[GameState]:
    """Play a move of Aether."""
    return await caller.perform(ACTIONS["moves"], body)


class GameRecord(RecordFrames):
    tags: dict[str, str]


@router.get("/games/{id}/variations")
async def get_variations(server: Server, game_id: GameId) -> JsonReply[GameRecord]:
    """Get an Aether game's record with its variations, ready to draw.

    At most 5,000 moves off the main line are given.
    """
    match = await server.read(game_id)
    if not isinstance(match.table, AetherTable):
        raise InputError("only a game of Aether has variations")

    def draw() -> JsonReply[GameRecord]:
        record = read_records(match.record())[0]
        return JsonReply({"tags": record.tags, **annotations.frames_with_variations(record)})

    return await server.work_on(game_id, draw, is_seated=False)


@router.get("/aether/position")
async def view_position(
    server: Server,
    position: str | None = None,
    size: int | None = None,
    types: int | None = None,
    format_name: Annotated[str | None, Query(alias="format")] = None,
    draw_after: DrawAfter = variants.DEFAULT_DRAW_AFTER,
    sharp: bool = False,
    seed: Count | None = None,
) -> JsonReply[AetherView]:
    """Get a position of Aether, ready to draw.

    `size` is 7 by default, and `types` is the size. `format` is `standard`, `tournament` or
    `entry`. `sharp` makes up a position with few safe moves, from the `seed`. Nothing is stored.
    """
    options = {"position": position, "size": size, "types": types, "format": format_name}
    options |= {"sharp": sharp, "draw_after": draw_limit(draw_after)}

    def draw() -> JsonReply[AetherView]:
        board = rulesets.board_for(options, seed)
        return JsonReply(AetherTable(board).view(None))

    queue = server.queues.previews if sharp else server.queues.quick
    return await queue.run(draw)


class ImportedGame(RecordProblems):
    id: str | None
    """`null` if the game could not be stored."""
    token: str | None
    """`null` too if the game was imported before and has not changed since. It keeps its id."""
    plies: int
    result: str


class ImportedGames(TypedDict):
    games: list[ImportedGame]


@router.post("/aether/import", openapi_extra=RAW_TEXT)
async def import_games(
    server: Server,
    visitor: Creator,
    request: Request,
    size: int | None = None,
    types: int | None = None,
) -> JsonReply[ImportedGames]:
    """Store each game in a file of Aether records, as a game at one screen.

    A game with an error is stored up to that error, and its export keeps its tags, comments and
    variations. A win that the board doesn't show becomes a resignation, or a time-out if the
    Termination tag says so. An agreed draw stays open to play on.

    If the request is cut short, send it again: tokens are made only once every game is stored.
    """
    request.state.max_body = MAX_IMPORTED_BYTES
    data = await request.body()
    work = partial(_import_all, server.games, visitor, data, size, types)
    reports = await server.queues.files.run(work)
    await check_connected(request)
    ids = [report["id"] for report in reports if report["id"]]
    tokens = await server.queues.quick.run(partial(server.store.issue_tokens, ids))
    for report in reports:
        report["token"] = tokens.pop(report["id"] or "", None)
    return JsonReply({"games": reports})


def _import_all(
    games: GameService, visitor: Visitor, data: bytes, size: int | None, types: int | None
) -> list[ImportedGame]:
    records = read_records(data, size=size, types=types)
    if not records:
        raise UnreadableError("there is no game in this text")
    if len(records) > MAX_IMPORTED_GAMES:
        raise LimitError(
            f"at most {MAX_IMPORTED_GAMES:,} games can be imported at once, not {len(records):,}"
        )
    unfinished = [
        record.to_text() for record in records if record.result == "*" and not record.error
    ]
    games.check_room(visitor.owner, imports=games.store.count_new(unfinished))
    return [_import_one(games, visitor, record) for record in records]


def _import_one(games: GameService, visitor: Visitor, record: Record) -> ImportedGame:
    report: ImportedGame = {
        "id": None,
        "token": None,
        "plies": len(record.moves),
        "result": record.result,
        **annotations.problems_of(record),
    }
    seats = [visitor.imported_seat(record.tags.get(tag, "")) for tag in ("White", "Black")]
    try:
        ruleset, events = rulesets.ruleset_for(record.start()), annotations.events_for(record)
        prepared = games.prepare(GAME, ruleset, seats, events=events, owner=visitor.owner)
        report["id"] = games.add_import(*prepared, record.to_text())
    except InputError as refusal:
        report["error"] = report["error"] or {"line": refusal.line, "message": refusal.message}
    return report
