"""The routes that only TopoGo has."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, NotRequired, cast

from fastapi import APIRouter, Depends, Request
from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from topogames.core.errors import InputError, LimitError
from topogames.core.game import Event, Json, OutOfTurnError
from topogames.core.schemas import JsonOf
from topogames.server.api.access import Action, Anyone, Caller, Plan, Player
from topogames.server.api.bodies import RAW_TEXT, Body, Count, SeatSubmission
from topogames.server.api.replies import JsonReply, Shape
from topogames.server.api.visitors import Creator, Server, Visitor, check_connected
from topogames.server.games import seating
from topogames.server.games.match import Match
from topogames.server.games.schemas import GameState
from topogames.server.games.service import GameService, check_seats
from topogames.server.storage.rows import NewGame, Seat
from topogames.topogo import Board, Order
from topogames.topogo.adapter import offers, previews
from topogames.topogo.adapter.game import GAME, ORIGIN_TAG, TopoGoTable
from topogames.topogo.adapter.schemas import Offers, OrderPreview, Quote, TopoGoSummary, TopoGoView
from topogames.topogo.model.events import End
from topogames.topogo.records import Record, read_record
from topogames.topogo.rulesets import RULESETS, load_ruleset, read_ruleset
from topogames.topogo.rulesets.ruleset import Node, Side, Well

MAX_IMPORTED_BYTES = 8_000_000
MAX_IMPORTED_ORDERS = 50_000

router = APIRouter(tags=["topogo"])


@with_config(ConfigDict(extra="allow"))
class SpaceJson(TypedDict):
    """Its other keys are the parameters of its kind, as in a ruleset file."""

    kind: str


@with_config(ConfigDict(extra="allow"))
class ConstantsJson(TypedDict):
    """Its other keys are the numbers of the ruleset's level, as in a ruleset file."""

    red: str


class RulesetJson(TypedDict):
    """A resolved ruleset of TopoGo. It is accepted as the options of a new game."""

    version: int
    name: str
    level: int
    clock: Literal["basic", "full"]
    precision: float
    time_limit: float
    space: SpaceJson
    constants: ConstantsJson
    sides: list[Side]
    nodes: list[Node]
    wells: NotRequired[list[Well]]
    variants: NotRequired[dict[str, bool]]
    """The variants that are turned on or off, against what the level has."""
    rulings: NotRequired[dict[str, str]]
    """The rulings that differ from their defaults."""


class TopoGoState(TopoGoView):
    """The keys that TopoGo adds to a `GameState`.

    All but `moves` and `result` include the effect of the viewer's own held orders.
    """

    game: Literal["topogo"]
    ruleset: RulesetJson


class TopoGoListing(TypedDict):
    """The keys that TopoGo adds to a `ListedGame`."""

    game: Literal["topogo"]
    ruleset: RulesetJson
    summary: TopoGoSummary


async def _compiled(server: Server) -> None:
    await server.wait_until_compiled(GAME.name)


NEEDS_ENGINE = [Depends(_compiled)]


class OrdersBody(SeatSubmission):
    time: float = Field(description="The present Time, so that a repeat is refused.")
    orders: list[Json] = Field(description="Each is an `Order`. If one is refused, none is taken.")
    until: float | None = Field(
        None,
        description="The latest Time at which to act again. By default, one unit later in a basic "
        "game, and the time limit in a full one.",
    )
    ready: bool = Field(True, description="False holds the orders, and the seat stays to act.")


def _give(caller: Caller, body: OrdersBody) -> Plan:
    data = body.model_dump(exclude={"seat", "revision"})

    def decide(match: Match) -> Event:
        table_of(match)
        return Event("orders", caller.seat_to_act(match), data)

    return decide, body.revision


ACTIONS = {"orders": Action(OrdersBody, _give, GAME.name)}


@router.post("/games/{id}/orders", dependencies=NEEDS_ENGINE)
async def give_orders(caller: Player, body: OrdersBody) -> JsonReply[GameState]:
    """Give orders in TopoGo.

    Nobody else sees them until every seat is ready and Time runs.
    """
    return await caller.perform(ACTIONS["orders"], body)


class PreviewBody(Body):
    order: Json = Field(description="An `Order`.")
    before: list[Json] = Field([], max_length=100, description="Orders that would be given first.")
    seat: Count | None = None


class Preview(OrderPreview):
    time: float


@router.post("/games/{id}/preview", dependencies=NEEDS_ENGINE)
async def preview_order(request: Request, caller: Player, body: PreviewBody) -> JsonReply[Preview]:
    """Find what an order would cost, gain and collapse, without giving it.

    This counts the seat's held orders, and supposes that nobody gives another.
    """

    def ask(board: Board, side: int) -> Preview:
        before = list(map(Order.from_json, body.before))
        preview = previews.preview_view(board, side, Order.from_json(body.order), before)
        return {"time": board.time, **preview}

    return await simulate(request, caller.acting_as(body.seat), ask)


class NodeQuotes(TypedDict):
    time: float
    nodes: list[Quote | None]
    """`null` for a Node that the side holds or can't send to, and for any beyond the nearest 200.
    The farther Nodes get `null` too once the work has taken 2 s, or 10 s at level 1."""


@router.get("/games/{id}/nodes", dependencies=NEEDS_ENGINE)
async def survey_nodes(
    request: Request, caller: Player, pair: Count | None = None
) -> JsonReply[NodeQuotes]:
    """Find what sending a new Pair, or else `pair`, straight to each Node would do."""

    def ask(board: Board, side: int) -> NodeQuotes:
        return {"time": board.time, "nodes": previews.node_previews(board, side, pair)}

    return await simulate(request, as_viewer(caller), ask, every_node=True)


class Menu(Offers):
    time: float


@router.get("/games/{id}/offers", dependencies=NEEDS_ENGINE)
async def list_offers(
    request: Request,
    caller: Player,
    node: Count | None = None,
    piece: Count | None = None,
    owner: Count | None = None,
    end: End = End.TRAVEL,
) -> JsonReply[Menu]:
    """List a seat's legal orders about a `node`, a `piece`, or with neither the side itself.

    This is for level 2 and above. The piece is `owner`'s, by default the seat's own. For a Pair,
    `end` says which of its stones.
    """
    if piece is not None and node is not None:
        raise InputError("ask about a node or a piece, not both")

    def ask(board: Board, side: int) -> Menu:
        if piece is not None:
            whose = side if owner is None else owner
            found = offers.offers_for_piece(board, side, whose, piece, end)
        elif node is not None:
            found = offers.offers_for_site(board, side, node)
        else:
            found = offers.offers_for_side(board, side)
        return {"time": board.time, **found}

    return await simulate(request, as_viewer(caller), ask)


def table_of(match: Match) -> TopoGoTable:
    if not isinstance(match.table, TopoGoTable):
        raise InputError(f"this route is for topogo, and the game is {match.setup.game}")
    return match.table


async def simulate(
    request: Request, caller: Caller, ask: Callable[[Board, int], Shape], every_node: bool = False
) -> JsonReply[Shape]:
    """Answer a question about a seat's own board, unless its asker has left by its turn."""

    def work() -> JsonReply[Shape]:
        match = caller.server.games.read(caller.game_id)
        side = caller.seat_to_act(match)
        board = table_of(match).seen_by(side)
        if board.is_game_over():
            raise OutOfTurnError("the game is already over")
        return JsonReply(ask(board, side))

    queues = caller.server.queues
    queue = queues.node_previews if every_node else queues.previews
    return await queue.run(work, caller.game_id, first=partial(check_connected, request))


def as_viewer(caller: Caller) -> Caller:
    return caller.acting_as(caller.viewer if isinstance(caller.viewer, int) else None)


class Rulesets(TypedDict):
    rulesets: dict[str, Annotated[Json, JsonOf(RulesetJson)]]


@router.get("/topogo/rulesets")
def list_rulesets() -> JsonReply[Rulesets]:
    """List TopoGo's built-in rulesets, resolved."""
    return JsonReply({"rulesets": {name: load_ruleset(name).to_json() for name in RULESETS}})


@router.post("/topogo/ruleset", openapi_extra=RAW_TEXT)
async def resolve_ruleset(server: Server, request: Request) -> JsonReply[RulesetJson]:
    """Resolve a ruleset file of TopoGo.

    It may extend only a built-in ruleset. Nothing is stored.
    """
    read = partial(read_ruleset, await request.body())
    ruleset = await server.queues.simulations.run(read)
    check_seats(len(ruleset.sides))
    return JsonReply(cast(RulesetJson, ruleset.to_json()))


class StoredGame(TypedDict):
    id: str
    token: str | None
    """`null` if the record was imported before and its game has not changed since."""


@router.post("/topogo/import", dependencies=NEEDS_ENGINE, openapi_extra=RAW_TEXT)
async def import_game(server: Server, visitor: Creator, request: Request) -> JsonReply[StoredGame]:
    """Store a record of TopoGo as a game at one screen, which can be played on."""
    request.state.max_body = MAX_IMPORTED_BYTES
    data = await request.body()
    game_id = await server.queues.files.run(partial(_import, server.games, visitor, data))
    await check_connected(request)
    tokens = await server.queues.quick.run(partial(server.store.issue_tokens, [game_id]))
    return JsonReply({"id": game_id, "token": tokens.get(game_id)})


def _import(games: GameService, visitor: Visitor, data: bytes) -> str:
    record = read_record(data)
    if (count := len(record.orders)) > MAX_IMPORTED_ORDERS:
        raise LimitError(f"it has {count:,} orders, and the limit is {MAX_IMPORTED_ORDERS:,}")
    games.check_room(visitor.owner, imports=games.store.count_new([text := record.to_text()]))
    return games.add_import(*_prepare(games, visitor, record), text)


class BranchBody(Body):
    time: float = Field(ge=0, description="The Time to go back to, before its orders.")
    players: list[str] | None = Field(
        None,
        description="For each seat, `me` or a bot's name. With this, the new game is a line of "
        "analysis, and its state has an `origin`.",
    )


@router.post("/games/{id}/branch", dependencies=NEEDS_ENGINE)
async def branch_game(caller: Anyone, visitor: Creator, body: BranchBody) -> JsonReply[StoredGame]:
    """Store a game of TopoGo as it stood at an earlier Time, as a new game at one screen.

    Anyone may branch a finished game or a line of analysis. Any other needs the token of a seat.
    """
    games = caller.server.games

    def work() -> JsonReply[StoredGame]:
        games.check_room(visitor.owner)
        match = games.read(caller.game_id)
        table = table_of(match)
        if not (table.outcome() or table.origin):
            caller.check_seated()
            is_shared = match.is_shared(caller.held) or match.has_open_seat()
            if match.setup.is_competitive or (body.players and is_shared):
                raise OutOfTurnError("a game with another person can be analysed once it is over")
        board, names = table.seen_by(None).at(body.time), [seat.name or "" for seat in match.seats]
        record, seats = Record.from_board(board, names), None
        if body.players is not None:
            if "open" in map(str.lower, body.players):
                raise InputError("a line of analysis has no open seat")
            record, host = (
                Record.from_board(board, (), {ORIGIN_TAG: match.id}),
                visitor.imported_seat(""),
            )
            seats = seating.new_seats(GAME, match.setup.ruleset, body.players, host)
        branch, token, _ = games.create(*_prepare(games, visitor, record, seats))
        return JsonReply({"id": branch.id, "token": token})

    return await caller.server.queues.files.run(work)


def _prepare(
    games: GameService, visitor: Visitor, record: Record, seats: list[Seat] | None = None
) -> tuple[Match, NewGame]:
    """By default the host has every seat."""
    names = dict(enumerate(record.names))
    sides = range(len(record.ruleset.sides))
    seats = seats or [visitor.imported_seat(names.get(side, "")) for side in sides]
    events = [Event("import", 0, {"record": record.to_text()})]
    return games.prepare(GAME, record.ruleset.to_json(), seats, events=events, owner=visitor.owner)
