"""The orders worth trying for a Node, a piece or the side, likeliest first, with their defaults."""

from collections.abc import Iterable, Iterator
from math import floor, sqrt
from typing import NamedTuple

from topogames.core.errors import IllegalError
from topogames.topogo.coach.goals import usual_home_weight
from topogames.topogo.engine.board import Board, state_of
from topogames.topogo.engine.descriptions import Holding, Pair, Piece, Status
from topogames.topogo.model import orders
from topogames.topogo.model.events import End, PieceKind
from topogames.topogo.model.order_fields import Place
from topogames.topogo.model.signals import Relaying
from topogames.topogo.units import Point, plain, spot


class Field(NamedTuple):
    """A number in an order that the player may change."""

    key: str
    value: float
    low: float
    high: float | None = None
    whole: bool = True


class Choice(NamedTuple):
    order: orders.Order
    fields: tuple[Field, ...] = ()
    origin: Point | None = None
    """Where its route begins, if it has one."""
    needs_goal: bool = False
    """Whether the player is still to choose its goal. The one it has only lets it be tried."""


class Verb(NamedTuple):
    """An entry in the player's menu. Its choices differ in which piece, store or side they name."""

    name: str
    choices: Iterable[Choice]


class _PlacedStone(NamedTuple):
    unit: Pair | Piece
    end: End
    pos: Point


def _verb(name: str, order: orders.Order, *fields: Field) -> Verb:
    return Verb(name, [Choice(order, fields)])


def _verb_with_goal(name: str, order: orders.Order, origin: Point, *fields: Field) -> Verb:
    return Verb(name, [Choice(order, fields, origin, needs_goal=True)])


def _weights(weight: int, least: int, home: int = 0) -> tuple[Field, Field]:
    return Field("weight", weight, least), Field("home_weight", home, 0)


class Verbs:
    """One side's verbs. Whether their orders are legal is for `offers` to find."""

    def __init__(self, board: Board, side: int) -> None:
        ruleset = board.ruleset
        if not ruleset.features.stores:
            raise IllegalError("offers are for level 2 and above")
        self._board, self._side, self._sites = board, side, ruleset.sites
        self._realm, self._pieces = board.realm(side), board.pieces()
        self._stores = {store.node: store for store in board.stores(side)}
        self._signals = ruleset.features.signals
        low, high = ruleset.constants.min_rate, ruleset.constants.max_rate
        self._rate = Field("rate", high, low, high, whole=False)
        self._stones = [_PlacedStone(piece, End.TRAVEL, piece.pos) for piece in self._pieces]
        for pair in board.pairs():
            self._stones += (
                _PlacedStone(pair, End.TRAVEL, pair.travel),
                _PlacedStone(pair, End.HOME, pair.home),
            )

    def for_site(self, node: int) -> Iterator[Verb]:
        pos = self._sites[state_of(self._board).node(node)].pos
        if store := self._stores.get(node):
            yield from self._for_store(store)
        capitols = (self._board.realm(side).capitol for side in range(self._board.sides))
        is_hostile = not store and node in capitols
        fly = self._fly(node, pos)
        send = self._send("raid" if is_hostile else "send", node, pos)
        yield from (fly, send) if is_hostile or store else (send, fly)
        yield Verb("ship_here", self._shipments(node))
        if not store and self._board.ruleset.rulings.fleet_sites == "any":
            yield self._build_fleet(node)

    def for_piece(self, owner: int, number: int, end: End) -> Iterator[Verb]:
        stones = [s for s in self._stones if s.unit.id == (owner, number)]
        if not stones:
            raise IllegalError(f"side {owner} has no Pair or piece {number}")
        stone = stones[-1] if end is End.HOME else stones[0]
        if owner != self._side:
            yield from self._against(stone)
            return
        unit = stone.unit
        yield from (
            self._for_pair(unit, end) if isinstance(unit, Pair) else self._for_other_piece(unit)
        )
        if self._signals and self._is_built(unit):
            level = unit.information + 1
            yield _verb("inform", orders.Inform(number, level), Field("information", level, level))
            yield _verb("broadcast", orders.Broadcast(number, stone.end))
            others = (s for s in self._nearest(stone.pos) if s.unit.side != self._side)
            targets = dict.fromkeys(s.unit.id for s in others if self._is_built(s.unit))
            narrowcasts = (
                Choice(orders.Narrowcast(number, *target, stone.end)) for target in targets
            )
            yield Verb("narrowcast", narrowcasts)

    def for_side(self) -> Iterator[Verb]:
        board, realm = self._board, self._realm
        others = [side for side in board.playing if side != self._side]
        free = [s for s in others if board.sides > 2 and s not in (*realm.allies, *realm.offers)]
        asking = [side for side in free if self._side in board.realm(side).offers]
        yield Verb("accept", (Choice(orders.Ally(side)) for side in asking))
        yield Verb("ally", (Choice(orders.Ally(side)) for side in free if side not in asking))
        yield Verb("withdraw", (Choice(orders.BreakAlliance(side)) for side in realm.offers))
        yield Verb("break_alliance", (Choice(orders.BreakAlliance(side)) for side in realm.allies))
        if self._signals:
            policies = (allow for allow in Relaying if allow is not realm.relaying)
            yield Verb("relay", (Choice(orders.Relay(allow)) for allow in policies))
            counter = orders.Counter(not realm.countering)
            yield _verb("counter" if counter.on else "silence", counter)
        vote = state_of(board).accounts[self._side].vote
        winners = (side for side in (*board.playing, None) if side != vote)
        yield Verb("agree", (Choice(orders.Agree(side)) for side in winners))

    def _for_store(self, store: Holding) -> Iterator[Verb]:
        node = store.node
        yield self._build_fleet(node)
        if node in self._forges():
            yield self._build_pairs(node)
        else:
            yield _verb("build_forge", orders.BuildForge(node), self._rate)
        if store.spare:
            amount, here = self._amount(store), self._sites[node].pos
            others = (n for n, site in enumerate(self._sites) if site.pos != here)
            goal = min(
                others,
                key=lambda n: (n != self._realm.capitol, self._distance(self._sites[n].pos, here)),
            )
            yield _verb_with_goal("ship", orders.Ship(goal, amount.value, node), here, amount)
        if node != self._realm.capitol:
            yield _verb("remit" if store.keeps else "keep", orders.Keep(node, not store.keeps))
            yield _verb("move_capitol", orders.MoveCapitol(node))

    def _for_pair(self, pair: Pair, end: End) -> Iterator[Verb]:
        number, is_home, is_built = pair.number, end is End.HOME, self._is_built(pair)
        pos, route = (pair.home, pair.home_route) if is_home else (pair.travel, pair.route)
        is_heavy = bool(pair.home_weight if is_home else pair.weight - pair.home_weight)
        weigh = _verb("weigh", orders.Weigh(number, 1, int(is_home)), *_weights(1, 1, int(is_home)))
        if is_heavy:
            yield weigh
        elif not (is_home and is_built):
            weight = pair.planned_weight or int(not route)
            home = pair.planned_home_weight
            send = orders.Send(pos, (), weight, number, home)
            yield _verb_with_goal("send", send, pair.travel, *_weights(weight, 0, home))
        if is_built:
            yield _verb_with_goal("move", orders.Move(number, pos, end=end), pos)
            if state_of(self._board).pairs[pair.id].stone(end).route:
                yield _verb("stop", orders.Stop(number, end))
            if not is_heavy:
                yield weigh
        if pair.standing:
            yield _verb("cancel", orders.Cancel(number))
        if pair.status is Status.BUILDING:
            yield _verb("abandon", orders.Halt(number))

    def _for_other_piece(self, piece: Piece) -> Iterator[Verb]:
        number, kind = piece.number, piece.kind
        if kind in (PieceKind.FLEET, PieceKind.SHIPMENT):
            yield _verb_with_goal("fly", orders.Fly(number, piece.pos), piece.pos)
        elif piece.node in self._stores and self._is_built(piece):
            yield (self._build_pairs if kind is PieceKind.FORGE else self._build_fleet)(piece.node)
        if piece.status in (Status.MOVING, Status.BUILDING):
            yield _verb("halt" if self._is_built(piece) else "abandon", orders.Halt(number))
        if kind is not PieceKind.SHIPMENT and self._is_built(piece):
            weight, is_capitol = floor(piece.weight) + 1, kind is PieceKind.CAPITOL
            field = Field(
                "weight", weight, weight if is_capitol else piece.weight, None, is_capitol
            )
            fields = (field,) if is_capitol else (field, self._rate)
            yield _verb("reinforce", orders.Reinforce(number, weight), *fields)
        if kind is PieceKind.CAPITOL and piece.founder == self._side:
            nodes = (node for node in self._stores if node != piece.node)
            yield Verb("move_capitol", (Choice(orders.MoveCapitol(node)) for node in nodes))
        if kind is PieceKind.FLEET:
            yield from self._for_fleet(piece)

    def _for_fleet(self, fleet: Piece) -> Iterator[Verb]:
        number, adjacent = fleet.number, self._board.ruleset.constants.adjacent
        most = floor(100 * sqrt(max(fleet.weight**2 - 1, 0))) / 100
        yield _verb("split", orders.Split(number, 1), Field("weight", 1, 1, most, whole=False))
        takes_any = self._board.ruleset.rulings.crossing == "any"
        beside = {
            stone.unit.id: stone.unit
            for stone in self._stones
            if stone.unit is not fleet
            and (takes_any or stone.unit.side in (self._side, *fleet.allies))
            and self._distance(stone.pos, fleet.pos) < adjacent
        }
        combinings, crossings, loads = [], [], []
        for (side, other), unit in beside.items():
            owner = None if side == self._side else side
            if isinstance(unit, Pair):
                crossings.append(Choice(orders.Cross(number, other, owner)))
            elif unit.kind is PieceKind.FLEET:
                combinings.append(Choice(orders.Combine(number, other, owner)))
            elif unit.kind is PieceKind.SHIPMENT and owner is None:
                loads.append(Choice(orders.Load(number, shipment=other)))
        yield from (Verb("combine", combinings), Verb("cross", crossings))
        for node, store in self._stores.items():
            if store.spare and self._distance(self._sites[node].pos, fleet.pos) < adjacent:
                amount = self._amount(store)
                loads.append(Choice(orders.Load(number, amount.value), (amount,)))
                break
        yield Verb("load", loads)
        if fleet.cargo:
            amount = Field("amount", fleet.cargo, 0, fleet.cargo, whole=False)
            yield _verb("unload", orders.Unload(number, fleet.cargo), amount)

    def _against(self, stone: _PlacedStone) -> Iterator[Verb]:
        """The verbs for another side's stone. Fleets and raids aim where it will come to rest."""
        unit = stone.unit
        goal = unit.goal
        if isinstance(unit, Pair) and stone.end is End.HOME:
            goal = (unit.home, *unit.home_route)[-1]
        yield self._fly(goal, goal)
        if self._signals and self._is_built(unit):
            sources = self._senders(stone.pos)
            narrowcasts = (
                Choice(orders.Narrowcast(s.unit.number, *unit.id, s.end)) for s in sources
            )
            yield Verb("narrowcast", narrowcasts)
        yield self._send("raid", goal, goal)

    def _senders(self, target: Point) -> list[_PlacedStone]:
        """Stones in range come first, by Information. If a Pair can relay, all are in range."""
        reach = self._board.ruleset.constants.signal_range or float("inf")
        stones = self._nearest(target)
        own = [s for s in stones if s.unit.side == self._side and self._is_built(s.unit)]
        near = [s for s in own if self._distance(s.pos, target) <= reach]
        if any(isinstance(s.unit, Pair) for s in near):
            near = own
        return sorted(own, key=lambda s: (s not in near, -s.unit.information))

    def _send(self, name: str, to: Place, pos: Point) -> Verb:
        """The Forge that a plain `Send` would use comes first."""
        weight, places = int(name == "send"), {n: self._sites[n].pos for n in self._forges()}
        ruleset, first = self._board.ruleset, {self._realm.capitol}
        if ruleset.rulings.building_paid == "by_capitol":
            first |= {node for node, store in self._stores.items() if store.lag is not None}
        forges = sorted(
            (node for node, place in places.items() if place != pos),
            key=lambda node: (node not in first, self._distance(places[node], pos)),
        )
        home = weight * usual_home_weight(ruleset)
        fields = (*_weights(weight + home, 0, home), self._rate)
        sends = [
            Choice(orders.Send(to, (), weight + home, None, home, n), fields, places[n])
            for n in forges
        ]
        return Verb(name, sends if places else [Choice(orders.Send(to))])

    def _fly(self, to: Place, pos: Point) -> Verb:
        """The nearest Fleet that is at rest comes first."""
        own = (p for p in self._pieces if p.side == self._side and p.kind is PieceKind.FLEET)
        fleets = sorted(
            (fleet for fleet in own if fleet.goal != pos),
            key=lambda fleet: (fleet.status is not Status.IDLE, self._distance(fleet.pos, pos)),
        )
        return Verb("fly_here", (Choice(orders.Fly(f.number, to), (), f.pos) for f in fleets))

    def _shipments(self, node: int) -> Iterator[Choice]:
        """Shipments to the side's own store or an ally's, from the richest store first."""
        friends = (self._side, *self._realm.allies)
        sources = (store for store in self._stores.values() if store.spare and store.node != node)
        for store in sorted(sources, key=lambda store: -store.spare):
            amount = self._amount(store)
            for side in (side for side in friends if node in self._board.nodes_held(side)):
                ally = None if side == self._side else side
                order = orders.Ship(node, amount.value, store.node, ally=ally)
                yield Choice(order, (amount,), self._sites[store.node].pos)

    def _amount(self, store: Holding) -> Field:
        """The default is all that is spare, but half at the Capitol, which pays for moves."""
        share = store.spare / (2 if store.node == self._realm.capitol else 1)
        return Field("amount", floor(share) or store.spare, 0, store.spare, whole=False)

    def _build_fleet(self, node: int) -> Verb:
        """The default is Weight 2, which outweighs a plain Pair or Forge."""
        fields = Field("weight", 2, 1, whole=False), self._rate
        return _verb("build_fleet", orders.BuildFleet(2, node), *fields)

    def _build_pairs(self, node: int) -> Verb:
        return _verb("build", orders.Build(1, node), Field("count", 1, 1), self._rate)

    def _forges(self) -> list[int]:
        own = (p for p in self._pieces if p.side == self._side and p.kind is PieceKind.FORGE)
        return sorted({p.node for p in own if p.node in self._stores and self._is_built(p)})

    def _is_built(self, unit: Pair | Piece) -> bool:
        state = state_of(self._board)
        return unit.id in state.pairs or unit.id in state.pieces

    def _nearest(self, pos: Point) -> list[_PlacedStone]:
        return sorted(self._stones, key=lambda stone: self._distance(stone.pos, pos))

    def _distance(self, a: Point, b: Point) -> float:
        return plain(self._board.ruleset.space.distance(spot(a), spot(b)))
