"""How the arena and the server see a game, whether it has turns or simultaneous orders.

A game in progress is a ruleset and an append-only log of events; `replay` derives all else.
Seats count from 0.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

from topogames.core.errors import IllegalError

Json = dict[str, Any]


class OutOfTurnError(IllegalError):
    """The event is not for this moment: the game is over, has moved on, or awaits another seat."""


@dataclass(frozen=True)
class Event:
    """Something that a seat did. Every game takes the kinds ``resign`` and ``timeout``.

    One with `Game.agreed_draws` takes ``draw``, and a `Game.simultaneous` one takes ``lapse``.
    """

    kind: str
    seat: int
    data: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    """The seats that won (none in a draw), and the game's own word for how it ended."""

    winners: tuple[int, ...]
    ending: str


class Table(Protocol):
    """One game in progress."""

    @property
    def seats(self) -> int: ...

    @property
    def decisions(self) -> int:
        """How many moves or sets of orders stand. A take-back lowers it."""

    @property
    def progress(self) -> float:
        """How far the game has come, in the units for which a clock adds its increment."""

    @property
    def turn(self) -> Hashable:
        """A value that changes whenever the seats have a new position to decide about."""

    @property
    def footprint(self) -> int:
        """About how many bytes of memory it takes, with its views."""

    def playing(self) -> Sequence[int]:
        """The seats that may yet have to act; none once the game is over."""

    def to_act(self) -> tuple[int, ...]:
        """The seats that the game is waiting for; none once it is over."""

    def stamp(self, seat: int) -> Hashable:
        """A value that every event changes, except those that are no news to ``seat``.

        What the seat decided under one stamp still stands while the stamp does.
        """

    def submit(self, event: Event) -> Event:
        """Take an event and return it as it should be logged.

        A refused event raises `InputError` and changes nothing.
        """

    def advance(self) -> None:
        """Let the game run on until a seat must act or it ends."""

    def take_back(self, seats: Sequence[int]) -> Event | None:
        """The event that would undo the last decision by any of ``seats``, if one can."""

    def copy(self) -> Self:
        """A table that plays on without changing this one."""

    def seen_by(self, seat: int) -> object:
        """The game's own board, with all that ``seat`` may know, for a bot to keep. It pickles."""

    def view(self, seat: int | None) -> Mapping[str, Any]:
        """All that ``seat`` may know, ready to draw. ``None`` is a spectator."""

    def summary(self) -> Mapping[str, Any]:
        """The little that a list of games shows of this one. Anyone may see it."""

    def outcome(self) -> Outcome | None: ...

    def result(self) -> str:
        """The outcome as the game's records write it."""

    def record(self, names: Sequence[str], tags: Mapping[str, str]) -> str:
        """The game so far in its record format, with a name (or ``""``) for each seat."""


class Agent(Protocol):
    """A bot in one seat of one game."""

    def act(self, table: Table, seat: int) -> Event:
        """Decide what to submit, leaving ``table`` as it is."""


class Game(Protocol):
    """A kind of game."""

    @property
    def name(self) -> str: ...

    @property
    def bots(self) -> Sequence[str]:
        """The names of the built-in bots, weakest first."""

    @property
    def compiled_bots(self) -> Sequence[str]:
        """The bots that have to wait for `prepare`."""

    @property
    def slow_to_compile(self) -> Sequence[str]:
        """Those of them that `prepare` leaves out, unless it is given the name."""

    @property
    def record_suffix(self) -> str:
        """How the name of a record file ends, with the dot."""

    @property
    def timed(self) -> bool:
        """Whether it can be played on a chess clock."""

    @property
    def simultaneous(self) -> bool:
        """Whether seats decide together, so that a turn timer can end the turn of a late one."""

    @property
    def agreed_draws(self) -> bool:
        """Whether the players can agree to a draw."""

    @property
    def simulates(self) -> bool:
        """Whether an event or a view can take long. Such work heeds `core.deadline`."""

    @property
    def engine_commands(self) -> Callable[[Table], list[str]] | None:
        """What tells an engine of a table, if the game has a text protocol."""

    @property
    def history_keys(self) -> Sequence[str]:
        """The keys of a view whose lists grow as the game goes on."""

    @property
    def max_events(self) -> int:
        """The length of a stored log at which a game can only be resigned or lost on time."""

    def ruleset(self, options: Mapping[str, Any], *, seed: int | None = None) -> Json:
        """Check a user's options and resolve them to a whole ruleset with a ``version``.

        ``seed`` settles whatever the options leave to chance. A ruleset resolves to itself.
        """

    def start(self, ruleset: Json) -> Table: ...

    def agent(
        self, name: str, *, seed: int | None, time: float | None = None, nodes: int | None = None
    ) -> Agent:
        """A built-in bot, limited to ``time`` seconds or ``nodes`` of work for each decision."""

    def ask(self, choose: Callable[..., Any], board: Any, seat: int) -> Event:
        """Call a bot's ``choose`` with a board from `Table.seen_by`, and make an event of that."""

    def prepare(self, name: str | None = None) -> None:
        """Compile or load what the rules and the bots need, so that no decision has to wait."""


def replay(game: Game, ruleset: Json, events: Iterable[Event]) -> Table:
    table = game.start(ruleset)
    for event in events:
        table.submit(event)
        table.advance()
    return table
