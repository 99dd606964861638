"""What each seat has sent in a game of simultaneous orders, and what the others can't know of."""

from collections.abc import Sequence
from typing import NamedTuple

from topogames.core.errors import LimitError
from topogames.core.game import Event
from topogames.server.limits import Limits


class Submissions(NamedTuple):
    this_turn: tuple[int, ...]
    """For each seat, the sum of `size` over its events."""
    in_all: tuple[int, ...]
    hidden: tuple[tuple[int, int], ...] = ()
    """The revision and the seat of each event in this turn that only its own seat can see."""

    def after(self, event: Event, revision: int, is_open: bool, is_new_turn: bool) -> "Submissions":
        added = [size(event) * (seat == event.seat) for seat in range(len(self.in_all))]
        in_all = tuple(map(sum, zip(self.in_all, added, strict=True)))
        if is_new_turn:
            return Submissions((0,) * len(added), in_all)
        hidden = self.hidden if is_open else (*self.hidden, (revision, event.seat))
        return Submissions(tuple(map(sum, zip(self.this_turn, added, strict=True))), in_all, hidden)

    def hides(self, revision: int) -> bool:
        """Whether the latest event, which has this revision, is hidden."""
        return bool(self.hidden) and self.hidden[-1][0] == revision

    def shown(self, revision: int, held: Sequence[int]) -> int:
        """A revision less the events that other seats hide. It catches up when Time runs."""
        if not self.hidden:
            return revision
        return revision - sum(at <= revision and seat not in held for at, seat in self.hidden)

    def check(self, event: Event, limits: Limits) -> None:
        if count := size(event):
            for sent, most, period in (
                (self.this_turn, limits.orders_each_turn, "a turn"),
                (self.in_all, limits.orders_each_game, "a game"),
            ):
                if sent[event.seat] + count > most:
                    raise LimitError(f"a seat may send at most {most:,} orders in {period}")


def size(event: Event) -> int:
    """Its orders, and one more if it leaves the seat to act. So a turn can always be ended."""
    return len(event.data.get("orders", ())) + (event.data.get("ready") is False)
