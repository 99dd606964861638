"""A stored game at one revision, with all that follows from its log."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Self

from topogames.core.game import Event, Game, Json, OutOfTurnError, Table
from topogames.games import get_game
from topogames.server.games.clock import Clock
from topogames.server.games.proposals import PROPOSAL_EVENTS, Proposals
from topogames.server.games.schemas import OutcomeJson
from topogames.server.storage.rows import LogEntry, Seat, Setup, Status

LAPSES_UNTIL_AWAY = 2
"""A seat is away once its turn timer has run out this many times in a row."""


@dataclass(frozen=True)
class Match:
    """A match never changes, so threads can share it. Events are played on a copy of its table."""

    setup: Setup
    game: Game
    seats: tuple[Seat, ...]
    table: Table
    clock: Clock | None
    revision: int
    updated: float
    last_news: tuple[int, ...]
    """For each seat, the last revision that was news to it."""
    turn_began: float
    lapses: tuple[int, ...]
    """For each seat, how many times in a row its turn timer has run out."""
    proposals: Proposals = field(default_factory=Proposals)
    rematch_id: str | None = None

    @classmethod
    def start(cls, setup: Setup, seats: Sequence[Seat]) -> Self:
        game, control, now = get_game(setup.game), setup.control, setup.created
        table = game.start(setup.ruleset)
        clock = Clock.start(control.initial, control.increment, table.seats) if control else None
        zeros = (0,) * table.seats
        return cls(setup, game, tuple(seats), table, clock, 0, now, zeros, now, zeros)

    @property
    def id(self) -> str:
        return self.setup.id

    def extended(self, entries: Iterable[LogEntry]) -> tuple[Self, tuple[LogEntry, ...]]:
        """The match after ``entries``, and the entries as they should be logged."""
        match, logged = replace(self, table=self.table.copy()), []
        for entry in entries:
            match, event = match._after(entry)
            logged.append(LogEntry(event, entry.at, entry.spent))
        return match, tuple(logged)

    def _after(self, entry: LogEntry) -> tuple[Self, Event]:
        """This changes the table, which must be a copy."""
        event, table, revision = entry.event, self.table, self.revision + 1
        if self.rematch_id:
            raise OutOfTurnError("the game is over, and the rematch has begun")
        before, turn, were_timed = _stamps(table), table.turn, self.timed_seats()
        if event.kind not in (*PROPOSAL_EVENTS, "rematch"):
            event = table.submit(event)
            table.advance()
        lapses, proposals = list(self.lapses), self.proposals.after(event, revision)
        lapses[event.seat] = lapses[event.seat] + 1 if event.kind == "lapse" else 0
        # A timer that had stopped starts from the top.
        is_back = self.lapses[event.seat] >= LAPSES_UNTIL_AWAY and not were_timed
        news = zip(self.last_news, before, _stamps(table), strict=True)
        run_clock = Clock.after_orders if self.game.simultaneous else Clock.after_turn
        match = replace(
            self,
            clock=self.clock and run_clock(self.clock, entry.spent, table),
            revision=revision,
            updated=entry.at,
            last_news=tuple(last if old == new else revision for last, old, new in news),
            turn_began=entry.at if table.turn != turn or is_back else self.turn_began,
            lapses=tuple(lapses),
            proposals=Proposals() if event.kind == "move" and table.outcome() else proposals,
            rematch_id=event.data["id"] if event.kind == "rematch" else None,
        )
        return match, event

    def check_seen(self, seen: int | None, since: int) -> None:
        """Refuse a client that names a revision before ``since``, or one that is yet to come."""
        if seen is not None and not since <= seen <= self.revision:
            raise OutOfTurnError(f"the game is at revision {self.revision}, not {seen}")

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

    def record(self) -> str:
        """The game so far, in its record format."""
        tags = {"Date": f"{datetime.fromtimestamp(self.setup.created):%Y.%m.%d}"}
        if control := self.setup.control:
            tags["TimeControl"] = f"{control.initial:g}+{control.increment:g}"
        return self.table.record([seat.name or "" for seat in self.seats], tags)

    def status(self) -> Status:
        table, outcome = self.table, self.outcome()
        ticking = bool(self.clock and self.clock.running)
        # Taking a seat makes no event, yet can start a timer or bring in a bot.
        timed = not outcome and self.setup.turn_time is not None
        listing: Json = {"result": table.result(), "outcome": outcome, "summary": table.summary()}
        listing["to_act"] = list(table.to_act())
        pending = ticking or timed or bool(self.bot_to_act())
        return Status(self.revision, self.updated, pending, listing, outcome is not None)


def _stamps(table: Table) -> list[Hashable]:
    return [table.stamp(seat) for seat in range(table.seats)]
