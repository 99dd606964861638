"""Boards for ``cycles``: bare lists of Pairs, with no box around them."""

import numpy as np
from pydantic import ConfigDict, StrictFloat

from topogames.core.errors import InputError, LimitError
from topogames.core.game import Json
from topogames.topogo import load_ruleset
from topogames.topogo.cycles import Loop
from topogames.topogo.cycles.network import Network
from topogames.topogo.cycles.screen import CLEAR, VIOLATED, screen
from topogames.topogo.documents import Shape, parse_json
from topogames.topogo.faults import Keys, fault
from topogames.topogo.rules import rules_of
from topogames.topogo.spaces.checks import DIMENSIONS, coordinates
from topogames.topogo.units import LARGEST, Spot, plain, point, spot

MAX_BYTES = 50_000_000
MAX_PAIRS = 2_000
MAX_MATCHED = 500
"""Naming the Pairs that go costs far more than finding a board stable."""
FARTHEST = LARGEST // 2

_RULES = rules_of(load_ruleset("beginner"))


class PairShape(Shape):
    model_config = ConfigDict(extra="ignore")

    home: list[StrictFloat]
    travel: list[StrictFloat]


class BoardShape(Shape):
    model_config = ConfigDict(extra="ignore")

    pairs: list[PairShape]


def split_boards(text: str) -> list[tuple[int, str]]:
    """Each board's text and line. It is a board a line if the first or second line is one."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > 1 and any(_is_board(line) for _, line in lines[:2]):
        return lines
    return [(1, text)]


def _is_board(line: str) -> bool:
    try:
        data = parse_json(line)
    except InputError:
        return False
    return isinstance(data, dict) and "pairs" in data


def judge(data: object) -> Json:
    """The Pairs destroyed and their cycles, with Pairs counted from 0 in the order listed."""
    pairs = BoardShape.check(data, "a board").pairs
    if len(pairs) > MAX_PAIRS:
        raise LimitError(f"the board has {len(pairs):,} Pairs, and the limit is {MAX_PAIRS:,}")
    ends = [
        (_spot(("pairs", index, "home"), pair.home), _spot(("pairs", index, "travel"), pair.travel))
        for index, pair in enumerate(pairs)
    ]
    kept = [index for index, (home, travel) in enumerate(ends) if home != travel]
    stones = [stone for index in kept for stone in ends[index]]
    cycles: list[Json] = [
        {
            "pairs": [kept[index] for index in loop.pairs],
            "stones": [point(stones[end]) for entry in loop.entries for end in (entry, entry ^ 1)],
            "red": plain(loop.red),
            "black": plain(loop.black),
        }
        for loop in _loops(stones)
    ]
    destroyed = sorted({pair for cycle in cycles for pair in cycle["pairs"]})
    return {"destroyed": destroyed, "cycles": cycles}


def _loops(stones: list[Spot]) -> list[Loop]:
    network = Network(_RULES, stones)
    if len(stones) <= 2 * MAX_MATCHED:
        return network.loops()
    verdict, _ = screen(*network.edges(), np.zeros(len(stones), np.int64))
    if verdict != CLEAR:
        raise LimitError(
            f"the board {'is' if verdict == VIOLATED else 'may be'} unstable, but finding which"
            f" Pairs go is limited to {MAX_MATCHED} Pairs, and it has {len(stones) // 2:,}"
        )
    return []


def _spot(keys: Keys, value: list[float]) -> Spot:
    if not all(abs(coordinate) <= FARTHEST for coordinate in value):
        raise fault(keys, f"must have finite coordinates from -{FARTHEST:,} to {FARTHEST:,}")
    return spot(coordinates(keys, value, DIMENSIONS))
