"""The values that go into the store and come out of it. Times are seconds since the epoch."""

from dataclasses import dataclass
from typing import Literal

from topogames.core.game import Event, Json
from topogames.core.names import safe_name


@dataclass(frozen=True)
class TimeControl:
    initial: float
    increment: float


@dataclass(frozen=True)
class Setup:
    """What is settled when a game is created."""

    id: str
    game: str
    ruleset: Json
    control: TimeControl | None
    seed: int
    created: float
    turn_time: float | None = None
    """The seconds for each turn, in a game of simultaneous orders."""


@dataclass(frozen=True)
class Seat:
    """``host`` is whoever created the game; an ``open`` seat turns ``guest`` when it is joined."""

    holder: Literal["host", "guest", "open", "bot"]
    name: str | None = None
    joined: float | None = None
    """When it stopped being open."""

    def __post_init__(self) -> None:
        if self.name:
            object.__setattr__(self, "name", safe_name(self.name).strip() or None)


@dataclass(frozen=True)
class LogEntry:
    """A line of a game's log. ``spent`` is what it cost each seat whose clock was running."""

    event: Event
    at: float
    spent: float = 0.0


@dataclass(frozen=True)
class StoredGame:
    setup: Setup
    seats: tuple[Seat, ...]
    entries: tuple[LogEntry, ...]


@dataclass(frozen=True)
class Status:
    """What is kept beside the log so that lists and restarts need replay nothing.

    ``pending`` says that the game will go on by itself: a bot is to act, or a clock is running.
    """

    revision: int
    updated: float
    pending: bool
    listing: Json
    """What a list of games shows beside the setup and the seats."""
    finished: bool


@dataclass(frozen=True)
class Rematch:
    """A new game in which each token holds the seat before the one that it held in the last."""

    setup: Setup
    seats: tuple[Seat, ...]
    status: Status
