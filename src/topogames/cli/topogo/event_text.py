"""A game's events in plain words."""

from collections.abc import Iterable, Iterator

from topogames.core.errors import quoted
from topogames.topogo import Board, Kind, PieceKind
from topogames.topogo.model.events import Cycle, Event, Means, PairId
from topogames.topogo.units import Point, format_number

SENTENCES = {
    Kind.ORDERED: "orders {piece} to {goal}",
    Kind.CANCELLED: "cancels the standing order of {piece}",
    Kind.BUILDING: "starts building {piece}{at}",
    Kind.BUILT: "finishes {piece}",
    Kind.DEPARTED: "sends {stone} to {goal}, to arrive at Time {until}",
    Kind.STOPPED: "stops {stone}",
    Kind.ARRIVED: "sees {stone} arrive",
    Kind.WEIGHTED: "brings {piece} to Weight {amount}",
    Kind.INCOME: "now holds {held} and earns {amount} for each unit of Time",
    Kind.AGREED: "proposes side {amount} as the winner",
    Kind.RESIGNED: "resigns",
    Kind.LOST: "loses {piece} unfinished",
    Kind.PAUSED: "stops work on {piece}, at Weight {amount}",
    Kind.COLLECTED: "collects {amount} that had piled up{at}",
    Kind.SHIPPED: "ships {amount} from {first} to {last}{for_party}, over Red Edges",
    Kind.DELIVERED: "receives {amount}{at}",
    Kind.KEEPING: "now keeps the yield at {nodes}",
    Kind.LOADED: "loads {amount} onto {piece}{at}",
    Kind.UNLOADED: "unloads {amount} from {piece}{at}",
    Kind.SPLITTING: "starts to split {piece}",
    Kind.SPLIT: "splits {other}, of Weight {amount}, from {piece}",
    Kind.COMBINING: "starts to combine {piece} with {other}",
    Kind.COMBINED: "combines {piece} into {other}, now of Weight {amount}",
    Kind.CROSSING: "sends {piece} over Red Edges to {goal}",
    Kind.CROSSED: "brings {piece} over Red Edges to {goal}",
    Kind.FAILED: "can't carry out the order of {piece}, as the board has changed",
    Kind.CAPTURED: "captures {other} {means}; it is now {piece}",
    Kind.SEIZED: "seizes {amount} from side {party}{at}, as {piece}",
    Kind.FELL: "loses its Capitol to side {party}, and must retake it by Time {until}",
    Kind.OUT: "is out, for want of its Capitol",
    Kind.OFFERED: "offers side {party} an Alliance",
    Kind.WITHDRAWN: "withdraws its offer of an Alliance to side {party}",
    Kind.ALLIED: "declares its Alliance with side {party}",
    Kind.BROKEN: "breaks its Alliance with side {party}",
    Kind.REVERTED: "gets {piece} back from {other}, as the Alliance is broken",
    Kind.INFORMED: "brings {piece} to Information {amount}",
    Kind.BROADCAST: "broadcasts from {piece}, of Information {amount}",
    Kind.NARROWCAST: "narrowcasts at {other} from {piece}, of Information {amount}",
    Kind.RESISTED: "resists a Signal from side {party} with {piece}",
    Kind.SHIELDED: "has {piece} shielded by a counter-Signal against side {party}",
    Kind.POLICY: "changes how it relays or counters Signals",
}
"""Each follows the side's name. A collapse has no side."""

_MEANS = {
    Means.FLEET: "with a Fleet",
    Means.SIGNAL: "with a Signal",
    Means.SURRENDER: "as its Capitol falls",
}


def describe_events(board: Board) -> Iterator[tuple[Event, str]]:
    """Each event so far, with a sentence for it."""
    sentences = Sentences(board)
    return ((event, sentences.of(event)) for event in board.events)


class Sentences:
    def __init__(self, board: Board) -> None:
        ruleset = board.ruleset
        nodes = [f"Node {quoted(node.name, 200)[1:-1]}" for node in ruleset.nodes]
        self._sites = nodes + [f"Start {side}" for side in range(board.sides)]
        places = [node.pos for node in ruleset.nodes] + [side.start for side in ruleset.sides]
        self._places = dict(zip(places, self._sites, strict=True))
        # An event gives the kind of its own piece, but not that of the other one.
        self._kinds = {PairId(p.side, p.number): p.kind for p in board.pieces()}
        for event in board.events:
            if event.piece and event.side is not None and event.pair is not None:
                self._kinds[PairId(event.side, event.pair)] = event.piece
                if event.other and event.kind in (Kind.CAPTURED, Kind.SPLIT, Kind.REVERTED):
                    self._kinds[event.other] = event.piece

    def of(self, event: Event) -> str:
        if event.side is None:
            return "; ".join(map(self._collapse, event.cycles))
        piece = self._piece(PairId(event.side, event.pair or 0), event.side)
        nodes = [self._sites[node] for node in event.nodes]
        words = {
            "piece": piece,
            "stone": f"the {event.end.title()} stone of {piece}" if event.end else piece,
            "other": event.other and self._piece(event.other, event.side),
            "goal": event.route and self._place(event.route[-1]),
            "nodes": _listed(nodes) or "no Node",
            "held": f"{len(nodes)} Node{'' if len(nodes) == 1 else 's'}",
            "first": nodes and nodes[0],
            "last": nodes and nodes[-1],
            "at": f" at {nodes[0]}" if nodes else "",
            "amount": _short(event.amount or 0),
            "until": format_number(event.until or 0),
            "party": event.party,
            "for_party": "" if event.party == event.side else f" for side {event.party}",
            "means": event.means and _MEANS[event.means],
        }
        return f"Side {event.side} {_pattern(event).format_map(words)}"

    def _collapse(self, cycle: Cycle) -> str:
        gone = [self._piece(pair) for pair in cycle.pairs if pair not in cycle.spared]
        heavier = _listed(map(self._piece, cycle.spared))
        sums = f"Red {format_number(cycle.red)} > Black {format_number(cycle.black)}"
        return f"A collapse takes {_listed(gone)}{heavier and f', but not {heavier}'} ({sums})"

    def _piece(self, piece: PairId, speaker: int | None = None) -> str:
        owner = "" if piece.side == speaker else f"side {piece.side}'s "
        kind = self._kinds.get(piece)
        noun = "shipment" if kind is PieceKind.SHIPMENT else (kind or "pair").title()
        return f"{owner}{noun} {piece.number}"

    def _place(self, point: Point) -> str:
        return self._places.get(point) or f"({', '.join(map(_short, point))})"


def _pattern(event: Event) -> str:
    """A few kinds read differently by their details."""
    match event:
        case Event(kind=Kind.FELL, until=None):
            return "loses its Capitol to side {party}"
        case Event(kind=Kind.AGREED, amount=None):
            return "withdraws its proposal of a winner"
        case Event(kind=Kind.SHIPPED, pair=int()):
            return "ships {amount} from {first}{for_party}, as {piece}"
        case Event(kind=Kind.LOADED, other=PairId()):
            return "loads {amount} onto {piece} from {other}"
    return SENTENCES[event.kind]


def _short(value: float) -> str:
    return format_number(round(value, 2) if abs(value) >= 0.1 else value)


def _listed(items: Iterable[str]) -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} and {last}" if most else last
