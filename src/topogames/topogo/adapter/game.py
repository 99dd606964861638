"""TopoGo as the arena and the server see it. A seat is a side."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from math import ceil
from typing import Any, Self

from topogames.core.errors import InputError, quoted, unknown_name, whole_number
from topogames.core.game import Agent, Event, Game, Json, Outcome, OutOfTurnError, Table
from topogames.topogo.adapter import view
from topogames.topogo.adapter.schemas import Origin, TopoGoSummary, TopoGoView
from topogames.topogo.bots import BOTS, Bot, Decision, bot
from topogames.topogo.bots.builtin import DEFAULT_NODES
from topogames.topogo.bots.lookahead import Lookahead
from topogames.topogo.engine.board import Board, events_of, orders_of
from topogames.topogo.engine.simultaneous import SimultaneousTurns
from topogames.topogo.model.orders import Broadcast, Build, BuildFleet, Fly, Order, Send
from topogames.topogo.records import Record, read_record
from topogames.topogo.rulesets import resolve
from topogames.topogo.units import exact, number

ORIGIN_TAG = "BranchOf"
"""In an imported record, this tag has the id of the game that it branched from."""
LAPSE_WAITS = 50
"""A lapse waits at most the time limit divided by this, so a game left alone doesn't run out."""


class TopoGoTable:
    """A game with simultaneous turns, driven by events.

    Its own events are ``orders`` (``time``, ``orders``, ``until`` and ``ready``), ``takeback``,
    which drops the seat's last held orders, and ``import`` (``record``), which can only come first.
    At a ``lapse`` the seat's held orders stand, and it waits (``until``).
    """

    def __init__(self, board: Board) -> None:
        self._turns = SimultaneousTurns(board)
        self._views = view.Views()
        self._decisions = 0
        self._timed_out = False
        self.origin: Origin | None = None

    @property
    def seats(self) -> int:
        return self._turns.board.sides

    @property
    def decisions(self) -> int:
        return self._decisions

    @property
    def progress(self) -> float:
        """The hundredths of the time limit that have passed."""
        board = self._turns.board
        return 100 * board.time / board.ruleset.time_limit

    @property
    def turn(self) -> Hashable:
        return self._turns.board.time

    @property
    def footprint(self) -> int:
        board = self._turns.board
        return 50_000 + 2000 * (len(events_of(board)) + len(orders_of(board)))

    def playing(self) -> Sequence[int]:
        board = self._turns.board
        return () if board.is_game_over() else board.playing

    def seen_by(self, seat: int | None) -> Board:
        """A board of the caller's own, with that seat's held orders carried out."""
        return self._turns.seen_by(seat)

    def to_act(self) -> tuple[int, ...]:
        return self._turns.awake()

    def stamp(self, seat: int) -> Hashable:
        turns, board = self._turns, self._turns.board
        return board.time, len(board.playing), len(turns.held(seat)), seat in turns.awake()

    def submit(self, event: Event) -> Event:
        seat = whole_number("seat", event.seat, 0, self.seats - 1)
        if event.kind == "orders":
            return Event("orders", seat, self._give(seat, event.data))
        if event.kind == "import":
            return Event("import", seat, self._import(event.data.get("record")))
        if event.kind == "lapse":
            board = self._turns.board
            until = event.data.get(
                "until", board.time + ceil(board.ruleset.time_limit / LAPSE_WAITS)
            )
            self._turns.ready(seat, until)
            self._decisions += 1
            return Event("lapse", seat, {"until": until})
        if event.kind == "move":
            raise InputError("TopoGo is played by orders, not moves")
        if event.kind == "takeback":
            self._turns.withdraw(seat)
            self._decisions -= 1
        elif event.kind in ("resign", "timeout"):
            self._turns.resign(seat)
            self._timed_out = event.kind == "timeout" and self._turns.board.is_game_over()
        else:
            kinds = ["orders", "takeback", "import", "lapse", "resign", "timeout"]
            raise unknown_name("event", event.kind, kinds)
        return Event(event.kind, seat)

    def _give(self, seat: int, data: Json) -> Json:
        turns = self._turns.copy()
        board = turns.board
        ready, until, given = data.get("ready", True), data.get("until"), data.get("orders")
        if not isinstance(ready, bool):
            raise InputError(f"ready must be true or false, not {quoted(ready)}")
        if not isinstance(given, list):
            raise InputError(f"orders must be a list, not {quoted(given)}")
        if not ready:
            if until is not None:
                raise InputError("a seat that is not ready does not wait, so leave out until")
            turns.wake(seat)
        time = number("time", data.get("time"))
        if exact(time) != exact(board.time) and not board.is_game_over():
            raise OutOfTurnError(f"the game is at Time {board.time:.12g}, not {time:.12g}")
        orders = [Order.from_json(order) for order in given]
        turns.hold(seat, orders)
        logged: Json = {"time": board.time, "orders": [order.to_json() for order in orders]}
        if ready:
            until = _usual_wait(board) if until is None else until
            turns.ready(seat, until)
        self._turns, self._decisions = turns, self._decisions + bool(ready or orders)
        return logged | ({"until": until} if ready else {"ready": False})

    def _import(self, text: object) -> Json:
        board = self._turns.board
        if self._decisions or board.history or board.time:
            raise OutOfTurnError("a record can be imported only into a new game")
        if not isinstance(text, str):
            raise InputError(f"a record must be text, not {quoted(text)}")
        record = read_record(text)
        if record.ruleset != board.ruleset:
            raise InputError("the record is of a game with another ruleset")
        self._turns = SimultaneousTurns(record.replay())
        if game := record.tags.get(ORIGIN_TAG):
            self.origin = {"game": game, "time": record.time}
        return {"record": text}

    def advance(self) -> None:
        self._turns.run()

    def take_back(self, seats: Sequence[int]) -> Event | None:
        """Only orders that are still held can be taken back."""
        holding = (seat for seat in self.to_act() if seat in seats and self._turns.held(seat))
        return next((Event("takeback", seat) for seat in holding), None)

    def copy(self) -> Self:
        table = object.__new__(type(self))
        vars(table).update(vars(self), _turns=self._turns.copy())
        return table

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_views": self._views.starting_at(self._turns.board)}

    def view(self, seat: int | None) -> TopoGoView:
        return self._views.view(self._turns, seat, self.result(), self.origin)

    def summary(self) -> TopoGoSummary:
        return view.summary(self._turns.board)

    def outcome(self) -> Outcome | None:
        outcome = self._turns.board.outcome()
        if outcome is None:
            return None
        return Outcome(outcome.winners, "timeout" if self._timed_out else outcome.ending.value)

    def result(self) -> str:
        """Each seat's share of the win: ``1-0``, ``0-1/2-1/2``."""
        outcome = self.outcome()
        if outcome is None:
            return "*"
        share = "1" if len(outcome.winners) == 1 else f"1/{len(outcome.winners)}"
        return "-".join(share if seat in outcome.winners else "0" for seat in range(self.seats))

    def record(self, names: Sequence[str], tags: Mapping[str, str]) -> str:
        return Record.from_board(self._turns.board, names, tags).to_text()


def _usual_wait(board: Board) -> float:
    return board.time + 1 if board.ruleset.clock == "basic" else board.ruleset.time_limit


class TopoGoAgent:
    def __init__(self, player: Bot) -> None:
        self._bot = player

    def act(self, table: Table, seat: int) -> Event:
        return GAME.ask(self._bot.choose, table.seen_by(seat), seat)


class TopoGo:
    name = "topogo"
    bots = compiled_bots = BOTS
    slow_to_compile = ("master",)
    record_suffix = ".topogo.json"
    agreed_draws, engine_commands = False, None
    timed = simultaneous = simulates = True
    history_keys = ("moves", "events", "tracks", "accounts", "works", "stocks", "waves")
    max_events = 200_000

    def ruleset(self, options: Mapping[str, Any], *, seed: int | None = None) -> Json:
        return resolve(options, seed=seed).to_json()

    def start(self, ruleset: Json) -> Table:
        return TopoGoTable(Board(resolve(ruleset)))

    def agent(
        self, name: str, *, seed: int | None, time: float | None = None, nodes: int | None = None
    ) -> Agent:
        """A game has hundreds of decisions, so ``time`` only ever shortens a search."""
        nodes = DEFAULT_NODES if nodes is None else nodes
        return TopoGoAgent(bot(name, seed, nodes=nodes, time=time))

    def ask(self, choose: Callable[..., Any], board: Board, seat: int) -> Event:
        time, decision = board.time, choose(board, seat)
        if not isinstance(decision, Decision):
            raise InputError(f"a bot must return a Decision, not {quoted(decision)}")
        orders = [
            order.to_json() if isinstance(order, Order) else order for order in decision.orders
        ]
        return Event("orders", seat, {"time": time, "orders": orders, "until": decision.until})

    def prepare(self, name: str | None = None) -> None:
        """Play two short scenes, which between them call on all the compiled code."""
        board = Board(resolve({"extend": "wells", "level": 4, "time_limit": 1000}))
        board.order(0, Send(0), BuildFleet(1), Broadcast(1))
        board.advance(5)
        board.order(0, Fly(4, 0))
        board.order(1, Send(1))
        board.advance(5)
        Lookahead(board)
        board.pairs()
        board.forecast()
        # Two Pairs on one route collapse.
        board = Board()
        board.order(0, Send(0), Send(0))
        board.forecast()
        board.order(1, Build(1))
        bot(name or "raider", 0, nodes=1).choose(board, 1)


GAME: Game = TopoGo()
