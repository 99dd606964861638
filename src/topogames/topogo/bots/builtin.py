"""The table of built-in bots. To add a bot, add a row to `STRATEGIES`.

Stored arena runs resume against these bots, so each but `master` keeps its orders for a seed.
"""

import random

from topogames.core.errors import known_name, search_limits
from topogames.topogo.bots.mechanics import MECHANICS
from topogames.topogo.bots.protocol import Bot
from topogames.topogo.bots.situation import Style
from topogames.topogo.bots.strategy import Strategies, Strategy, StrategyBot
from topogames.topogo.bots.tactics import defence, expansion, fleet_building, greedy_expansion
from topogames.topogo.bots.tactics.alliances import manage_alliances
from topogames.topogo.bots.tactics.fleet_movement import move_fleets
from topogames.topogo.bots.tactics.level1.best_order import best_order
from topogames.topogo.bots.tactics.level1.expansion import best_node, best_safe_node, random_node
from topogames.topogo.bots.tactics.level1.pacing import one_at_a_time
from topogames.topogo.bots.tactics.level1.raids import best_raid
from topogames.topogo.bots.tactics.linked import alliances as linked_alliances
from topogames.topogo.bots.tactics.linked import attacks, raids
from topogames.topogo.bots.tactics.linked import defence as linked_defence
from topogames.topogo.bots.tactics.linked.linking import link_nodes, save_for_forges
from topogames.topogo.bots.tactics.raids import raid
from topogames.topogo.bots.tactics.random_orders import give_random_orders
from topogames.topogo.bots.tactics.signal_attacks import send_signals
from topogames.topogo.bots.tactics.signal_defence import resist_signals
from topogames.topogo.bots.tactics.stalling import stall
from topogames.topogo.model.events import Event, Kind, PieceKind

DEFAULT_NODES = 40_000
NODES_PER_PLAN, MOST_PLANS = 4_000, 100


def _is_collapse(event: Event) -> bool:
    return event.kind is Kind.COLLAPSE


def _is_move_or_collapse(event: Event) -> bool:
    return event.kind in (Kind.COLLAPSE, Kind.ORDERED, Kind.DEPARTED)


def _is_attack(event: Event) -> bool:
    attacks = Kind.CAPTURED, Kind.NARROWCAST, Kind.BROADCAST, Kind.CROSSING, Kind.CROSSED
    return event.kind in attacks or (event.kind is Kind.BUILDING and event.piece is PieceKind.FLEET)


_DEFENCE = [defence.defend_capitol, resist_signals, defence.defend_pairs]
_FULL_GAME = [
    expansion.claim_nodes,
    stall,
    defence.capture_intruders,
    defence.survive_collapses,
    send_signals,
    fleet_building.transport_resource,
    manage_alliances,
    expansion.expand,
    raid,
    move_fleets,
    fleet_building.build_fleets,
]
_EXPERT_WITHOUT_STORES = Strategy(
    [best_order], style=Style(decisions=200), reacts_to=_is_move_or_collapse
)
_CLASSIC_EXPERT = Strategy(
    _DEFENCE, _FULL_GAME, Style(decisions=150, noise=0.1, cautious=True), _is_attack
)
_RANDOM, _GREEDY = Strategy([give_random_orders]), Strategy([greedy_expansion.expand_greedily])
_LINKED_DEFENCE = [linked_defence.guard_capitol, resist_signals]
_LINKED_GAME = [
    send_signals,
    linked_alliances.manage_alliances,
    link_nodes,
    attacks.move_fleets,
    save_for_forges,
    attacks.build_fleets,
]

STRATEGIES = {
    "random": Strategies(
        Strategy([one_at_a_time(random_node)], reacts_to=_is_collapse), _RANDOM, _RANDOM
    ),
    "greedy": Strategies(
        Strategy([one_at_a_time(best_node)], reacts_to=_is_collapse), _GREEDY, _GREEDY
    ),
    "careful": Strategies(
        Strategy([one_at_a_time(best_safe_node)], reacts_to=_is_collapse),
        Strategy([defence.defend_capitol, greedy_expansion.expand_carefully]),
        Strategy([linked_defence.guard_capitol], [link_nodes], Style(decisions=25, noise=0.5)),
    ),
    "raider": Strategies(
        Strategy([one_at_a_time(best_safe_node, best_raid)], reacts_to=_is_collapse),
        Strategy(_DEFENCE, _FULL_GAME, Style(decisions=60, noise=0.3)),
        Strategy(
            _LINKED_DEFENCE,
            [linked_defence.expel_intruders, *_LINKED_GAME],
            Style(decisions=16, noise=0.7),
        ),
    ),
    "expert": Strategies(
        _EXPERT_WITHOUT_STORES,
        _CLASSIC_EXPERT,
        Strategy(
            [*_LINKED_DEFENCE, attacks.turn_back, linked_defence.defend_chains],
            [linked_defence.expel_intruders, *_LINKED_GAME],
            Style(decisions=25, noise=0.4, cautious=True),
            vigilant=True,
        ),
    ),
    "master": Strategies(
        _EXPERT_WITHOUT_STORES,  # Where the kernel can play, `Master` takes over.
        _CLASSIC_EXPERT,
        Strategy(
            [
                *_LINKED_DEFENCE,
                attacks.turn_back,
                raids.contest_cycles,
                linked_defence.defend_chains,
            ],
            [linked_defence.expel_intruders, raids.launch_raids, *_LINKED_GAME],
            Style(decisions=50, noise=0.05, cautious=True),
            vigilant=True,
        ),
    ),
}

BOTS = tuple(STRATEGIES)
"""The bots' names, weakest first."""


def bot(
    name: str, seed: int | None = None, *, nodes: int | None = None, time: float | None = None
) -> Bot:
    """A new bot. The same seed gives the same game, unless ``time`` cuts a search short.

    At level 1, `master` searches ``nodes`` for each order, and stops after ``time`` seconds for
    a decision. In the standard game, each 4,000 ``nodes`` let it simulate a plan. The other bots
    work to fixed counts. From level 2, a name such as ``master-no-fleets`` takes a mechanic away.
    """
    return _bot(name, seed, nodes, time, eager=False)


def eager_bot(name: str, seed: int | None = None, *, nodes: int | None = None) -> Bot:
    """A bot that keeps no schedule, and makes a whole decision whenever it is asked."""
    return _bot(name, seed, nodes, None, eager=True)


def _bot(name: str, seed: int | None, nodes: int | None, time: float | None, eager: bool) -> Bot:
    name, *lacks = name.lower().split("-no-") if "-no-" in str(name).lower() else [name]
    name, (time, nodes) = known_name("bot", name, BOTS), search_limits(time, nodes)
    without = frozenset(known_name("mechanic", each, MECHANICS) for each in lacks)
    budget = min(-(-(nodes or DEFAULT_NODES) // NODES_PER_PLAN), MOST_PLANS) * (name == "master")
    restyled = (
        each._replace(style=each.style._replace(without=without, simulations=budget, eager=eager))
        for each in STRATEGIES[name]
    )
    player = StrategyBot(Strategies(*restyled), random.Random(None if seed is None else str(seed)))
    if name != "master":
        return player
    from topogames.topogo.bots.search.master import Master  # Numba is slow to import.

    nodes = DEFAULT_NODES if time is None and nodes is None else nodes
    return Master(player.rng, nodes, time, player, eager)
