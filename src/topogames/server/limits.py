"""How much the server does for whom."""

import time
from collections import OrderedDict
from dataclasses import dataclass
from math import ceil

from starlette.exceptions import HTTPException

from topogames.core.errors import InputError, quoted

MAX_BODY = 64 * 1024
"""In bytes, for a JSON body or a socket's message."""
IDLE_AFTER = 24 * 60 * 60
"""A game that has stood still for this long no longer counts as open."""
BURST = 5
"""A rate may be spent this many seconds ahead."""
_MOST_CLIENTS = 10_000


@dataclass(frozen=True)
class Limits:
    """The limits for each address don't apply to a local request."""

    open_games: int = 10_000
    """Unfinished games that have changed within a day."""
    new_games: int = 300
    """An hour, for each address."""
    request_rate: float = 200
    """Requests and messages a second, for each address."""
    message_rate: float = 50
    """Messages a second, for each socket."""
    sockets: int = 4000
    sockets_each: int = 200
    """For each address."""
    waiting: int = 32
    """How many slow requests of one kind may queue."""
    seconds: float = 20
    """The CPU time for one simulation: a request's, or a bot's decision."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            least = 0 if name == "waiting" else 1e-9
            if not isinstance(value, int | float) or not least <= value < float("inf"):
                raise InputError(f"the limit {name} must be above 0, not {quoted(value)}")


def too_many(message: str, seconds: float) -> HTTPException:
    return HTTPException(429, message, {"Retry-After": str(ceil(seconds))})


class Allowance:
    """A token bucket for each client. It lives on the event loop."""

    def __init__(self, rate: float, burst: float, refusal: str) -> None:
        self._rate, self._burst, self._refusal = rate, max(burst, 1), refusal
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, client: str = "") -> None:
        now = time.monotonic()
        left, then = self._buckets.get(client, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._rate)
        if left < 1:
            raise too_many(self._refusal, (1 - left) / self._rate)
        self._buckets[client] = left - 1, now
        self._buckets.move_to_end(client)
        if len(self._buckets) > _MOST_CLIENTS:
            self._buckets.popitem(last=False)


def per_second(rate: float, what: str) -> Allowance:
    return Allowance(rate, rate * BURST, f"too many {what}: the limit is {rate:g} a second")
