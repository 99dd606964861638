"""The colours lemma. On an even board every move changes colour; one is home and the other away.

Some cells are *short* if, with all the away cells, they lack a type. A plan lists groups of home
cells, and applies to a position in which each is short. The defender can then keep that so:

1. If a token has just landed away, the defender moves it back.
2. Otherwise, if any token is away, the defender moves one home.
3. Otherwise the defender moves a token out by the first of the plan's stages that has one.

Each of the attacker's merges leaves fewer tokens, so the attacker runs out of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from topogames.aether.checker.rules import Cells, Move, Position, Rules, members, occupied
from topogames.core.errors import IllegalError


@dataclass(frozen=True)
class Plan:
    away: Cells
    groups: tuple[Cells, ...]
    stages: tuple[tuple[Cells, int], ...]
    """Some home cells, and the away cell to which their tokens go. The last must have a token."""

    def applies(self, absent: Position, tokens: Cells) -> bool:
        """``absent`` has the carriers of each type that no away cell holds."""
        return bool(tokens & self.stages[-1][0]) and all(
            any(not carriers & group for carriers in absent) for group in self.groups
        )

    def is_sound(self, rules: Rules) -> bool:
        """Play every case of the strategy, knowing nothing but that the groups are short.

        A cell holds what was on the cells that its tokens came from. So cells are short after some
        moves if those that they came from lie within one group.
        """

        def is_short(cells: Cells, empty: Cells) -> bool:
            return any(not cells & ~(group | empty | self.away) for group in self.groups)

        def still_applies(moves: list[Move], empty: Cells = 0) -> bool:
            last = self.stages[-1][0]
            changed = {_origins(group | self.away, moves) & ~self.away for group in self.groups}
            return not last & ~_origins(last, moves) and all(
                is_short(cells, empty) for cells in changed.difference(self.groups)
            )

        def cases() -> Iterator[bool]:
            for source, target in rules.moves:
                is_away = self.away >> source & 1
                yield is_away != self.away >> target & 1
                yield is_short(1 << source | 1 << target, 0)  # The position is not hot.
                yield still_applies([(source, target)] + [(target, source)] * (not is_away))
            empty = self.away
            for cells, out in self.stages:
                yield bool(self.away >> out & 1) and not cells & ~rules.neighbours[out]
                for source, other in product(members(cells), members(rules.neighbours[out])):
                    # The move is safe. A merge onto its token is moved home, and none is left.
                    yield is_short(1 << source | 1 << other, empty)
                    if other != source and not empty >> other & 1:
                        yield still_applies([(source, out), (out, other)], empty)
                empty |= cells

        return all(cases())


def _origins(cells: Cells, moves: list[Move]) -> Cells:
    """The cells whose tokens are on these after the moves."""
    for source, target in reversed(moves):
        cells = cells & ~(1 << source) | (cells >> target & 1) << source
    return cells


class Colours:
    """A position is drawn if some plan applies. Each plan leaves a token alone on a goal cell."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        colours = [sum(divmod(cell, rules.size)) % 2 for cell in rules.cells]
        self._colours = [sum(1 << c for c in rules.cells if colours[c] == each) for each in (0, 1)]

    def __str__(self) -> str:
        return "colours"

    def is_level(self, position: Position) -> bool:
        for away, plans in self._plans.items():
            absent = [carriers for carriers in position if not carriers & away]
            if len(absent) > 1:
                tokens = occupied(position)
                if any(plan.applies(absent, tokens) for plan in plans):
                    return True
        return False

    def questions(self, rules: Rules) -> tuple[()]:
        """It needs no solver. Every plan is a shift of one whose goal is a1."""
        if not all(plan.is_sound(rules) for plan in self.plans(self._colours[0], 0)):
            raise IllegalError(f"lemma colours does not hold on {rules.size}×{rules.size}")
        return ()

    def plans(self, away: Cells, goal: int) -> set[Plan]:
        """The neighbours that the goal shares with an outlet are emptied first, by the outlet."""
        neighbours = self._rules.neighbours
        singles = tuple(1 << cell for cell in self._rules.cells if not away >> cell & 1)
        found = {Plan(away, (neighbours[goal], *singles), ((neighbours[goal], goal),))}
        for outlet in members(away):
            shared = neighbours[goal] & neighbours[outlet]
            if shared and (rest := neighbours[goal] ^ shared):
                groups = (shared | 1 << other for other in members(neighbours[outlet]))
                found.add(Plan(away, (rest, *groups, *singles), ((shared, outlet), (rest, goal))))
        return found

    @cached_property
    def _plans(self) -> dict[Cells, list[Plan]]:
        return {
            away: [plan for goal in members(away) for plan in self.plans(away, goal)]
            for away in self._colours
        }
