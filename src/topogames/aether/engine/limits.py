"""How long a search may run."""

from dataclasses import dataclass
from threading import Event

from topogames.core.errors import search_limits

DEFAULT_TIME = 1.0
UNLIMITED = 1 << 62
WAKE_EVERY = 0.2
"""Windows delivers Ctrl-C only between waits."""
NODES_A_SECOND = 50_000_000
"""A guess that only sizes the transposition table."""


@dataclass(frozen=True)
class Limits:
    """Seconds, nodes or both: the search stops at whichever comes first."""

    time: float | None = None
    nodes: int | None = None
    stop: Event | None = None
    """Setting it ends the search as the deadline would."""

    @classmethod
    def checked(cls, time: float | None, nodes: int | None) -> "Limits":
        """A user's limits. With neither, the default time applies."""
        time, nodes = search_limits(time, nodes)
        return cls(DEFAULT_TIME if time is None and nodes is None else time, nodes)

    def expected_nodes(self) -> int:
        return self.nodes or int((self.time or 0) * NODES_A_SECOND)
