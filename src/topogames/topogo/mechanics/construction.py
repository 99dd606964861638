"""Rule 7a, rule 7b and rule 18: building is paid as it goes, from the store where it happens.

In each step a store pays for its Pairs and new Forges, oldest first. A Fleet, or a Forge that is
being made heavier, gets only what they will not need.
"""

from collections import defaultdict
from functools import cache, partial

from topogames.topogo.mechanics import payments, stores, tasks
from topogames.topogo.model.events import Kind, PairId, PieceKind
from topogames.topogo.model.pieces import PairState, PieceState, information_of, weight_of
from topogames.topogo.model.routes import Stone
from topogames.topogo.model.state import State
from topogames.topogo.model.stores import StoreId
from topogames.topogo.model.tasks import Construction
from topogames.topogo.units import MILLION, divide_up, from_trillionths, plain


def start(state: State, number: PairId, job: Construction) -> None:
    state.constructions[number] = job
    until, price = ready_at(state, job), from_trillionths(job.price)
    state.report(
        Kind.BUILDING, number, until=until, piece=job.kind, amount=price, nodes=(job.node,)
    )


def ready_at(state: State, job: Construction) -> int:
    """Return when it will be finished, if the store keeps up the payments."""
    return state.time + _duration(state, job.owed, job.rate)


def finish(state: State, number: PairId) -> None:
    """End a piece's construction, if it has one, whether or not that is paid in full."""
    if (job := state.constructions.get(number)) is None:
        return
    rules = state.rules
    if not job.all_or_nothing:
        piece = state.pieces[number]
        stop_adding_weight(state, number, Kind.PAUSED if job.owed else Kind.BUILT)
        if piece.invested:
            state.put(number, piece._replace(information=information_of(rules, piece)))
        else:
            tasks.remove_piece(state, number)
        return
    del state.constructions[number]
    cost, stone = job.paid // MILLION, Stone(rules.nodes[job.node])
    if job.owed:
        tasks.drop_plan(state, number)
    elif job.kind is None:
        state.put(number, PairState(number, stone, stone))
    else:
        state.put(number, PieceState(number, job.kind, stone, job.price, job.node, information=1))
    state.report(Kind.LOST if job.owed else Kind.BUILT, number, cost, piece=job.kind)
    is_awaited = state.rules.rulings.building_paid == "by_capitol"
    if job.owed and job.kind is PieceKind.FORGE and is_awaited:
        _cancel_plans_without_forge(state)


def stop_adding_weight(state: State, number: PairId, kind: Kind = Kind.PAUSED) -> None:
    """End the work on a Fleet or a standing Forge, and leave the piece as it is."""
    if job := state.constructions.pop(number, None):
        weight = plain(weight_of(state.rules, state.pieces[number]))
        state.report(kind, number, job.paid // MILLION, amount=weight)


def forge_nodes(state: State, side: int) -> set[int]:
    """Return the held Nodes at which a side has a Forge."""
    forge, held = PieceKind.FORGE, state.accounts[side].nodes
    return {p.node for n, p in state.pieces.items() if p.kind is forge and n.side == side} & held


def forge_sites(state: State, side: int) -> set[int]:
    """Return the Nodes at which a side is building a new Forge."""
    jobs = (job for job in state.constructions.values() if job.store.side == side)
    return {job.node for job in jobs if job.kind is PieceKind.FORGE and job.all_or_nothing}


def cancel_at_lost_nodes(state: State) -> None:
    """End the building, and the standing orders to build, whose store, link or Forge is lost."""
    forges = cache(partial(forge_nodes, state))
    for number, job in list(state.constructions.items()):
        if not _is_paid_for(state, job) or not (job.kind or job.node in forges(number.side)):
            finish(state, number)
    _cancel_plans_without_forge(state)


def _cancel_plans_without_forge(state: State) -> None:
    forges = cache(lambda side: forge_nodes(state, side) | forge_sites(state, side))
    for pair, plan in list(state.plans.items()):
        if plan.build and plan.node not in forges(pair.side):
            tasks.drop_plan(state, pair)
            state.report(Kind.CANCELLED, pair)


def _is_paid_for(state: State, job: Construction) -> bool:
    is_anywhere = job.kind is PieceKind.FLEET and state.rules.rulings.fleet_sites == "any"
    payer = payments.building_store(state, StoreId(job.store.side, job.node))
    return job.store in state.stores and (is_anywhere or job.store.node in (job.node, payer.node))


def pay_instalments(state: State, elapsed: int) -> None:
    jobs, least = state.constructions, state.rules.min_rate * elapsed
    reserved: dict[StoreId, int] = {}
    for number, job in sorted(jobs.items(), key=_comes_later):
        _, _, store, rate, price, all_or_nothing, paid = job
        kept, fresh, _ = state.stores[store]
        if all_or_nothing:
            amount = min(rate * elapsed, price - paid, kept + fresh)
            if amount < min(least, price - paid):
                finish(state, number)
                continue
            reserved[store] = reserved.get(store, 0) + price - paid - amount
        else:
            amount = min(rate * elapsed, price - paid, kept + fresh - reserved.get(store, 0))
            if amount <= 0:
                continue
            state.invest(number, amount)
        stores.withdraw(state, store, amount)
        paid += amount
        jobs[number] = tuple.__new__(Construction, (*job[:-1], paid))
        if paid == price:
            finish(state, number)


def _comes_later(item: tuple[PairId, Construction]) -> bool:
    return not item[1].all_or_nothing


def next_change(state: State, horizon: int) -> int:
    """Return how far `pay_instalments` can go in one call, and do what it would step by step."""
    first: defaultdict[StoreId, list[Construction]] = defaultdict(list)
    for job in state.constructions.values():
        if job.all_or_nothing:
            first[job.store].append(job)
    for store_id, jobs in first.items():
        horizon = _steady_until(state, jobs, state.stores[store_id].amount, horizon)
    paying: set[StoreId] = set()
    for job in state.constructions.values():
        if not job.all_or_nothing:
            if job.store in paying:
                return state.time
            paying.add(job.store)
            spare = state.stores[job.store].amount
            for other in first.get(job.store, ()):
                spare -= other.owed
            horizon = _steady_until(state, [job], spare, horizon)
    return horizon


def _steady_until(state: State, jobs: list[Construction], funds: int, horizon: int) -> int:
    """Return until when a store that has ``funds`` for ``jobs`` goes on paying as it does."""
    rules, now, job = state.rules, state.time, jobs[0]
    step, inflow = rules.step, state.stores[job.store].rate
    if horizon <= now + step:
        return horizon
    if funds < 0:
        wait = -funds // inflow // step * step if inflow else horizon
        return min(horizon, now + wait, _quiet_until(state, job.store, horizon))
    done, drain, owed = horizon, -inflow, 0
    for _, _, _, rate, price, _, paid in jobs:
        done = min(done, now + _duration(state, price - paid, rate))
        drain, owed = drain + rate, owed + price - paid
    if drain <= 0 or funds >= owed:
        return done
    funded = now + funds // drain // step * step
    if funded >= done or len(jobs) > 1 or (job.all_or_nothing and inflow < rules.min_rate):
        return min(done, funded)
    # A single construction takes whatever comes, and is never lost.
    until = min(horizon, max(_quiet_until(state, job.store, horizon), funded))
    return min(until, max(done, now + _duration(state, owed - funds, inflow))) if inflow else until


def _quiet_until(state: State, store_id: StoreId, horizon: int) -> int:
    """Return until when a store gains nothing but its own inflow."""
    return payments.next_delivery(state, store_id, horizon + state.rules.step) - state.rules.step


def _duration(state: State, amount: int, rate: int) -> int:
    step = state.rules.step
    return (divide_up(amount, rate * step) or 1) * step
