"""Rule 7: Pairs are built at the Starting Point."""

from collections.abc import Mapping

from topogames.topogo.events import Kind, PairId
from topogames.topogo.mechanics.base import Handler, Mechanic
from topogames.topogo.orders import Build, Order
from topogames.topogo.pieces import Piece, Stone
from topogames.topogo.state import State
from topogames.topogo.units import plain


class Building(Mechanic):
    def handlers(self) -> Mapping[type[Order], Handler]:
        return {Build: self._build}

    def _build(self, state: State, side: int, order: Build) -> None:
        self.begin(state, state.new_pairs(side, order.count))

    def price(self, state: State) -> int:
        return state.rules.pair_cost

    def begin(self, state: State, pairs: list[PairId]) -> None:
        rules, price = state.rules, self.price(state)
        state.pay(pairs[0].side, price * len(pairs), "building")
        ready = state.time + max(rules.next_step(rules.build_time), rules.step)
        for pair in pairs:
            state.builds[pair] = ready
            state.report(Kind.BUILDING, pair, price, until=plain(ready))

    def due(self, state: State, horizon: int) -> int:
        return min([horizon, *state.builds.values()])

    def step(self, state: State, elapsed: int) -> None:
        for pair in [pair for pair, ready in state.builds.items() if ready <= state.time]:
            del state.builds[pair]
            stone = Stone(state.rules.starts[pair.side])
            state.pieces[pair] = Piece(stone, stone)
            state.report(Kind.BUILT, pair)
