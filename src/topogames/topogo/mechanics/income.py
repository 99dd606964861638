"""Rules 2, 3 and 14: Starting Points and occupied Nodes yield Resource."""

from topogames.topogo.events import Event, Kind
from topogames.topogo.mechanics.base import Mechanic
from topogames.topogo.state import State
from topogames.topogo.units import plain


class Income(Mechanic):
    """Pays for what was held at the start of the step."""

    def step(self, state: State, elapsed: int) -> None:
        for account in state.accounts:
            account.earned += account.rate * elapsed


class Occupation(Mechanic):
    """Each side with a weighted Pair Adjacent to a Node earns its full value, once."""

    def step(self, state: State, elapsed: int) -> None:
        self.follow_up(state)

    def follow_up(self, state: State) -> None:
        rules = state.rules
        held: list[set[int]] = [set() for _ in state.accounts]
        for pair, (home, travel, weight) in state.pieces.items():
            if weight:
                held[pair.side].update(*map(rules.nodes_adjacent_to, (home.spot, travel.spot)))
        for side, (account, nodes) in enumerate(zip(state.accounts, held, strict=True)):
            if nodes != account.nodes:
                account.nodes = frozenset(nodes)
                account.rate = rules.incomes[side] + sum(rules.node_values[n] for n in nodes)
                rate, listed = plain(account.rate), tuple(sorted(nodes))
                state.log.append(
                    Event(plain(state.time), Kind.INCOME, side, amount=rate, nodes=listed)
                )
