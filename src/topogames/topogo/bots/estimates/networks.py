"""What each side's chains of Red Edges earn, and what it would lose if some Pairs were cut."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache, lru_cache

import numpy as np

from topogames.topogo.bots.situation import Situation
from topogames.topogo.bots.stones import is_built
from topogames.topogo.engine.board import state_of
from topogames.topogo.engine.descriptions import Pair
from topogames.topogo.mechanics.cycles.network import Network
from topogames.topogo.mechanics.cycles.search import VIOLATED, verdict_on
from topogames.topogo.model.events import PairId
from topogames.topogo.model.exact_ruleset import ExactRuleset
from topogames.topogo.units import plain

REPAIR_SHARE = 0.3
"""A side is expected to take this share of a game to link again what it has lost."""
DEFENCE_WORTH = 4.0
"""Unspent Resource wins nothing, so a defence may cost this many times the score that it saves."""


class Networks:
    """Only the Pairs that rest between two Nodes count, and not those of allies."""

    def __init__(self, s: Situation) -> None:
        self._s = s
        self.ends: dict[PairId, tuple[int, int]] = {}
        self.pairs_at: defaultdict[int, list[Pair]] = defaultdict(list)
        """The Pairs that have a stone at rest at each Node."""
        for pair in filter(is_built, (*s.pairs, *s.other_pairs)):
            home = None if pair.home_route else s.map.node_at(pair.home)
            travel = None if pair.route else s.map.node_at(pair.travel)
            for node in {home, travel}:
                if node is not None:
                    self.pairs_at[node].append(pair)
            if home is not None and travel is not None:
                self.ends[pair.id] = home, travel
        self._edges = frozenset(self.ends.values())
        self.income_from = cache(self._income_from)

    def has_room(self, origin: int, node: int) -> bool:
        """Whether a new Pair between two Nodes could arrive without a cycle of resting Pairs."""
        rules = state_of(self._s.board).rules
        return "cycles" in self._s.style.without or _has_room(rules, self._edges, (origin, node))

    def _income_from(self, side: int, node: int | None, without: Collection[PairId] = ()) -> float:
        """The yield of the side's Nodes that its Pairs join to ``node``."""
        reached = [] if node is None else [node]
        for here in reached:
            for pair in self.pairs_at[here]:
                if pair.side == side and pair.id not in without:
                    reached += [end for end in self.ends.get(pair.id, ()) if end not in reached]
        holders = ((node, self._s.holders.get(node, ())) for node in reached)
        return sum(self._s.map.values[n] / len(sides) for n, sides in holders if side in sides)

    def loss(self, side: int, pairs: Iterable[PairId], delay: float = 0.0) -> float:
        """The score that a side would miss, if it lost these Pairs after ``delay``."""
        s, capitol = self._s, self._s.capitols[side]
        lost = self.income_from(side, capitol) - self.income_from(side, capitol, frozenset(pairs))
        return lost * max(min(s.time_left - delay, REPAIR_SHARE * s.ruleset.time_limit), 0)


def networks_of(s: Situation) -> Networks:
    """They are worked out again only after an order that might change them."""
    networks: Networks = s.estimates.get("networks") or Networks(s)
    s.estimates["networks"] = networks
    return networks


@lru_cache(maxsize=4096)
def _has_room(rules: ExactRuleset, edges: frozenset[tuple[int, int]], new: tuple[int, int]) -> bool:
    stones = [rules.nodes[node] for edge in (*sorted(edges), new) for node in edge]
    black, red = Network(rules, stones).edges()
    red[-1] *= 1 + rules.red_velocity * plain(rules.speed)
    return verdict_on(black, red, np.zeros(len(stones), np.int64)) != VIOLATED
