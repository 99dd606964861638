"""The limits on what clients may ask of the server."""

from contextvars import ContextVar
from dataclasses import dataclass

from topogames.core.errors import InputError, quoted

MAX_BODY = 64 * 1024
"""The most bytes in a JSON body or a socket's message."""
IDLE_AFTER = 24 * 60 * 60
"""A game that has stood still for this long no longer counts as open."""

current_client: ContextVar[str | None] = ContextVar("client", default=None)
"""Whose share of the server the present request uses: a member's id, or else an address's hash.

A local request has no limit on its share.
"""


@dataclass(frozen=True)
class Limits:
    """The limits for each address don't apply to a local request."""

    open_games: int = 10_000
    """Unfinished games that have changed within a day."""
    new_games: int = 300
    """New games an hour, for each address."""
    request_rate: float = 200
    """Requests and messages a second, for each address."""
    message_rate: float = 50
    """Messages a second, for each socket."""
    sockets: int = 4000
    sockets_each: int = 200
    """Open sockets, for each address."""
    waiting: int = 32
    """How many slow requests of one kind may queue."""
    seconds: float = 20
    """The CPU time for one simulation: a request's, or a bot's decision."""
    open_games_each: int = 1000
    """Open games that one member or address has started or imported."""
    orders_each_turn: int = 1000
    """Orders and take-backs that one seat may send before Time runs."""
    orders_each_game: int = 20_000
    sign_ins: int = 60
    """Tries of a password a minute, for each address. One name gets a thirtieth as many."""
    cache: int = 200_000_000
    """The bytes of memory for games that are kept ready."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            least = 0 if name == "waiting" else 1e-9
            if not isinstance(value, int | float) or not least <= value < float("inf"):
                raise InputError(f"the limit {name} must be above 0, not {quoted(value)}")
