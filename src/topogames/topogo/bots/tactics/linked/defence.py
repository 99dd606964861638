"""Defending a chain: a heavier Fleet at the Node if there is Time, and else late Weight."""

import math
from collections.abc import Container

from topogames.topogo.bots.estimates.fleets import EnemyFleets
from topogames.topogo.bots.estimates.networks import DEFENCE_WORTH, networks_of
from topogames.topogo.bots.situation import Situation
from topogames.topogo.bots.stones import stones_of, weigh_up_to
from topogames.topogo.engine.descriptions import Piece, Status
from topogames.topogo.model.orders import BuildFleet, MoveCapitol, Order, Reinforce

MARGIN = 1.1
"""A Fleet is built to this many times the Weight that it is to capture."""


def guard_capitol(s: Situation) -> None:
    """Buy Weight at the last moment. A cautious bot moves the Capitol away instead."""
    if (capitol := s.capitol) is None or capitol.node is None:
        return
    threats = EnemyFleets(s).approaches()
    if (threat := threats.get(capitol.node)) is None:
        return
    if threat.weight <= max(capitol.weight, s.escort_weight(capitol.pos)):
        return
    order = Reinforce(capitol.number, math.ceil(threat.weight))
    if threat.delay > s.soon:
        price = s.constants.weight_cost * s.constants.capitol_cost * (not s.style.cautious)
        s.reserve((order.weight**2 - capitol.weight**2) * price, threat.delay)
    elif not (s.style.cautious and _move_capitol(s, capitol, threats)):
        s.give(order)


def defend_chains(s: Situation) -> None:
    """Answer each enemy Fleet that is at one of the side's Nodes, or is coming to one."""
    for node, (place, delay, weight) in EnemyFleets(s).approaches().items():
        if s.escort_weight(place) >= weight:
            continue
        networks = networks_of(s)
        own = [pair for pair in networks.pairs_at[node] if pair.side == s.side]
        stake = DEFENCE_WORTH * networks.loss(s.side, (pair.id for pair in own), delay)
        stake = math.inf if node == s.realm.capitol else stake
        if delay and build_at(s, node, weight * MARGIN, delay, stake):
            continue
        for pair in sorted(own, key=lambda pair: -networks.loss(s.side, [pair.id])):
            ends = [stone.end for stone in stones_of(pair) if s.map.snap(stone.pos) == place]
            order = weigh_up_to(pair, math.ceil(weight), ends)
            cost = s.weight_cost(pair, order.weight)
            if not order.weight or cost > DEFENCE_WORTH * networks.loss(s.side, [pair.id], delay):
                continue
            if delay > s.soon:
                s.reserve(cost, delay)
            elif cost <= s.board.resources[s.side]:
                s.give(order)


def expel_intruders(s: Situation) -> None:
    """Capture the enemy's Pairs and Forges that share a linked Node, or are about to."""
    weights: dict[int, float] = {}
    enemy = EnemyFleets(s)
    for stone in s.enemy_pair_stones:
        node = s.map.node_at(stone.goal)
        if node is not None and s.is_linked(node) and s.time_to_arrive(stone.piece) <= s.soon:
            escorts = (enemy.weight_at(s.map.snap(x.pos), s.soon) for x in stones_of(stone.piece))
            weights[node] = max(weights.get(node, 1), stone.weight, *escorts)
    for piece in s.other_pieces:
        if piece.node is not None and s.is_linked(piece.node) and s.is_enemy(piece):
            weights[piece.node] = max(weights.get(piece.node, 1), piece.weight)
    for node, weight in weights.items():
        place = s.map.places[node]
        if enemy.weight_at(place, 0) <= s.escort_weight(place) <= weight:
            build_at(
                s, node, weight * MARGIN, math.inf, DEFENCE_WORTH * s.map.values[node] * s.time_left
            )


def building(s: Situation, node: int, weight: float) -> tuple[Order, float]:
    """The order that gives the side a Fleet of ``weight`` at a Node, and its cost."""
    fleets = s.fleets_at(s.map.places[node])
    fleet = max(fleets, key=lambda fleet: fleet.status is Status.BUILDING, default=None)
    weight = math.ceil(weight * 10) / 10
    cost = (weight**2 - (fleet.weight**2 if fleet else 0)) * s.constants.fleet_cost
    return Reinforce(fleet.number, weight) if fleet else BuildFleet(weight, node), cost


def build_at(s: Situation, node: int, weight: float, time: float, most: float) -> bool:
    """Have a Fleet of ``weight`` at a Node within ``time``, if it costs no more than ``most``."""
    if "fleets" in s.style.without:
        return False
    order, cost = building(s, node, weight)
    if (owed := s.owed_at(node)) >= cost - 1:
        return True
    store, lasts = s.stores[node], cost / s.constants.max_rate + 2 * s.constants.delay
    funds, income = (s.spare + owed, s.income) if s.is_linked(node) else (store.spare, store.income)
    waiting = 0 if time == math.inf else time - 2 * s.constants.delay
    if cost > min(most, funds + income * waiting) or lasts > time:
        return False
    # It begins late, so that the attacker has less Time to turn away.
    can_wait = time != math.inf and not s.style.eager
    if can_wait and time > max(lasts, (cost - funds) / (income or 1)) + s.soon:
        s.reserve(cost, time)
        return True
    return s.give(order)


def _move_capitol(s: Situation, capitol: Piece, threatened: Container[int]) -> bool:
    safe = [n for n in s.stores if s.is_linked(n) and n not in threatened]
    networks = networks_of(s)
    cut = frozenset(pair.id for pair in networks.pairs_at[capitol.node or 0])
    safe.sort(key=lambda node: -networks.income_from(s.side, node, cut))
    return any(s.give(MoveCapitol(node)) for node in safe)
