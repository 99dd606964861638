"""A stored game at one revision, with all that follows from its log."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Self

from topogames.core.game import Event, Game, Json, OutOfTurnError, Table
from topogames.games import get_game
from topogames.server.games.clock import Clock
from topogames.server.games.proposals import PROPOSAL_EVENTS, Proposals
from topogames.server.games.schemas import OutcomeJson
from topogames.server.games.submissions import Submissions
from topogames.server.games.views import View
from topogames.server.storage.rows import LogEntry, Seat, Seating, Setup, Status

LAPSES_UNTIL_AWAY = 2
"""A seat is away once its turn timer has run out this many times in a row."""
LONG_GAME = 300
"""With more events than this, even a game that needs no simulation takes long to draw."""
_SERVERS_EVENTS = (*PROPOSAL_EVENTS, "rematch", "add_time")
"""A table never sees these."""


@dataclass(frozen=True)
class Match:
    """A match never changes, so threads can share it. Events are played on a copy of its table."""

    setup: Setup
    game: Game
    seating: Seating
    table: Table
    clock: Clock | None
    updated: float
    """The time of the last event that was not hidden."""
    uptime: float
    """That of the last event."""
    turn_began: float
    """An uptime."""
    last_news: tuple[int, ...]
    """For each seat, the last revision that was news to it."""
    lapses: tuple[int, ...]
    """For each seat, how many times in a row its turn timer has run out."""
    submissions: Submissions
    revision: int = 0
    added_time: float = 0
    absent: tuple[int, ...] = ()
    """The seats that the game was waiting for, if it was lost on time before it had begun."""
    proposals: Proposals = field(default_factory=Proposals)
    rematch_id: str | None = None
    views: dict[Hashable, View] = field(default_factory=dict)
    """The latest for each viewer. All of a game's revisions share this."""

    @classmethod
    def start(cls, setup: Setup, seating: Seating) -> Self:
        game, control, since = get_game(setup.game), setup.control, seating.since
        table = game.start(setup.ruleset)
        clock = Clock.start(control.initial, control.increment, table.seats) if control else None
        zeros = (0,) * table.seats
        counts = zeros, zeros, Submissions(zeros, zeros)
        return cls(setup, game, seating, table, clock, setup.created, since, since, *counts)

    @property
    def id(self) -> str:
        return self.setup.id

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.seating.seats

    @property
    def is_slow(self) -> bool:
        """Whether work on it must be kept off the event loop."""
        return self.game.simulates or self.revision > LONG_GAME

    def replace(self, **changes: Any) -> Self:
        """As `dataclasses.replace`, in a tenth of the time."""
        match = object.__new__(type(self))
        vars(match).update(vars(self), **changes)
        return match

    def extended(self, entries: Iterable[LogEntry]) -> tuple[Self, tuple[LogEntry, ...]]:
        """The match after ``entries``, and the entries as they should be logged."""
        match, logged = self.replace(table=self.table.copy()), []
        for entry in entries:
            match, event = match._after(entry)
            logged.append(LogEntry(event, entry.at, entry.uptime, entry.spent))
        return match, tuple(logged)

    def _after(self, entry: LogEntry) -> tuple[Self, Event]:
        """This changes the table, which must be a copy."""
        event, table, revision, uptime = entry.event, self.table, self.revision + 1, entry.uptime
        if self.rematch_id:
            raise OutOfTurnError("the game is over, and the rematch has begun")
        before, turn, waited_for = _stamps(table), table.turn, table.to_act()
        # A timer that had stopped starts from the top.
        is_back = self.lapses[event.seat] >= LAPSES_UNTIL_AWAY and not self.timed_seats()
        if event.kind not in _SERVERS_EVENTS:
            event = table.submit(event)
            table.advance()
        run_clock = Clock.after_orders if self.game.simultaneous else Clock.after_turn
        clock = self.clock and run_clock(self.clock, entry.spent, table)
        match = self.replace(clock=clock, revision=revision, uptime=uptime or 0.0)
        if event.kind == "add_time" and clock:
            seconds = event.data["seconds"]
            added = clock.with_more(event.seat, seconds)
            return match.replace(clock=added, added_time=self.added_time + seconds), event
        lapses = list(self.lapses)
        lapses[event.seat] = lapses[event.seat] + 1 if event.kind == "lapse" else 0
        is_news = [old != new for old, new in zip(before, _stamps(table), strict=True)]
        is_over, submissions = not table.playing(), self.submissions
        if self.game.simultaneous:
            is_open = table.to_act() != waited_for or tuple(lapses) != self.lapses
            # What the first release showed can't be hidden, since a revision never falls.
            is_open |= uptime is None or event.kind not in ("orders", "takeback")
            is_new_turn = table.turn != turn or is_over
            submissions = submissions.after(event, revision, is_open, is_new_turn)
        proposals = self.proposals.after(event, revision)
        match = match.replace(
            updated=self.updated if submissions.hides(revision) else entry.at,
            last_news=tuple(revision if is_news[n] else at for n, at in enumerate(self.last_news)),
            turn_began=match.uptime if table.turn != turn or is_back else self.turn_began,
            lapses=tuple(lapses),
            submissions=submissions,
            absent=waited_for if event.kind == "timeout" and not self.has_begun() else self.absent,
            proposals=Proposals() if event.kind == "move" and is_over else proposals,
            rematch_id=event.data["id"] if event.kind == "rematch" else None,
        )
        return match, event

    def has_begun(self) -> bool:
        """Whether every seat has made its first move."""
        progress = self.table.progress
        return progress > 0 if self.game.simultaneous else progress >= len(self.seats)

    def revision_for(self, held: Sequence[int]) -> int:
        """The revision that the holder of these seats is shown."""
        return self.submissions.shown(self.revision, held)

    def check_seen(self, held: Sequence[int], seen: int | None, since: int) -> None:
        """Refuse a client that has not seen the revision ``since``, or names one yet to come."""
        latest = self.revision_for(held)
        if seen is not None and not self.submissions.shown(since, held) <= seen <= latest:
            raise OutOfTurnError(f"the game is at revision {latest}, not {seen}")

    def bot_to_act(self) -> tuple[int, str] | None:
        """The seat and the name of a bot that the game is waiting for."""
        for number, seat in enumerate(self.seats):
            if seat.holder == "bot" and seat.name and number in self.table.to_act():
                return number, seat.name
        return None

    def hosted(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.holder == "host"]

    def people(self) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if seat.holder in ("host", "guest")]

    def has_open_seat(self) -> bool:
        return any(seat.holder == "open" for seat in self.seats)

    def away(self) -> list[int]:
        return [seat for seat, count in enumerate(self.lapses) if count >= LAPSES_UNTIL_AWAY]

    def timed_seats(self) -> list[int]:
        """The seats whose turn timer runs. None does while a seat is open or everybody is away."""
        if self.setup.turn_time is None or self.has_open_seat():
            return []
        people = [seat for seat in self.people() if seat in self.table.playing()]
        if set(people) <= set(self.away()):
            return []
        return [seat for seat in self.table.to_act() if seat in people]

    def first_to_act(self, held: Sequence[int]) -> int | None:
        """One of the seats ``held``: one that the game is waiting for, if there is any."""
        return next((seat for seat in (*self.table.to_act(), *held) if seat in held), None)

    def is_shared(self, held: Sequence[int]) -> bool:
        """Whether another person sits at the game than the one who holds the seats ``held``."""
        return any(seat not in held for seat in self.people())

    def take_back(self, held: Sequence[int]) -> Event | None:
        """Against another person, only what that person has not seen can be taken back."""
        if not self.game.simultaneous and self.is_shared(held):
            return None  # Where seats take turns, every move is seen.
        event = None if self.rematch_id else self.table.take_back(held)
        if event is None or not self.is_shared(held):
            return event
        after = self.table.copy()
        after.submit(event)
        others = (seat for seat in range(len(self.seats)) if seat not in held)
        return event if all(after.stamp(s) == self.table.stamp(s) for s in others) else None

    def outcome(self) -> OutcomeJson | None:
        outcome = self.table.outcome()
        return {"winners": list(outcome.winners), "ending": outcome.ending} if outcome else None

    def record(self, more_tags: Mapping[str, str] | None = None) -> str:
        """The game so far, in its record format."""
        tags = {"Date": f"{datetime.fromtimestamp(self.setup.created):%Y.%m.%d}"}
        tags |= more_tags or {}
        if control := self.setup.control:
            tags["TimeControl"] = f"{control.initial:g}+{control.increment:g}"
        return self.table.record([seat.name or "" for seat in self.seats], tags)

    def status(self, due: float | None) -> Status:
        table, outcome = self.table, self.outcome()
        listing: Json = {"result": table.result(), "outcome": outcome, "summary": table.summary()}
        listing["to_act"] = list(table.to_act())
        return Status(
            self.revision, self.seating.version, self.updated, due, listing, bool(outcome)
        )


def _stamps(table: Table) -> list[Hashable]:
    return [table.stamp(seat) for seat in range(table.seats)]
