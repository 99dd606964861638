"""Rules 15 and 16: every Pair in a violating cycle is destroyed."""

from topogames.topogo.cycles import Loop
from topogames.topogo.cycles.network import Network
from topogames.topogo.events import Cycle, Event, Kind, PairId
from topogames.topogo.mechanics.base import Mechanic
from topogames.topogo.state import State
from topogames.topogo.units import plain, point


class Collapses(Mechanic):
    """Only motion can make a stable board unstable: losing Pairs, or gaining new ones, can't."""

    costly = True

    def due(self, state: State, horizon: int) -> int:
        step = state.rules.step
        if horizon <= state.time + step:
            return horizon
        return network_of(state)[1].first_collapse(state.time, horizon, step)

    def step(self, state: State, elapsed: int) -> None:
        if state.last_motion != state.time:
            return
        pairs, network = network_of(state)
        if loops := network.loops(state.time):
            cycles = tuple(describe(loop, pairs, network) for loop in loops)
            collapse = Event(plain(state.time), Kind.COLLAPSE, cycles=cycles)
            state.log.append(collapse)
            for pair in collapse.destroyed:
                del state.pieces[pair]
                state.plans.pop(pair, None)


def network_of(state: State) -> tuple[list[PairId], Network]:
    """The Pairs that could collapse, and their stones. One of length zero never does."""
    pieces = {pair: piece for pair, piece in state.pieces.items() if piece.home != piece.travel}
    stones = [stone for piece in pieces.values() for stone in (piece.home, piece.travel)]
    paths = {index: stone.route.at for index, stone in enumerate(stones) if stone.route}
    return list(pieces), Network(state.rules, [stone.spot for stone in stones], paths)


def describe(loop: Loop, pairs: list[PairId], network: Network) -> Cycle:
    spots = [
        network.spots[stone].tolist() for entry in loop.entries for stone in (entry, entry ^ 1)
    ]
    members = tuple(pairs[index] for index in loop.pairs)
    return Cycle(members, tuple(map(point, spots)), plain(loop.red), plain(loop.black))
