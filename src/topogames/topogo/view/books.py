"""From level 2: each side's account as keyframes."""

from collections import defaultdict
from itertools import pairwise

from topogames.core.game import Json
from topogames.topogo.events import Event, Kind, PieceKind
from topogames.topogo.mechanics.holdings import entries
from topogames.topogo.state import State
from topogames.topogo.units import MILLION, plain
from topogames.topogo.view.stocks import TOLERANCE, lumps


def accounts_of(state: State) -> list[list[Json]]:
    """Between two keyframes the score grows by the income, and the Resource by the ``flow``.

    The score is exact. The Resource at a Capitol comes in parcels, so its flow is an average.
    """
    rules = state.rules
    bills: defaultdict[tuple[int | None, float], float] = defaultdict(float)
    holdings = {}
    for event in state.log:
        bills[event.side, event.time] += _bill(event)
        if event.kind is Kind.INCOME:
            holdings[event.side, event.time] = list(event.nodes)
    latest = {(entry.side, entry.time): entry for entry in (*state.books, *entries(state))}
    accounts: list[list[Json]] = [[] for _ in state.accounts]
    nodes = [sorted(rules.nodes_adjacent_to(start)) for start in rules.starts]
    takes = {take.time: take for take in state.stocktakes}
    shifts = {when: lumps(state, take) for when, take in takes.items()}
    for when, side, score, funds, rate in latest.values():
        coming = (max(n, 0) for depot, n in shifts.get(when, {}).items() if depot.side == side)
        time, resource = plain(when), funds + sum(coming) // MILLION
        nodes[side] = holdings.get((side, time), nodes[side])
        figures = {"score": plain(score), "resource": plain(resource), "income": plain(rate)}
        accounts[side].append({"time": time, **figures, "nodes": nodes[side], "flow": 0})
    for side, frames in enumerate(accounts):
        for frame, later in pairwise(frames):
            gain = later["resource"] + bills[side, later["time"]] - frame["resource"]
            frame["flow"] = round(min(gain / (later["time"] - frame["time"]), frame["income"]), 3)
    return [_thinned(frames) for frames in accounts]


def _bill(event: Event) -> float:
    """What leaves the side's funds at once. A new Pair's or Forge's price is set aside so."""
    if event.kind is Kind.BUILDING:
        return 0 if event.piece is PieceKind.FLEET else event.amount or 0
    return 0 if event.kind in (Kind.BUILT, Kind.LOST, Kind.PAUSED) else event.cost


def _thinned(frames: list[Json]) -> list[Json]:
    kept = frames[:1]
    for frame, later in pairwise(frames[1:]):
        if not (_foretells(kept[-1], frame) and _foretells(kept[-1], frame, later["time"])):
            kept.append(frame)
    return kept + frames[1:][-1:]


def _foretells(old: Json, frame: Json, time: float | None = None) -> bool:
    """Whether two keyframes say the same of a Time, by default the later one's own."""
    time = frame["time"] if time is None else time

    def gap(figure: str, rate: str) -> float:
        a, b = (each[figure] + each[rate] * (time - each["time"]) for each in (old, frame))
        return float(abs(a - b))

    return (
        (old["income"], old["nodes"]) == (frame["income"], frame["nodes"])
        and gap("score", "income") < 1e-5
        and gap("resource", "flow") < TOLERANCE
    )
