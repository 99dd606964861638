"""Every query. Secrets pass through here in the clear and are stored only as hashes."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, RowMapping, func, select, text, true

from topogames.core.game import Event, Json
from topogames.server.storage import schema
from topogames.server.storage.database import Database
from topogames.server.storage.rows import Entry, Header, Seat, Standing, Stored, TimeControl

_games, _seats, _tokens, _events = schema.games, schema.seats, schema.tokens, schema.events


class Store:
    def __init__(self, path: Path) -> None:
        self._database = Database(path)

    def close(self) -> None:
        self._database.close()

    def add(
        self,
        game: Stored,
        standing: Standing,
        token: str,
        invites: Mapping[int, str],
        original: str | None = None,
    ) -> str:
        """Store a new game, with its host's token, and return its id.

        If a game made from the same ``original`` text is here unchanged, return that one's id.
        """
        header = game.header
        fingerprint = None if original is None else _hash(original)
        with self._database.writing() as connection:
            if fingerprint:
                same = select(_games.c.id).where(_games.c.fingerprint == fingerprint)
                if twin := connection.scalar(same):
                    return str(twin)
            row = asdict(header) | asdict(standing) | {"fingerprint": fingerprint}
            row["clock"] = row.pop("control")
            connection.execute(_games.insert(), row)
            for number, seat in enumerate(game.seats):
                invite = _hash(invites[number]) if number in invites else None
                row = {"game_id": header.id, "seat": number, "invite_hash": invite}
                connection.execute(_seats.insert(), row | asdict(seat))
            hosted = [number for number, seat in enumerate(game.seats) if seat.holder == "host"]
            _add_token(connection, header.id, token, hosted)
            _add_entries(connection, header.id, 0, game.entries)
        return header.id

    def append(self, game_id: str, entry: Entry, standing: Standing) -> bool:
        """Log the entry that leads to ``standing``, unless another was logged first."""
        before = standing.revision - 1
        update = _games.update().where(_games.c.id == game_id, _games.c.revision == before)
        with self._database.writing() as connection:
            if not connection.execute(update, asdict(standing) | {"fingerprint": None}).rowcount:
                return False
            _add_entries(connection, game_id, before, [entry])
        return True

    def load(self, game_id: str, after: int) -> Stored | None:
        """A game with those of its entries that follow revision ``after``."""
        later = _events.select().where(_events.c.game_id == game_id, _events.c.revision > after)
        with self._database.reading() as connection:
            row = connection.execute(_games.select().where(_games.c.id == game_id)).first()
            if row is None:
                return None
            entries = tuple(
                Entry(Event(line.kind, line.seat, line.data), line.at, line.spent)
                for line in connection.execute(later.order_by(_events.c.revision))
            )
            return Stored(_header(row._mapping), _seating(connection, [game_id])[game_id], entries)

    def latest(
        self, ids: Sequence[str] | None, limit: int, offset: int
    ) -> tuple[list[tuple[Header, tuple[Seat, ...], float, Json]], int]:
        """A page of games, each with its time of update and listing; and how many there are."""
        chosen = true() if ids is None else _games.c.id.in_(ids)
        order = _games.c.updated.desc(), text("rowid DESC")
        page = _games.select().where(chosen).order_by(*order).limit(limit).offset(offset)
        with self._database.reading() as connection:
            rows = connection.execute(page).mappings().all()
            seats = _seating(connection, [row["id"] for row in rows])
            total = connection.scalar(select(func.count()).select_from(_games).where(chosen))
        games = [(_header(row), seats[row["id"]], row["updated"], row["listing"]) for row in rows]
        return games, total or 0

    def pending(self) -> list[str]:
        with self._database.reading() as connection:
            return list(connection.scalars(select(_games.c.id).where(_games.c.pending)))

    def seats_of(self, game_id: str, token: str) -> tuple[int, ...] | None:
        """The seats that a token holds, or ``None`` if it is not one of this game's."""
        found = (_tokens.c.game_id == game_id) & (_tokens.c.token_hash == _hash(token))
        with self._database.reading() as connection:
            seats = connection.scalar(select(_tokens.c.seats).where(found))
        return None if seats is None else tuple(seats)

    def add_token(self, game_id: str, token: str, seats: Sequence[int]) -> None:
        with self._database.writing() as connection:
            _add_token(connection, game_id, token, seats)

    def invited_seat(self, game_id: str, invite: str) -> int | None:
        found = (_seats.c.game_id == game_id) & (_seats.c.invite_hash == _hash(invite))
        with self._database.reading() as connection:
            seat: int | None = connection.scalar(select(_seats.c.seat).where(found))
        return seat

    def take_seat(self, game_id: str, seat: int, name: str | None, token: str) -> bool:
        """Give a seat to a guest, unless it is no longer open."""
        update = _seats.update().filter_by(game_id=game_id, seat=seat, holder="open")
        with self._database.writing() as connection:
            if not connection.execute(update.values(holder="guest", name=name)).rowcount:
                return False
            _add_token(connection, game_id, token, [seat])
        return True


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


def _header(row: RowMapping) -> Header:
    control = TimeControl(**row["clock"]) if row["clock"] else None
    return Header(row["id"], row["game"], row["ruleset"], control, row["seed"], row["created"])


def _seating(connection: Connection, ids: Sequence[str]) -> dict[str, tuple[Seat, ...]]:
    seats: dict[str, tuple[Seat, ...]] = defaultdict(tuple)
    query = _seats.select().where(_seats.c.game_id.in_(ids)).order_by(_seats.c.seat)
    for row in connection.execute(query):
        seats[row.game_id] += (Seat(row.holder, row.name),)
    return seats


def _add_token(connection: Connection, game_id: str, token: str, seats: Sequence[int]) -> None:
    row = {"game_id": game_id, "token_hash": _hash(token), "seats": list(seats)}
    connection.execute(_tokens.insert(), row)


def _add_entries(
    connection: Connection, game_id: str, after: int, entries: Sequence[Entry]
) -> None:
    rows: list[dict[str, Any]] = [
        {"game_id": game_id, "revision": revision, "at": entry.at, "spent": entry.spent}
        | asdict(entry.event)
        for revision, entry in enumerate(entries, start=after + 1)
    ]
    if rows:
        connection.execute(_events.insert(), rows)
