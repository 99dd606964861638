"""The parts of a running server, and the replies that they make together."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

from topogames.core.game import Json
from topogames.server.hall import Hall
from topogames.server.match import Match
from topogames.server.preparation import Preparation
from topogames.server.referee import Referee
from topogames.server.storage import Header, Seat, Store
from topogames.server.watchers import Watchers

_KINDS = {"host": "person", "guest": "person", "open": "open", "bot": "bot"}


class Services:
    def __init__(self, db: Path, now: Callable[[], float]) -> None:
        self.store = Store(db)
        self.preparation = Preparation(now)
        self.hall = Hall(self.store, now, self.preparation)
        self.watchers = Watchers()
        self.referee = Referee(self.hall, on_notice=self.watchers.notify)
        self.hall.listeners.append(lambda match: self.watchers.notify(match.id))

    def start(self) -> None:
        self.referee.start()
        self.preparation.start(on_ready=self.referee.resume)

    def stop(self) -> None:
        self.preparation.stop()
        self.referee.stop()
        self.store.close()

    def state(self, match: Match, held: Sequence[int], viewer: int | None) -> Json:
        """A game for the holder of the seats ``held``, as the seat ``viewer`` may see it."""
        return {
            **match.table.view(viewer),
            **describe(match.header, match.seats, match.updated),
            "revision": match.revision,
            "you": list(held),
            "seat": viewer,
            "to_act": list(match.table.to_act()),
            "outcome": match.outcome(),
            "can_take_back": match.take_back(held) is not None,
            "notice": self.referee.notice(match),
            "clock": self._clock(match),
        }

    def _clock(self, match: Match) -> Json | None:
        if match.clock is None or match.header.control is None:
            return None
        elapsed = self.hall.elapsed(match, self.hall.now())
        return {
            **asdict(match.header.control),
            "remaining": [round(left, 3) for left in match.clock.reading(elapsed or 0.0)],
            "running": None if elapsed is None else match.clock.running,
        }


def describe(header: Header, seats: Sequence[Seat], updated: float) -> Json:
    """What a game's state and its line in a list have in common."""
    return {
        "id": header.id,
        "game": header.game,
        "created": _timestamp(header.created),
        "updated": _timestamp(updated),
        "ruleset": header.ruleset,
        "players": [{"kind": _KINDS[seat.holder], "name": seat.name} for seat in seats],
        "clock": asdict(header.control) if header.control else None,
    }


def _timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")
