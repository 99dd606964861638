"""The shapes of the JSON that shows a game of TopoGo."""

from typing import Annotated, Any, Literal, NotRequired, Required

from annotated_types import MinLen
from typing_extensions import TypedDict

from topogames.core.game import Json
from topogames.core.schemas import JsonOf
from topogames.topogo.coach.alerts import Reason
from topogames.topogo.engine.descriptions import Holding, Piece, Realm, Status
from topogames.topogo.model.events import End, Ending, Kind, Means
from topogames.topogo.model.order_fields import Place
from topogames.topogo.model.orders import Order
from topogames.topogo.model.signals import Relaying
from topogames.topogo.timeline.schemas import PairIdJson, PieceKindJson, PointJson, Timeline
from topogames.topogo.units import Point


class OrderJson(TypedDict, total=False):
    """An order, with the keys of its kind. A place is a Node's index or name, or a point."""

    order: Required[Annotated[str, JsonOf(Literal[*Order.kinds])]]
    to: Place
    via: list[Place]
    at: int | str
    end: End
    pair: int
    piece: int
    into: int
    target: int
    shipment: int
    owner: int
    ally: int
    winner: int
    count: int
    weight: float
    home_weight: int
    information: int
    rate: float
    amount: float
    allow: Relaying
    black: bool
    on: bool


class GivenOrderJson(OrderJson):
    time: float
    side: int


class PairJson(TypedDict):
    side: int
    pair: int
    status: Annotated[str, JsonOf(Status)]
    home: PointJson
    travel: PointJson
    weight: int
    """Of both stones together."""
    route: list[PointJson]
    """The waypoints and the goal still ahead of it."""
    until: float | None
    """When it is built, or arrives."""
    standing: bool
    """Whether it has a standing order with unpaid steps."""
    planned_weight: int
    """The Weight that its standing order will buy."""
    home_weight: NotRequired[int]
    """The Home's part of `weight`. This and the keys below come with level 2."""
    home_route: NotRequired[list[PointJson]]
    progress: NotRequired[float | None]
    """While it is being built: how much is paid, from 0 to 1."""
    information: NotRequired[int]
    signals_at: NotRequired[float]
    """When it can next send a Signal."""


class Position(TypedDict):
    scores: list[float]
    resources: list[float]
    incomes: list[float]
    playing: list[int]
    """The sides that have not resigned, and are not out."""
    pairs: list[PairJson]
    pieces: NotRequired[list[Annotated[Json, JsonOf(Piece)]]]
    """This and the keys below come with level 2."""
    stores: NotRequired[list[Annotated[Json, JsonOf(Holding)]]]
    piles: NotRequired[list[float]]
    """What lies at each Node for its next holder."""
    realms: NotRequired[list[Annotated[Json, JsonOf(Realm)]]]


class CycleJson(TypedDict):
    """A cycle that broke rule 16."""

    pairs: list[PairIdJson]
    stones: list[PointJson]
    """The edge from stone 2k to 2k + 1 is the Red Edge of `pairs[k]`, and the next is Black."""
    red: float
    black: float
    spared: NotRequired[list[PairIdJson]]
    """The Pairs that outlast it, because another is lighter."""


class EventJson(TypedDict, total=False):
    """An event, without the keys that its kind has no use for."""

    time: Required[float]
    kind: Required[Annotated[str, JsonOf(Kind)]]
    side: int
    pair: int
    """The number of the Pair, or of the other piece if `piece` is given."""
    cost: float
    route: list[PointJson]
    until: float
    amount: float
    nodes: list[int]
    cycles: list[CycleJson]
    piece: PieceKindJson
    end: Annotated[str, JsonOf(End)]
    party: int
    """The other side that is involved."""
    other: PairIdJson
    """The other piece that is involved."""
    means: Annotated[str, JsonOf(Means)]


class AlertJson(TypedDict):
    """A reason to wake a player, once for each `key`, as soon as its `time` has come."""

    side: int
    reason: Annotated[str, JsonOf(Reason)]
    key: str
    time: float


class Origin(TypedDict):
    game: str
    time: float


class TopoGoView(Timeline):
    """All but `moves` and `result` include the effect of the viewer's own held orders."""

    time: float
    step: float
    """The least Time that can pass."""
    moves: list[Annotated[Json, JsonOf(GivenOrderJson)]]
    """The orders that have taken effect."""
    held: list[list[Annotated[Json, JsonOf(OrderJson)]]]
    """The lists of orders that the viewer has given and that nobody else sees yet."""
    position: Position
    events: list[EventJson]
    forecast: list[EventJson]
    """The collapses, captures and losses to come if nobody gives another order. From level 2, a
    board with more than 60 Pairs and pieces looks only 100 Time ahead."""
    alerts: list[AlertJson]
    """For the viewer's side, or in a spectator's view for every side."""
    origin: Origin | None
    """The game that this one branched from, and when."""
    result: str
    """`*`, or each seat's share of the win, as in `1-0` or `0-1/2-1/2`."""


class TopoGoSummary(TypedDict):
    time: float
    scores: list[float]
    edges: list[Annotated[list[Any], JsonOf(tuple[int, Point, Point])]]
    """The side, the Home and the Travel stone of each weighted Pair."""


class Quote(TypedDict):
    """What an order would cost and gain, after the seat's held orders, if nobody gave another."""

    cost: float
    departs: float | None
    arrives: float | None
    in_time: bool
    """Whether it arrives by the time limit."""
    safe: bool
    """Whether it collapses nothing."""
    gains: list[float]
    """The change in each side's final score. Scores stop when a game ends, so the gains of an order
    that wins early can be negative."""


class PreviewedCollapse(EventJson):
    at: PointJson | None
    """Where the order's Pair is by then."""


class PreviewedEnding(TypedDict):
    time: float
    winners: list[int]
    ending: Annotated[str, JsonOf(Ending)]


class SignalReach(TypedDict):
    origin: PointJson
    radius: float


class Consequences(TypedDict, total=False):
    done: float | None
    """When the order has been carried out, if ever. This and the next three come with level 2."""
    effects: list[EventJson]
    """The captures, losses, resistances and Alliances that it brings about."""
    averts: list[EventJson]
    """The collapses, captures and losses that it prevents."""
    reach: SignalReach | None


class OrderPreview(Quote, Consequences):
    pair: int | None
    collapses: list[PreviewedCollapse]
    ends: PreviewedEnding | None
    """The end of the game, if the order brings it about before the time limit."""


class OrderField(TypedDict):
    """A number in an order that the player may change."""

    key: Literal["weight", "home_weight", "rate", "count", "amount", "information"]
    value: float
    low: float
    high: float | None
    whole: bool


OfferChoice = TypedDict(
    "OfferChoice",
    {
        "order": Annotated[Json, JsonOf(OrderJson)],
        "before": NotRequired[list[Annotated[Json, JsonOf(OrderJson)]]],
        "cost": float | None,
        "from": PointJson | None,
        "fields": list[Annotated[Json, JsonOf(OrderField)]],
    },
)


class Offer(TypedDict):
    verb: str
    choices: Annotated[list[OfferChoice], MinLen(1)]
    """At most 12 legal orders, the likeliest first. `from` is where an order's route begins. An
    order that still needs its `to` has no `cost`. A goal's choice may need other orders `before`
    its own, in the same list, and its `cost` includes them."""


class RefusedVerb(TypedDict):
    verb: str
    reason: str


class Offers(TypedDict):
    offers: list[Offer]
    refusals: list[RefusedVerb]
    """The verbs that were tried and have no legal order."""


class MistakeJson(TypedDict):
    side: int
    time: float
    order: Annotated[Json, JsonOf(OrderJson)] | None
    """`null` if the mistake was to leave a threat unanswered."""
    better: list[Annotated[Json, JsonOf(OrderJson)]]
    """It is empty if giving no order was best."""
    loss: float
    """An estimate: the final lead after `better`, less that after `order`, as bots play on."""
    event: EventJson | None
    """The collapse or capture that it led to."""


class Problem(TypedDict):
    keys: list[str | int]
    """The path to the value that is refused, as far as it is known."""
    message: str


class Setting(TypedDict):
    table: str
    """`variants`, `constants` or `rulings`."""
    name: str
    value: bool | float | str
    choices: list[str]
    explanation: str


class Nearness(TypedDict):
    sides: list[int]
    """Those whose Starting Points are nearest to the Node."""
    distances: list[float]
    """From each side's Starting Point."""


class Design(TypedDict, total=False):
    """It has a `problem`, or else all the other keys."""

    problem: Problem
    ruleset: Json
    toml: str
    settings: list[Setting]
    """Those that the ruleset's variants use."""
    nearness: list[Nearness]
    """For each Node."""
