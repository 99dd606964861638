"""Rule 17: how a game ends, and who wins."""

from collections.abc import Mapping

from topogames.core.errors import IllegalError
from topogames.topogo.events import Ending, Event, Kind, Outcome
from topogames.topogo.mechanics.base import Handler, Mechanic
from topogames.topogo.orders import Agree, Order, Resign
from topogames.topogo.state import State
from topogames.topogo.units import plain


class Endings(Mechanic):
    """Orders are simultaneous, so only a resignation ends a game before the next step does."""

    def handlers(self) -> Mapping[type[Order], Handler]:
        return {Agree: self._agree, Resign: self._resign}

    def _agree(self, state: State, side: int, order: Agree) -> None:
        if order.winner is not None and order.winner not in _playing(state):
            raise IllegalError(f"side {order.winner} is not in the game")
        state.accounts[side].vote = order.winner
        state.log.append(Event(plain(state.time), Kind.AGREED, side, amount=order.winner))

    def _resign(self, state: State, side: int, order: Resign) -> None:
        """Its Pairs stay on the board, and finish what is paid for."""
        state.accounts[side].resigned = True
        state.plans = {pair: plan for pair, plan in state.plans.items() if pair.side != side}
        state.log.append(Event(plain(state.time), Kind.RESIGNED, side))
        if len(left := _playing(state)) == 1:
            state.outcome = Outcome(tuple(left), Ending.RESIGNATION)

    def due(self, state: State, horizon: int) -> int:
        return state.time if self._outcome(state) else min(horizon, state.rules.time_limit)

    def step(self, state: State, elapsed: int) -> None:
        state.outcome = self._outcome(state)

    def _outcome(self, state: State) -> Outcome | None:
        accounts, playing = state.accounts, _playing(state)
        winner = accounts[playing[0]].vote
        if winner in playing and all(accounts[side].vote == winner for side in playing):
            return Outcome((winner,), Ending.AGREEMENT)
        if len(frozenset().union(*(account.nodes for account in accounts))) == len(
            state.rules.nodes
        ):
            ending = Ending.ALL_OCCUPIED
        elif not any(_can_ever_act(state, side) for side in playing) and _is_still(state):
            ending = Ending.NO_MOVES
        elif state.time >= state.rules.time_limit:
            ending = Ending.TIME_LIMIT
        else:
            return None
        best = max(accounts[side].score for side in playing)
        return Outcome(tuple(side for side in playing if accounts[side].score == best), ending)


def _playing(state: State) -> list[int]:
    return [side for side, account in enumerate(state.accounts) if not account.resigned]


def _is_still(state: State) -> bool:
    return not state.builds and not any(piece.travel.route for piece in state.pieces.values())


def _can_ever_act(state: State, side: int) -> bool:
    rules, account = state.rules, state.accounts[side]
    if account.rate:
        return True
    prices = [rules.pair_cost]
    for pair, piece in state.pieces.items():
        if pair.side == side:
            prices += [rules.weight_cost] if piece.weight else [rules.weight_cost, rules.fare(1)]
    return account.resource >= min(prices)
