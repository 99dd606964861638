"""Linking Nodes to the network, by Pairs from Forges, and by Forges where those come cheaper."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from topogames.topogo.bots.estimates import simulation
from topogames.topogo.bots.estimates.fleets import EnemyFleets
from topogames.topogo.bots.estimates.networks import Networks, networks_of
from topogames.topogo.bots.node_map import Path
from topogames.topogo.bots.situation import Situation
from topogames.topogo.engine.descriptions import Status
from topogames.topogo.model.events import Kind, PieceKind
from topogames.topogo.model.orders import BuildForge, Send

NEAREST = 4
"""A Node is tried from this many of the nearest Nodes in the network, and from two more Forges."""
MOST_TRIES = 6
FORGE_SHARE = 0.7
"""A link bears this share of the cost of its Forge, since later ones may use that too."""
CONTESTED_SHARE = 0.3
"""A Node counts for this share if another side has it first, and may capture the Pair."""
ONWARD_SHARE = 0.5
"""A Node gets this share of the credit for bringing the network nearer to others."""
FULL_SHARE = 0.75
"""The board is full when this share of the Nodes is held."""
RETRY_SHARE, MOST_FAILURES = 0.2, 2
"""A link that has collapsed counts for this share, and is given up after this many times."""
PAYBACK = 0.1
"""A link must score this many times what it costs."""


class Link(NamedTuple):
    rating: float
    node: int
    origin: int
    path: Path
    gain: float
    """The score that the Node itself should bring."""


def link_nodes(s: Situation) -> None:
    if s.capitol is None:
        return
    networks, taken, tries, simulations = networks_of(s), set(), 0, s.style.simulations
    for link in sorted(_links(s, networks), reverse=True):
        if link.node in taken or not networks.has_room(link.origin, link.node):
            continue
        has_forge = link.origin in _forge_nodes(s)
        cost = _send_cost(s, link.path) + (not has_forge) * s.constants.forge_cost
        if (tries := tries + 1) > MOST_TRIES:
            return
        if s.spare + s.income * s.interval < s.constants.pair_cost:
            s.reserve(cost)
            return
        send, home = _send(s, link), s.map.places[link.origin]
        if not s.lookahead.is_safe(home, link.path):
            continue
        # A standing order waits for its Resource, so it can be given a little early.
        if cost > s.spare + s.income * s.interval / 2:
            s.reserve(cost)
            return
        if link.origin not in s.forges:
            if not has_forge and not s.buy(s.constants.forge_cost, BuildForge(link.origin)):
                s.reserve(cost)
                return
            # An eager bot may not be asked again soon, so its order waits for the Forge.
            if not (s.style.eager and s.give(send)):
                s.reserve(_send_cost(s, link.path))
        elif simulations > 0 and simulation.can_simulate(s):
            simulations -= 1
            if simulation.gain_of(s, simulation.after(s, s.board, send)) < link.gain / 2:
                continue
            s.give(send)
        else:
            s.give(send)
        taken.add(link.node)
        tries -= 1
        s.lookahead.expect(home, link.path)


def save_for_forges(s: Situation) -> None:
    """While there are Nodes to be had, a Pair that arrives will want a Forge and another Pair."""
    if "forges" not in s.style.without and len(s.holders) < FULL_SHARE * len(s.map.places):
        for pair in s.pairs:
            if pair.route and pair.planned_weight:
                s.reserve(s.constants.forge_cost + s.send_cost(s.map.usual_gap))


def _send(s: Situation, link: Link) -> Send:
    """Weight 1 at each stone outlasts any Pair in flight, and holds both Nodes."""
    at_home = int(s.ruleset.features.heavy_stones)
    return Send(link.node, link.path.via, 1 + at_home, home_weight=at_home, at=link.origin)


def _send_cost(s: Situation, path: Path) -> float:
    return s.send_cost(path.length) + 4 * s.constants.weight_cost


def _forge_nodes(s: Situation) -> set[int | None]:
    """The places of the side's Forges, finished or not."""
    forges = (piece for piece in s.pieces if piece.kind is PieceKind.FORGE)
    return {s.map.node_at(forge.pos) for forge in forges}


def _links(s: Situation, networks: Networks) -> Iterator[Link]:
    places, forges = s.map.places, _forge_nodes(s)
    linked = [node for node in s.stores if s.is_linked(node)]
    coming = {s.map.node_at(p.goal) for p in s.pairs if p.route and p.planned_weight}
    guarded = {s.map.node_at(place) for place in EnemyFleets(s).by_goal}
    barred = {*linked, *coming, *guarded, *s.capitols}
    barred |= {node for node, sides in s.holders.items() if {*sides} & {*s.realm.allies}}
    open_ = [node for node, value in enumerate(s.map.values) if value and node not in barred]
    claimed, failures = _claimed(s), _failures(s)
    free = [node for node in open_ if node not in claimed]
    onward = _onward_values(s, free, [*linked, *(node for node in coming if node is not None)])
    origins = [
        node
        for node in linked
        if node not in guarded
        and (
            node in forges
            or ("forges" not in s.style.without and s.map.values[node] >= s.constants.forge_value)
        )
    ]
    for node in open_:
        origins.sort(key=lambda origin: s.map.distance(places[origin], places[node]))
        rejoined = networks.income_from(s.side, node) if node in s.stores else s.map.values[node]
        for origin in origins[:NEAREST] + [n for n in origins[NEAREST:] if n in forges][:2]:
            path, needs_forge = s.map.path(places[origin], places[node]), origin not in forges
            delay = path.length / s.constants.speed + s.soon / 2 * (1 + needs_forge)
            share = CONTESTED_SHARE if claimed.get(node, math.inf) < delay else 1
            gain = share * rejoined * (s.time_left - delay)
            cost = _send_cost(s, path) + needs_forge * FORGE_SHARE * s.constants.forge_cost
            if gain > PAYBACK * cost and failures[origin, node] < MOST_FAILURES:
                rating = (gain + share * onward.get(node, 0)) / (cost + s.income * delay / 4 + 1)
                # A long Red Edge takes the room of several short ones.
                rating /= 1 + (path.length / (2 * s.map.usual_gap)) ** 2
                rating *= RETRY_SHARE ** failures[origin, node]
                yield Link(rating * s.noise(), node, origin, path, gain)


def _failures(s: Situation) -> Counter[tuple[int | None, int | None]]:
    """A bot that foresees no collapse still learns which of its links have had one."""
    events = s.board.events if "cycles" in s.style.without else []
    lost = {pair for event in events for pair in event.destroyed if pair.side == s.side}
    flights = (e.route for e in events if e.kind is Kind.DEPARTED and (e.side, e.pair) in lost)
    return Counter((s.map.node_at(route[0]), s.map.node_at(route[-1])) for route in flights)


def _claimed(s: Situation) -> dict[int | None, float]:
    """How long until another side has each Node that it holds or is bound for."""
    claimed: dict[int | None, float] = {
        n: 0.0 for n, sides in s.holders.items() if sides != [s.side]
    }
    for pair in s.other_pairs:
        if pair.status is Status.MOVING:
            node = s.map.node_at(pair.goal)
            claimed[node] = min(claimed.get(node, math.inf), s.time_to_arrive(pair))
    return claimed


def _onward_values(s: Situation, free: list[int], network: list[int]) -> dict[int, float]:
    """For each free Node, what it is worth as a step towards the others."""
    places, gap = s.map.places, s.map.usual_gap

    def nearness(a: int, b: int) -> float:
        return 1 / (1 + (s.map.distance(places[a], places[b]) / gap) ** 3)

    now = {goal: max((nearness(node, goal) for node in network), default=0) for goal in free}
    time = max(s.time_left - 2 * gap / s.constants.speed, 0)
    return {
        node: ONWARD_SHARE
        * time
        * sum(
            s.map.values[goal] * max(nearness(node, goal) - now[goal], 0)
            for goal in free
            if goal != node
        )
        for node in free
    }
