"""What a `Board` tells of its Pairs and of the future, in a user's units."""

from dataclasses import dataclass
from enum import StrEnum

from topogames.topogo.events import Event, Kind, PairId
from topogames.topogo.pieces import Plan
from topogames.topogo.state import State
from topogames.topogo.units import Point, plain, point


class Status(StrEnum):
    ORDERED = "ordered"
    """Not on the board: its standing order is waiting for the Resource to build it."""
    BUILDING = "building"
    IDLE = "idle"
    MOVING = "moving"
    WEIGHTED = "weighted"


@dataclass(frozen=True)
class Pair:
    side: int
    number: int
    status: Status
    home: Point
    travel: Point
    weight: int
    route: tuple[Point, ...]
    """The waypoints and the goal still ahead of it, whether or not they are paid for."""
    until: float | None
    """When it is built, or arrives."""
    standing: bool
    """Whether it has a standing order with steps left, which `Cancel` would drop."""
    planned_weight: int
    """The Weight that its standing order will buy."""

    @property
    def id(self) -> PairId:
        return PairId(self.side, self.number)

    @property
    def goal(self) -> Point:
        """Where its Travel stone will come to rest."""
        return self.route[-1] if self.route else self.travel


def describe_pair(state: State, pair: PairId) -> Pair:
    piece, plan = state.pieces.get(pair), state.plans.get(pair, Plan(False, (), 0))
    home = travel = state.rules.starts[pair.side]
    goals, until = plan.goals, state.builds.get(pair)
    status = Status.ORDERED if plan.build else Status.BUILDING
    if piece:
        home, travel = piece.home.at(state.time), piece.travel.at(state.time)
        status = Status.WEIGHTED if piece.weight else Status.IDLE
        if route := piece.travel.route:
            status, goals, until = Status.MOVING, route.ahead(state.time), route.arrives
    return Pair(
        *pair,
        status=status,
        home=point(home),
        travel=point(travel),
        weight=piece.weight if piece else 0,
        route=tuple(map(point, goals)),
        until=None if until is None else plain(until),
        standing=pair in state.plans,
        planned_weight=plan.weight,
    )


@dataclass(frozen=True)
class Forecast:
    """The rest of the game, if nobody gives another order."""

    events: tuple[Event, ...]
    scores: tuple[float, ...]

    @property
    def collapses(self) -> list[Event]:
        return [event for event in self.events if event.kind is Kind.COLLAPSE]


@dataclass(frozen=True)
class Preview:
    """What an order would do, if nobody gave another."""

    pair: int | None
    """The number of the Pair that it names or makes."""
    cost: float
    """Of all its steps."""
    departs: float | None
    arrives: float | None
    """As the route is planned; ``None`` if the Pair never sets out."""
    collapses: tuple[Event, ...]
    """Those that take its Pair, and any others that would not happen without it."""
    forecast: Forecast

    @property
    def safe(self) -> bool:
        return not self.collapses


def preview_of(side: int, given: list[Event], forecast: Forecast, otherwise: Forecast) -> Preview:
    """From the events that giving an order logs, and the future with and without it."""
    number = given[0].pair if given else None
    own = [e for e in (*given, *forecast.events) if (e.side, e.pair) == (side, number)]
    departure = next((event for event in own if event.kind is Kind.DEPARTED), None)
    quote = next((event.amount for event in given if event.kind is Kind.ORDERED), None)
    anyway = [event.destroyed for event in otherwise.collapses]
    return Preview(
        pair=number,
        cost=round(sum(event.cost for event in given), 6) if quote is None else quote,
        departs=departure.time if departure else None,
        arrives=departure.until if departure else None,
        collapses=tuple(
            event
            for event in forecast.collapses
            if (side, number) in event.destroyed or event.destroyed not in anyway
        ),
        forecast=forecast,
    )
