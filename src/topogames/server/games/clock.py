"""A game clock with an increment. It is immutable, and is told how much time has passed."""

from dataclasses import dataclass, field, replace
from typing import Self

from topogames.core.game import Table


@dataclass(frozen=True)
class Clock:
    """The clock as it stood when the game reached a `Table.progress`."""

    increment: float
    remaining: tuple[float, ...]
    running: tuple[int, ...] = ()
    progress: float = 0
    earlier: "Clock | None" = field(default=None, repr=False, compare=False)

    @classmethod
    def start(cls, initial: float, increment: float, seats: int) -> Self:
        return cls(increment, (initial,) * seats)

    @property
    def first_to_fall(self) -> int | None:
        return min(self.running, key=self.remaining.__getitem__, default=None)

    def reading(self, elapsed: float) -> tuple[float, ...]:
        """Each seat's time, once the running seats have thought for ``elapsed`` seconds."""
        return tuple(
            max(0.0, left - elapsed) if seat in self.running else left
            for seat, left in enumerate(self.remaining)
        )

    def with_more(self, seat: int, seconds: float) -> Self:
        remaining = (left + seconds * (each == seat) for each, left in enumerate(self.remaining))
        return replace(self, remaining=tuple(remaining))

    def after_turn(self, spent: float, table: Table) -> "Clock":
        """The clock after an event that took ``spent`` seconds, where seats take turns.

        It runs once every seat has moved. A take-back restores the clock along with the position.
        """
        if (progress := table.progress) < self.progress:
            clock = self
            while clock.earlier and clock.progress > progress:
                clock = clock.earlier
            return clock
        remaining = list(self.reading(spent))
        for seat in self.running if progress > self.progress else ():
            remaining[seat] += self.increment
        running = table.to_act() if progress >= len(remaining) else ()
        return Clock(self.increment, tuple(remaining), running, progress, self)

    def after_orders(self, spent: float, table: Table) -> "Clock":
        """The same where seats decide together. It runs once the game has made any progress.

        Every seat gains by the game's progress, so stopping more often earns nothing.
        """
        gain = self.increment * (table.progress - self.progress)
        remaining = tuple(left and left + gain for left in self.reading(spent))
        running = table.to_act() if table.progress else ()
        return Clock(self.increment, remaining, running, table.progress)
