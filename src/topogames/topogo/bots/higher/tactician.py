"""A bot that is a list of tactics."""

import random
from collections.abc import Callable, Sequence
from itertools import takewhile

from topogames.topogo.board import Board, state_of
from topogames.topogo.bots.base import Decision, checked_side
from topogames.topogo.bots.higher.situation import Situation, Style
from topogames.topogo.events import Event, Kind

Tactic = Callable[[Situation], None]
"""It gives what orders it likes, and may save Resource from the tactics after it."""

OWN_NEWS = frozenset({Kind.BUILT, Kind.ARRIVED, Kind.CROSSED, Kind.SPLIT, Kind.CAPTURED})
OTHERS_NEWS = frozenset({Kind.CAPTURED, Kind.NARROWCAST, Kind.BROADCAST, Kind.CROSSED})
"""Only a wary bot heeds these."""


class Tactician:
    """It plays its tactics in order, on the beat and on news, and remembers nothing."""

    def __init__(self, style: Style, tactics: Sequence[Tactic], chance: random.Random) -> None:
        self._style, self._tactics, self._chance = style, tactics, chance

    def choose(self, board: Board, side: int) -> Decision:
        side, limit = checked_side(board, side), board.ruleset.time_limit
        beat = max(round(limit / self._style.beats), 1)
        until = min(float((board.time // beat + 1) * beat), limit)
        since = board.time - board.step * 1.5
        recent = takewhile(lambda event: event.time >= since, reversed(state_of(board).log))
        if board.time % beat and not any(self._is_news(event, board, side) for event in recent):
            return Decision((), until)
        situation = Situation(board, side, self._style, self._chance, beat)
        for tactic in self._tactics:
            tactic(situation)
        return Decision(tuple(situation.orders), until)

    def _is_news(self, event: Event, board: Board, side: int) -> bool:
        if event.side == side:
            return event.kind in OWN_NEWS and event.time == board.time
        return self._style.wary and event.kind in OTHERS_NEWS
