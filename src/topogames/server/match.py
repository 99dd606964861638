"""A stored game at one revision, with all that follows from its log."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from topogames.core.game import Event, Game, Json, Table
from topogames.games import get_game
from topogames.server.clock import Clock
from topogames.server.storage import Entry, Header, Seat, Standing


@dataclass(frozen=True)
class Match:
    """Never changes, so threads share it freely: events are played on a copy of the table."""

    header: Header
    seats: tuple[Seat, ...]
    table: Table
    clock: Clock | None
    revision: int
    updated: float
    informed: tuple[int, ...]
    """For each seat, the last revision that was news to it."""

    @classmethod
    def start(cls, header: Header, seats: Sequence[Seat]) -> Self:
        table = get_game(header.game).start(header.ruleset)
        control = header.control
        clock = Clock.start(control.initial, control.increment, table.seats) if control else None
        return cls(header, tuple(seats), table, clock, 0, header.created, (0,) * table.seats)

    @property
    def id(self) -> str:
        return self.header.id

    @property
    def game(self) -> Game:
        return get_game(self.header.game)

    def extended(self, entries: Iterable[Entry]) -> tuple[Self, tuple[Entry, ...]]:
        """The match after ``entries``, and the entries as they should be logged."""
        table, clock, updated = self.table.copy(), self.clock, self.updated
        logged, revision, informed = [], self.revision, self.informed
        stamps = _stamps(table)
        for entry in entries:
            logged.append(replace(entry, event=table.submit(entry.event)))
            table.advance()
            clock = clock.after(entry.spent, table.decisions, table.to_act()) if clock else None
            updated, revision = entry.at, revision + 1
            before, stamps = stamps, _stamps(table)
            informed = tuple(
                last if old == new else revision
                for last, old, new in zip(informed, before, stamps, strict=True)
            )
        match = replace(
            self, table=table, clock=clock, revision=revision, updated=updated, informed=informed
        )
        return match, tuple(logged)

    def is_current(self, revision: int, seat: int) -> bool:
        """Whether all that has happened since ``revision`` is hidden from ``seat``."""
        return self.informed[seat] <= revision <= self.revision

    def bot_to_act(self) -> tuple[int, str] | None:
        """The seat and the name of a bot that the game is waiting for."""
        for number in self.table.to_act():
            seat = self.seats[number]
            if seat.holder == "bot" and seat.name:
                return number, seat.name
        return None

    def hosted(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.holder == "host"]

    def first_to_act(self, held: Sequence[int]) -> int | None:
        """One of the seats ``held``: one that the game is waiting for, if there is any."""
        return next((seat for seat in (*self.table.to_act(), *held) if seat in held), None)

    def is_shared(self, held: Sequence[int]) -> bool:
        """Whether another person sits at the game than the one who holds the seats ``held``."""
        return any(
            seat.holder in ("host", "guest") and number not in held
            for number, seat in enumerate(self.seats)
        )

    def take_back(self, held: Sequence[int]) -> Event | None:
        """Against another person, only what that person has not seen can be taken back."""
        event = self.table.take_back(held)
        if event is None or not self.is_shared(held):
            return event
        after = self.table.copy()
        after.submit(event)
        others = (seat for seat in range(len(self.seats)) if seat not in held)
        return event if all(after.stamp(s) == self.table.stamp(s) for s in others) else None

    def outcome(self) -> Json | None:
        outcome = self.table.outcome()
        return {"winners": list(outcome.winners), "ending": outcome.ending} if outcome else None

    def standing(self) -> Standing:
        ticking = self.clock is not None and self.clock.running is not None
        table = self.table
        listing = {"result": table.result(), "outcome": self.outcome(), "summary": table.summary()}
        return Standing(self.revision, self.updated, ticking or bool(self.bot_to_act()), listing)


def _stamps(table: Table) -> list[Hashable]:
    return [table.stamp(seat) for seat in range(table.seats)]
