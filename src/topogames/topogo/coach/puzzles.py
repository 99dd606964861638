"""Puzzles on rule 16, at level 1. Each is a moment of a game between two `raider` bots.

A puzzle's id says how to find it again: its kind, the game's seed, the Time, the side, and the
Node or the Pair that it is about. The answer is one order, to which the rival makes no reply.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from itertools import count
from typing import Literal, NamedTuple, Self, get_args

from topogames.core.errors import IllegalError, InputError, quoted
from topogames.topogo.bots.estimates.final_position import FinalPosition
from topogames.topogo.bots.node_map import node_map
from topogames.topogo.bots.self_play import play
from topogames.topogo.coach.outcomes import after, losses, raiders
from topogames.topogo.coach.routes import aims, detours
from topogames.topogo.engine.board import Board, GivenOrder
from topogames.topogo.model.events import Kind, PairId
from topogames.topogo.model.orders import Agree, Order, Resign, Send
from topogames.topogo.rulesets import load_ruleset

PuzzleKind = Literal["reach", "raid", "save"]
KINDS: tuple[PuzzleKind, ...] = get_args(PuzzleKind)
SAMPLES = 120
GRADE_SHARES = 0.25, 0.08, 0.0
"""A puzzle has grade 1, 2 or 3 by the first of these that its share of working answers exceeds."""
LATEST_SHARE = 0.5
"""Puzzles come from this first share of a game, so that there is Time for the answer."""
QUIET_GAP = 100
"""Nodes to reach are looked for at moments this far apart."""
_ID = re.compile(rf"({'|'.join(KINDS)})-(\d{{1,9}})-(\d{{1,4}})-([01])-(\d{{1,3}})", re.ASCII)


class Verdict(NamedTuple):
    solved: bool
    reason: Literal["solved", "own_loss", "no_effect"]
    """``own_loss`` is for an answer that costs a Pair with Weight, or the one sent to the Node."""
    board: Board
    """The game, played on until the answer has had its effect."""


@dataclass(frozen=True)
class Puzzle:
    kind: PuzzleKind
    """Reach a Node without a collapse, destroy a rival's Pair, or save one's own from a raid."""
    seed: int
    time: int
    side: int
    target: int
    """A Node's index, or the number of a Pair."""

    @classmethod
    def from_id(cls, id: str) -> Self:
        found = _ID.fullmatch(id.strip().lower())
        kind = next((each for each in KINDS if found and each == found[1]), None)
        puzzle = cls(kind, *map(int, found.groups()[1:])) if found and kind else None
        if puzzle is None or puzzle not in _candidates(puzzle.seed, puzzle.time):
            raise InputError(f"there is no puzzle {quoted(id)}")
        return puzzle

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.seed}-{self.time}-{self.side}-{self.target}"

    @property
    def board(self) -> Board:
        return _position(self.seed, self.time).copy()

    @cached_property
    def solutions(self) -> list[Order]:
        """Those of a sample of answers that work, the cheapest first. Others may work too."""
        board = self.board
        working = [order for order in self._sample() if self._reason(order) == "solved"]
        return sorted(working, key=lambda order: board.price(self.side, order))

    @property
    def grade(self) -> int | None:
        """From 1 for easy to 3 for hard, or ``None`` if no solution was found."""
        share = len(self.solutions) / SAMPLES
        return next((n for n, least in enumerate(GRADE_SHARES, 1) if share > least), None)

    def attempt(self, order: Order) -> Verdict:
        """Judge an answer. One that the rules refuse raises the `InputError`."""
        if isinstance(order, Agree | Resign):
            raise IllegalError("a puzzle is answered by an order for a Pair")
        board = self.board
        number = board.order(self.side, order)[0].pair
        reason, events = self._reason(order), board.forecast().events
        lost, owner = losses(events), self.side if self.kind == "save" else 1 - self.side
        deciding = [
            e for id, e in lost.items() if self.kind != "reach" and id == (owner, self.target)
        ]
        if reason == "own_loss":
            deciding = [lost[id] for id in self._own_losses(board)]
        own = (e for e in events if (e.side, e.pair) == (self.side, number))
        last = [event for id, event in lost.items() if id == (self.side, number)] or own
        end = min((e.time for e in deciding), default=max((e.time for e in last), default=0))
        board.advance(until=max(end, board.time))
        return Verdict(reason == "solved", reason, board)

    def _own_losses(self, trial: Board) -> set[PairId]:
        anyway = losses(_position(self.seed, self.time).forecast().events).keys()
        lost = losses(trial.forecast().events).keys() - anyway
        return {id for id in lost if id.side == self.side} - raiders(trial, self.side)

    def _reason(self, order: Order) -> Literal["solved", "own_loss", "no_effect"]:
        board, side = _position(self.seed, self.time), self.side
        if (trial := after(board, side, [order])) is None:
            return "no_effect"
        events = trial.forecast().events
        lost = losses(events)
        if self._own_losses(trial):
            return "own_loss"
        if self.kind == "reach":
            incomes = [e for e in events if e.kind is Kind.INCOME and e.side == side]
            works = bool(incomes) and self.target in incomes[-1].nodes
        elif self.kind == "raid":
            works = PairId(1 - side, self.target) in lost
        else:
            works = PairId(side, self.target) not in lost
        return "solved" if works else "no_effect"

    def _sample(self) -> Iterator[Order]:
        board = self.board
        nodes, start = node_map(board.ruleset), board.ruleset.sides[self.side].start
        if self.kind == "reach":
            routes = detours(nodes, start, nodes.places[self.target], SAMPLES)
            return (Send(self.target, via) for via in routes)
        rivals = board.pairs(1 - self.side)
        pairs = [p for p in rivals if (p.number == self.target if self.kind == "raid" else p.route)]
        stones = [at for pair in pairs for at in (pair.home, pair.goal)]
        return (Send(aim, weight=0) for aim in aims(nodes, stones, SAMPLES - len(stones)))


def generate_puzzles(seed: int = 0) -> Iterator[Puzzle]:
    """Puzzles without end. Each game from ``seed`` on gives at most one of each kind."""
    for game in count(seed):
        board, missing = _game(game), set(KINDS)
        times = {int(raid.time) + delay for raid in _raids(game) for delay in (0, 1)}
        times |= {*range(QUIET_GAP, int(board.time), QUIET_GAP)}
        # The latest come first, since a fuller board makes the better puzzle.
        for time in sorted(times, reverse=True):
            for puzzle in _candidates(game, time):
                if puzzle.kind in missing and puzzle.grade:
                    missing.remove(puzzle.kind)
                    yield puzzle


@cache
def built_in_puzzles() -> dict[str, int]:
    """The ids of the puzzles that come with the package, each with its grade."""
    lines = files(__package__).joinpath("puzzles.txt").read_text("utf-8").splitlines()
    return {id: int(grade) for id, grade in map(str.split, lines)}


def _candidates(seed: int, time: int) -> Iterator[Puzzle]:
    """The tasks of a moment. A Node is one only if the straight route to it collapses."""
    if not 0 < time <= LATEST_SHARE * _game(seed).time:
        return
    board = _position(seed, time)
    coming = losses(board.forecast().events)
    for side in range(board.sides):
        for pair in board.pairs(side) if len(board.forecast().collapses) == 1 else ():
            if pair.weight and pair.id in coming:
                yield Puzzle("save", seed, time, side, pair.number)
        if any(given.side == side for given in _raids(seed) if given.time == time):
            pairs = (p for p in board.pairs(1 - side) if p.weight and p.id not in coming)
            yield from (Puzzle("raid", seed, time, side, pair.number) for pair in pairs)
        if coming or time % QUIET_GAP:
            continue
        final, start = FinalPosition.of(board), board.ruleset.sides[side].start
        for index, node in enumerate(board.ruleset.nodes):
            puzzle = Puzzle("reach", seed, time, side, index)
            if final.is_stable(start, node.pos) and puzzle._reason(Send(index)) == "own_loss":
                yield puzzle


def _raids(seed: int) -> list[GivenOrder]:
    history = _game(seed).history
    return [given for given in history if isinstance(given.order, Send) and not given.order.weight]


@lru_cache(maxsize=64)
def _game(seed: int) -> Board:
    return play(Board(load_ruleset("standard1", seed=seed)), ["raider", "raider"], seed)


@lru_cache(maxsize=256)
def _position(seed: int, time: int) -> Board:
    return _game(seed).at(time)
