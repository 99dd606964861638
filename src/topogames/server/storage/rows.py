"""The values that go into the store and come out of it."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from topogames.core.game import Event, Json
from topogames.core.names import safe_name


def new_id() -> str:
    return secrets.token_hex(12)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def hashed(secret: str) -> str:
    """Tokens and invites are stored only as this."""
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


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
    start_within: float | None = None
    """The seconds for a first move, which no clock times."""
    owner: str | None = None
    """The client whose quota it counts against."""
    public: bool = False
    """Whether it is a game of the club, which anyone can find."""
    rated: bool = False
    tournament: str | None = None

    @property
    def is_competitive(self) -> bool:
        return self.rated or self.tournament is not None


@dataclass(frozen=True)
class Seat:
    """``host`` is whoever created the game; an ``open`` seat turns ``guest`` when it is joined."""

    holder: Literal["host", "guest", "open", "bot"]
    name: str | None = None
    joined: float | None = None
    """When it stopped being open."""
    member: str | None = None
    bot_account: bool = False

    def __post_init__(self) -> None:
        if self.name:
            object.__setattr__(self, "name", safe_name(self.name).strip() or None)


class Seating(NamedTuple):
    seats: tuple[Seat, ...]
    since: float
    """The uptime at which the last seat was taken."""
    version: int = 0
    """It rises with every change to the seats."""


@dataclass(frozen=True)
class LogEntry:
    """A line of a game's log. ``spent`` is what it cost each seat whose clock was running."""

    event: Event
    at: float
    uptime: float | None
    """``None`` if it was logged before schema 0003."""
    spent: float = 0.0


class StoredGame(NamedTuple):
    setup: Setup
    seating: Seating
    entries: tuple[LogEntry, ...]


@dataclass(frozen=True)
class Status:
    """What is kept beside the log so that lists and restarts need replay nothing."""

    revision: int
    seating: int
    updated: float
    due: float | None
    """The uptime at which the game goes on by itself: a bot acts, or a seat's time is up."""
    listing: Json
    """What a list of games shows beside the setup and the seats."""
    finished: bool


@dataclass(frozen=True)
class NewGame:
    game: StoredGame
    status: Status
    invites: Mapping[int, str] = field(default_factory=dict)
    original: str | None = None
    """The text that it is imported from."""


class Listed(NamedTuple):
    setup: Setup
    seats: tuple[Seat, ...]
    updated: float
    listing: Json
