"""Creating, listing, following and exporting games of any kind."""

import asyncio
import secrets
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BeforeValidator, ConfigDict, Field
from typing_extensions import TypedDict

from topogames.core.errors import InputError, LimitError, known_name
from topogames.core.game import Json
from topogames.core.schemas import JsonOf
from topogames.games import GAMES, get_game
from topogames.server.api.access import Anyone, Caller, GameId
from topogames.server.api.bodies import DAY, Body, ClockBody, Count, Name
from topogames.server.api.replies import JsonReply, attachment
from topogames.server.api.visitors import Creator, Guest, Server, Visitor
from topogames.server.encoding import more_items
from topogames.server.games import seating
from topogames.server.games.match import Match
from topogames.server.games.schemas import GameState, ListedGame
from topogames.server.games.states import listed, view_of
from topogames.server.limits import Limits
from topogames.server.services import Services
from topogames.server.site import is_loopback
from topogames.server.storage.rows import TimeControl

LONG_POLL = 25.0
MAX_PAGE = 200
MAX_IDS = 1000
LEAST_START_WITHIN = 60.0
"""Against a friend, a first move may take as long as the whole clock, and at least this."""

router = APIRouter(tags=["games"])


class CatalogEntry(TypedDict):
    bots: list[str]
    """Weakest first."""


class Catalog(TypedDict):
    games: dict[str, CatalogEntry]


@router.get("/catalog")
def catalog() -> JsonReply[Catalog]:
    """List the games that can be played, each with its bots."""
    return JsonReply({"games": {name: {"bots": list(get_game(name).bots)} for name in GAMES}})


class ServerInfo(TypedDict):
    address: str | None
    """For links to others, or `null` if nobody else can connect."""
    local: bool
    """Whether this request comes from the server's own machine, and so could resume a game."""
    limits: Annotated[Json, JsonOf(Limits)]


@router.get("/server")
def describe_server(server: Server, request: Request) -> JsonReply[ServerInfo]:
    """Get the server's address and limits."""
    site, host = server.site, request.headers.get("host", "")
    own = site.lan_url if is_loopback(host) else f"{request.url.scheme}://{host}"
    address, local = site.public_url or own, request.state.local
    return JsonReply({"address": address, "local": local, "limits": vars(server.limits)})


def _not_a_word(clock: object) -> object:
    if isinstance(clock, str):
        raise ValueError('here it is a time control; a ruleset\'s own clock goes inside "ruleset"')
    return clock


class NewGame(Body):
    """Any other key is an option of the game, and overrides the same key in `ruleset`.

    Aether's options are those of `GET /api/aether/position`. TopoGo's are the keys of a ruleset
    file, where `extend` may name only a built-in ruleset, by default `beginner`.
    """

    model_config = ConfigDict(extra="allow")

    game: str = Field(description="`aether` or `topogo`.")
    ruleset: Json | None = Field(None, description="The game's options, or a resolved ruleset.")
    players: list[str] | None = Field(
        None,
        description="For each seat: `me`, `open` or a bot's name. By default, `me` moves first and "
        "the rest are open.",
    )
    clock: Annotated[ClockBody | None, BeforeValidator(_not_a_word)] = None
    turn_time: float | None = Field(
        None, ge=1, le=7 * DAY, description="Seconds for each turn. TopoGo only."
    )
    seed: Count | None = Field(
        None, description="Settles a sharp start, a map without a seed, and the bots' choices."
    )
    name: Name | None = Field(None, description="For the first `me` seat.")


class CreatedGame(TypedDict):
    """A new game's state, with secrets that are shown only this once."""

    token: str
    """The host's token. It holds every `me` seat, and is the host's even if it holds none."""
    invite: str | None
    """The first of `invites` that is not `null`."""
    invites: list[str | None]
    """For each seat, its invite if it is open. Play may begin before every seat is taken."""


@router.post("/games", status_code=201)
async def create_game(server: Server, visitor: Creator, body: NewGame) -> JsonReply[CreatedGame]:
    """Start a game."""
    options = (body.ruleset or {}) | (body.model_extra or {})
    create = partial(_create, server, visitor, body, options)
    is_slow = get_game(body.game).simulates or options.get("sharp")
    return await (server.queues.simulations if is_slow else server.queues.quick).run(create)


def _create(
    server: Services, visitor: Visitor, body: NewGame, options: Json
) -> JsonReply[CreatedGame]:
    games, game = server.games, get_game(body.game)
    games.check_room(visitor.owner)
    seed = secrets.randbits(32) if body.seed is None else body.seed
    if body.clock and not game.timed:
        raise InputError(f"{game.name} has no time control, so leave out clock")
    if body.turn_time and not game.simultaneous:
        raise InputError(f"{game.name} has no turn timer, so leave out turn_time")
    ruleset = game.ruleset(options, seed=seed)
    control = TimeControl(body.clock.initial, body.clock.increment) if body.clock else None
    seats = seating.new_seats(game, ruleset, body.players, visitor.seat("host", body.name))
    settled: Json = {"turn_time": body.turn_time, "owner": visitor.owner}
    settled["start_within"] = control and max(control.initial, LEAST_START_WITHIN)
    match, token, invites = games.create(
        *games.prepare(game, ruleset, seats, control, seed, **settled)
    )
    created: CreatedGame = {
        "token": token,
        "invite": next(iter(invites.values()), None),
        "invites": [invites.get(number) for number in range(len(seats))],
    }
    held = match.hosted()
    *state, closing = server.states.build(match, held, match.first_to_act(held)).whole()
    return JsonReply.in_parts([*state, *more_items(created), closing], 201)


class GameList(TypedDict):
    games: list[ListedGame]
    total: int
    """How many there are on all pages together."""


@router.get("/games")
def list_games(
    server: Server,
    request: Request,
    visitor: Guest,
    limit: Annotated[int, Query(ge=0, le=MAX_PAGE)] = 50,
    offset: Count = 0,
    ids: str | None = None,
    mine: bool = False,
) -> JsonReply[GameList]:
    """List the games named in `ids`, latest first.

    Commas separate the `ids`. A local request without them gets every game, and with `mine` gets
    those in `ids` and all that have no invited seat. A member's `mine` adds all their games.
    """
    local, member = request.state.local, visitor.member and visitor.member.id
    chosen = None if ids is None and local and not mine else _split(ids or "")
    page, total = server.store.latest(
        chosen, limit, offset, local and mine, member if mine else None
    )
    return JsonReply({"games": [listed(game, member) for game in page], "total": total})


class Rematches(TypedDict):
    rematches: dict[str, str]
    """The id of each rematch, by the id of the game that it follows."""


@router.get("/rematches")
def list_rematches(server: Server, ids: str) -> JsonReply[Rematches]:
    """Find the rematch of each game in `ids` that has one."""
    return JsonReply({"rematches": server.store.rematches(_split(ids))})


def _split(ids: str) -> list[str]:
    if len(chosen := ids.replace("\0", "?").split(",")) > MAX_IDS:
        raise LimitError(f"ids may name at most {MAX_IDS:,} games")
    return chosen


@router.get("/games/{id}")
async def get_state(caller: Anyone, after: int | None = None) -> JsonReply[GameState]:
    """Get a game's state.

    Without a token, this is a spectator's view. With `after`, wait up to 25 s for a later revision,
    a newly taken seat or a new notice.
    """
    if after is not None:
        await _next_change(caller, after)
    return await caller.reply(lambda: caller.server.games.read(caller.game_id))


async def _next_change(caller: Caller, after: int) -> None:
    """A newly taken seat or a new notice is news too, though neither makes a revision."""
    server, game_id, held = caller.server, caller.game_id, caller.held
    deadline = asyncio.get_running_loop().time() + LONG_POLL
    with server.watchers.watch(game_id) as changed, suppress(TimeoutError):
        match = await server.read(game_id, bool(held))
        seen = match.seats, server.scheduler.notice(match)
        while match.revision_for(held) <= after and not server.watchers.closed:
            if (match.seats, server.scheduler.notice(match)) != seen:
                break
            async with asyncio.timeout_at(deadline):
                await changed.wait()
            changed.clear()
            match = server.games.cached(game_id) or await server.read(game_id, bool(held))


class HistoryPage(TypedDict):
    items: list[Any]
    total: int


@router.get("/games/{id}/history")
async def get_history(
    caller: Anyone, key: str, offset: Count = 0, limit: Annotated[int, Query(ge=0, le=500)] = 200
) -> JsonReply[HistoryPage]:
    """Get a page of one of the lists that `history=false` leaves empty in a state.

    Aether's `key` is `frames`. TopoGo's are `moves`, `events`, `tracks`, `accounts`, `works`,
    `stocks` and `waves`.
    """

    def work() -> JsonReply[HistoryPage]:
        match = caller.server.games.read(caller.game_id)
        view = view_of(match, caller.seat_in_view(match))
        items = view.keys.get(known_name("key", key, match.game.history_keys), [])
        return JsonReply({"items": items[offset : offset + limit], "total": len(items)})

    return await caller.server.work_on(caller.game_id, work, bool(caller.held))


@router.get("/games/{id}/record", response_class=Response)
async def get_record(server: Server, game_id: GameId) -> Response:
    """Download a game's record."""

    def work() -> Response:
        match = server.games.read(game_id)
        return download(match, match.record())

    return await server.work_on(game_id, work, is_seated=False)


def download(match: Match, text: str, label: str = "") -> Response:
    """A record of the game as a file, whose name ends with ``label``."""
    day = datetime.fromtimestamp(match.setup.created)
    name = f"{match.setup.game}-{day:%Y-%m-%d-%H%M}{label}{match.game.record_suffix}"
    return attachment(name, text)
