"""The shapes of the JSON that shows a stored game of any kind."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from topogames.core.game import Json
from topogames.server.games.proposals import What
from topogames.server.realtime.presence import Audience

PlayerKind = Literal["person", "bot", "open"]


class Player(TypedDict):
    kind: PlayerKind
    name: str | None
    member: NotRequired[str]
    """The id of the member who sits here. Anyone else's name is only what they typed."""
    bot_account: NotRequired[bool]
    """True if that member is a program."""


class OutcomeJson(TypedDict):
    winners: list[int]
    """The seats that won. A draw has none."""
    ending: str
    """In Aether `full_set`, `draw_rule`, `agreement`, `resignation` or `timeout`. In TopoGo
    `timeout` or an `Ending`."""


class TimeControlJson(TypedDict):
    """In seconds."""

    initial: float
    increment: float


class ClockReading(TimeControlJson):
    remaining: list[float]
    """The seconds left to each seat, as of this reply."""
    running: int | None
    """The seat whose clock is running. In TopoGo the clocks of all the seats in `to_act` then
    run, and this is the one with least time."""


class TimerReading(TypedDict):
    remaining: list[float | None]
    """The seconds left in this turn, for each seat whose timer is running."""
    away: list[int]
    """The seats that let their last two turns run out, and that a turn waits for only briefly."""


class Readings(TypedDict):
    clock: ClockReading | None
    timer: TimerReading | None
    start_within: float | None
    """The seconds left for a first move, without which the seat to act loses on time."""
    outage: float | None
    """The seconds for which the server was down during this turn. No clock ran meanwhile."""


class _Game(TypedDict):
    id: str
    game: str
    created: str
    """ISO 8601, in UTC."""
    updated: str
    ruleset: Json
    players: list[Player]
    """By seat."""
    host: list[int]
    """The seats of whoever created the game."""
    turn_time: float | None
    """The seconds for each turn, in a game with a turn timer."""
    rated: bool
    tournament: str | None
    """The id of the tournament that it is part of."""


class GameDescription(_Game):
    clock: TimeControlJson | None


class ListedGame(GameDescription):
    """A game in a list. Each kind of game adds its own `summary`."""

    result: str
    outcome: OutcomeJson | None
    to_act: NotRequired[list[int]]
    you: NotRequired[list[int]]
    """The seats of the member who asks."""


class GameState(_Game, Readings, Audience):
    """A game as one seat or a spectator sees it. Each kind of game adds the keys of its view."""

    revision: int
    """It rises with every event that the token may know of."""
    you: list[int]
    """The seats that the token holds."""
    seat: int | None
    """The seat whose view this is, or `null` for a spectator's."""
    to_act: list[int]
    """The seats that the game is waiting for."""
    outcome: OutcomeJson | None
    can_take_back: bool
    """Whether the token can take back without asking anyone."""
    can_propose: list[What]
    proposals: dict[What, list[int]]
    """The open proposals, each with the seats that want it."""
    declined: What | None
    """The proposal that the latest event refused. Withdrawing one is not refusing it."""
    rematch: str | None
    """The id of the rematch, in which the same tokens serve."""
    notice: str | None
    """Why a bot is not moving: its engine is compiling, or it failed and will be tried again."""
