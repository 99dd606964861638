"""A game of TopoGo, as a program sees it."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from os import PathLike
from typing import Any, NamedTuple, Self

from topogames.core.errors import IllegalError, InputError, quoted, whole_number
from topogames.topogo.engine import descriptions, legality
from topogames.topogo.engine.descriptions import Pair, describe_pair
from topogames.topogo.engine.digest import digest
from topogames.topogo.engine.key import key
from topogames.topogo.engine.log import Log
from topogames.topogo.engine.loop import engine_for
from topogames.topogo.engine.previews import Forecast, Preview, preview_of
from topogames.topogo.mechanics import payments
from topogames.topogo.mechanics.stores import unclaimed_at
from topogames.topogo.model.events import Event, Outcome
from topogames.topogo.model.exact_ruleset import exact_ruleset
from topogames.topogo.model.orders import Order, Send
from topogames.topogo.model.state import State
from topogames.topogo.rulesets import load_ruleset
from topogames.topogo.rulesets.ruleset import Ruleset
from topogames.topogo.units import MILLION, divide_up, exact, from_trillionths, number, plain

RULES_REVISION = 1
"""It is raised when a change to the engine would make some record replay differently."""
DIGESTS = 20
"""About how many digests a game that runs to its time limit has."""
KEPT_BOARDS = 8
"""`Board.pop` can go back this many times at once. To go further, it replays the game."""


class GivenOrder(NamedTuple):
    """An order that was carried out."""

    time: float
    side: int
    order: Order


class Board:
    """A game in progress. ``ruleset`` is a `Ruleset`, a built-in one's name, or a TOML file.

    Sides count from 0. Orders take effect as they are given, and Time stands still until `advance`
    or `wait`; within one Time, it makes no difference which side gives its orders first.
    """

    def __init__(self, ruleset: Ruleset | str | PathLike[str] = "beginner") -> None:
        if not isinstance(ruleset, Ruleset | str | PathLike):
            raise InputError(
                f"a Board takes a Ruleset, a built-in's name or a file, not {quoted(ruleset)};"
                " rulesets.resolve makes a Ruleset from a mapping"
            )
        self._ruleset = ruleset if isinstance(ruleset, Ruleset) else load_ruleset(ruleset)
        self._engine = engine_for(self._ruleset.features)
        # A state is replaced, never changed, so copies of a board share it.
        self._state = self._engine.start(exact_ruleset(self._ruleset))
        self._events: Log[Event] = Log(self._state.log)
        self._orders: Log[GivenOrder] = Log()
        self._digests: tuple[tuple[float, str], ...] = ()
        self._events_seen = 0
        # This is empty until it is asked for. Copies share it for as long as they share the state.
        self._forecast: list[Forecast] = []
        # The Time and the number of orders after each call that `pop` can take back.
        self._calls: Log[tuple[int, int]] = Log()
        self._earlier: tuple[Self, ...] = ()

    @property
    def ruleset(self) -> Ruleset:
        return self._ruleset

    @property
    def sides(self) -> int:
        return len(self._state.accounts)

    @property
    def playing(self) -> list[int]:
        """The sides that have not resigned, and are not out."""
        return [side for side, account in enumerate(self._state.accounts) if account.playing]

    @property
    def time(self) -> float:
        return plain(self._state.time)

    @property
    def step(self) -> float:
        """The least Time that can pass."""
        return plain(self._state.rules.step)

    @property
    def scores(self) -> list[float]:
        """All the Resource that each side has earned. Spending does not lower it."""
        return [plain(account.score) for account in self._state.accounts]

    @property
    def resources(self) -> list[float]:
        """What each side can spend: from level 2, from the store at its Capitol."""
        return [plain(payments.funds(self._state, side)) for side in range(self.sides)]

    @property
    def incomes(self) -> list[float]:
        return [plain(account.rate) for account in self._state.accounts]

    @property
    def events(self) -> list[Event]:
        return list(self._events)

    @property
    def history(self) -> tuple[GivenOrder, ...]:
        return tuple(self._orders)

    @property
    def digests(self) -> dict[float, str]:
        """The `digest` at regular Times so far, each taken before the orders of its Time."""
        return dict(self._digests)

    def nodes_held(self, side: int) -> list[int]:
        return sorted(self._state.accounts[self._side(side)].nodes)

    def pairs(self, side: int | None = None) -> list[Pair]:
        """One side's Pairs or everyone's, with those that are not built yet."""
        sides = range(self.sides) if side is None else [self._side(side)]
        ids = sorted(pair for each in sides for pair in self._state.pair_ids(each))
        return [describe_pair(self._state, pair) for pair in ids]

    def pair(self, side: int, number: int) -> Pair:
        number = whole_number("pair", number, 1, MILLION)
        return describe_pair(self._state, self._state.own_pair(self._side(side), number))

    def pieces(self, side: int | None = None) -> list[descriptions.Piece]:
        """One side's Capitols, Forges, Fleets and shipments, or everyone's. Level 1 has none."""
        return descriptions.describe_pieces(self._state, side if side is None else self._side(side))

    def piece(self, side: int, number: int) -> descriptions.Piece:
        for piece in self.pieces(self._side(side)):
            if piece.number == number:
                return piece
        raise IllegalError(f"side {side} has no piece {quoted(number)} besides its Pairs")

    def stores(self, side: int | None = None) -> list[descriptions.Holding]:
        """One side's stores or everyone's, by side and Node. Level 1 has none."""
        side = side if side is None else self._side(side)
        store_ids = (
            store_id for store_id in sorted(self._state.stores) if side in (None, store_id.side)
        )
        return [descriptions.describe_holding(self._state, store_id) for store_id in store_ids]

    @property
    def piles(self) -> list[float]:
        """What lies at each Node for its next holder. Level 1 has none."""
        state = self._state
        nodes = range(len(state.rules.nodes) if state.rules.features.stores else 0)
        unclaimed = (unclaimed_at(state, node) for node in nodes)
        return [from_trillionths(each.unscored + each.scored) for each in unclaimed]

    def realm(self, side: int) -> descriptions.Realm:
        """A side's Capitol, Alliances and policies."""
        return descriptions.describe_realm(self._state, self._side(side))

    @property
    def signals(self) -> list[descriptions.Signal]:
        """The declarations, Signals and counter-Signals that are on their way."""
        return descriptions.describe_signals(self._state)

    def outcome(self) -> Outcome | None:
        return self._state.outcome

    def is_game_over(self) -> bool:
        return self._state.outcome is not None

    def order(self, side: int, *orders: Order | Mapping[str, Any]) -> list[Event]:
        """Give orders, or their JSON, and return what happens at once.

        If any is refused, `InputError` is raised and none takes effect.
        """
        side, state = self._side(side), self._state.copy()
        parsed = list(map(_parsed, orders))
        for order in parsed:
            self._engine.give(state, side, order)
        earlier, time = self.copy(), self.time
        self._orders = self._orders.extended([GivenOrder(time, side, each) for each in parsed])
        self._state, self._events, self._forecast = state, self._events.extended(state.log), []
        self._remember(earlier)
        return list(state.log)

    def price(self, side: int, order: Order | Mapping[str, Any]) -> float:
        """What an order would cost in all. If it would be refused, this raises the `InputError`."""
        return plain(self._engine.price(self._state, self._side(side), _parsed(order)))

    def is_legal(self, side: int, order: Order | Mapping[str, Any]) -> bool:
        return legality.is_legal(self._state, self._side(side), _parsed(order))

    def legal_orders(self, side: int) -> list[Order]:
        """The legal orders that go straight to a Node, or go nowhere.

        Each asks for the least whole amount, and a `Send` for Weight 1 or none. `Agree` and
        `Resign` are left out.
        """
        return list(legality.legal_orders(self._state, self._side(side)))

    def pop(self) -> list[GivenOrder]:
        """Undo the last `order`, `advance` or `wait`, and return the orders that it gave.

        Raises `IndexError` if there is none.
        """
        if not self._calls:
            raise IndexError("there is nothing to take back")
        *kept, earlier = self._earlier or self._replayed()._earlier
        undone = self._orders.since(len(earlier._orders))
        vars(self).update(vars(earlier), _earlier=tuple(kept))
        return undone

    def at(self, time: float) -> "Board":
        """A new board with this game as it stood at an earlier Time, before that Time's orders."""
        if not 0 <= number("time", time) <= self.time:
            raise InputError(f"the game has only reached Time {self.time:.12g}")
        board = Board(self._ruleset)
        for given, side, order in self._orders:
            if given < time:
                board.advance(until=given)
                board.order(side, order)
        board.advance(until=time)
        return board

    def advance(self, duration: float | None = None, *, until: float | None = None) -> list[Event]:
        """Let Time pass, by default one step, and return what happened.

        Time is rounded up to a whole step, and stops at the game's end.
        """
        if duration is not None and until is not None:
            raise InputError("give a duration or a Time to advance until, not both")
        if until is None:
            duration = self.step if duration is None else number("the duration", duration)
            if duration < 0:
                raise InputError(f"the duration can't be negative, as {quoted(duration)} is")
            return self._run(self._state.rules.next_step(self._state.time + exact(duration)))
        return self._run(self._future(until))

    def wait(self, *sides: int, until: float | None = None) -> list[Event]:
        """Advance to the next event that concerns any of ``sides`` (by default, any side at all).

        It stops at ``until`` at the latest. Orders are seen a step after they are given, so the
        events returned begin with theirs.
        """
        waiting = [self._side(side) for side in sides or range(self.sides)]

        def wakes(event: Event) -> bool:
            return any(map(event.concerns, waiting))

        state, unseen = self._state, self._events.since(self._events_seen)
        end = state.rules.time_limit if until is None else self._future(until)
        if any(map(wakes, unseen)):
            end = min(end, state.time + state.rules.step)
        events = self._run(end, wakes)
        return unseen + events if end > state.time else []

    def forecast(self) -> Forecast:
        """How the game would go on if nobody gave another order."""
        if not self._forecast:
            state = self._state.copy()
            self._engine.run(state, state.rules.time_limit)
            scores = tuple(plain(account.score) for account in state.accounts)
            events = tuple(state.log)
            self._forecast.append(Forecast(events, scores, state.outcome, plain(state.time)))
        return self._forecast[0]

    def preview(self, side: int, order: Order | Mapping[str, Any]) -> Preview:
        """An order's cost, its timing and what it would collapse. Nothing changes."""
        self._state.index_stones()
        trial = self.copy()
        given = trial.order(side, order)
        return preview_of(side, given, trial.forecast(), self.forecast())

    def safe_nodes(self, side: int, pair: int | None = None) -> list[int]:
        """The Nodes not yet held that a `Send` now would reach in time without a collapse."""
        held, limit = self.nodes_held(side), self._ruleset.time_limit
        others = [node for node in range(len(self._ruleset.sites)) if node not in held]
        previews = ((node, self.preview(side, Send(node, pair=pair))) for node in others)
        return [
            node
            for node, preview in previews
            if preview.safe and preview.arrives is not None and preview.arrives <= limit
        ]

    def digest(self) -> str:
        """A fingerprint of the Time, the accounts and the stones, alike on every machine."""
        return digest(self._state)

    def key(self) -> Hashable:
        """A hashable value for the whole state, for a table of positions.

        Boards with equal keys have the same legal orders and the same future, however they came to
        be. Unlike the `digest`, it covers routes, standing orders and policies.
        """
        return self._ruleset, key(self._state)

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.__dict__ = vars(self).copy()
        return other

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_earlier": (), "_forecast": [], "_engine": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _engine=engine_for(state["_ruleset"].features))

    def __repr__(self) -> str:
        return f"<Board {self._ruleset.name!r} at Time {self.time:g}, scores {self.scores}>"

    def _side(self, side: int) -> int:
        return whole_number("side", side, 0, self.sides - 1)

    def _future(self, until: float) -> int:
        time = exact(number("until", until))
        if time < self._state.time:
            raise InputError(f"it is already Time {self.time:g}, which is after {until:g}")
        return self._state.rules.next_step(time)

    def _remember(self, earlier: Self) -> None:
        """Note a call for `pop`. ``earlier`` is a copy from before it."""
        earlier._earlier = ()
        self._earlier = (*self._earlier[1 - KEPT_BOARDS :], earlier)
        self._calls = self._calls.extended([(self._state.time, len(self._orders))])

    def _replayed(self) -> "Board":
        board, history = Board(self._ruleset), self.history
        for time, count in self._calls:
            if given := history[len(board._orders) : count]:
                board.order(given[0].side, *(each.order for each in given))
            else:
                board._run(time)
        return board

    def _run(self, end: int, stop: Callable[[Event], bool] | None = None) -> list[Event]:
        earlier = self.copy()
        try:
            self._play(end, stop)
        finally:  # Time that passed before an interruption can be taken back too.
            self._remember(earlier)
        return self._events.since(len(earlier._events))

    def _play(self, end: int, stop: Callable[[Event], bool] | None) -> None:
        rules = self._state.rules
        period = rules.next_step(divide_up(rules.time_limit, DIGESTS))
        while self._state.time < end and not self._state.outcome:
            state = self._state.copy()
            self._engine.run(state, min(end, (state.time // period + 1) * period), stop)
            self._state, self._events = state, self._events.extended(state.log)
            self._events_seen, passed = len(self._events), len(state.log)
            self._forecast = [
                replace(old, events=old.events[passed:]) for old in self._forecast[:1]
            ]
            if state.time % period == 0:
                self._digests += ((self.time, self.digest()),)
            if stop and any(map(stop, state.log)):
                break


def _parsed(order: Order | Mapping[str, Any]) -> Order:
    return order if isinstance(order, Order) else Order.from_json(order)


def state_of(board: Board) -> State:
    """Return the state, which the package's views and bots read but never change. It is private."""
    return board._state


def events_of(board: Board) -> Log[Event]:
    """Return `Board.events` without copying them. It is private."""
    return board._events


def orders_of(board: Board) -> Log[GivenOrder]:
    """Return `Board.history` without copying it. It is private."""
    return board._orders
