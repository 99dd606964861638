"""A game's rows, as parts of a transaction that the caller makes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, RowMapping, bindparam, func, select, text

from topogames.server.storage import schema
from topogames.server.storage.rows import Listed, NewGame, Seat, Setup, TimeControl, hashed

_games, _seats, _tokens = schema.games, schema.seats, schema.tokens
# Building a statement costs more than running it, so the common ones are built once.
_SEATS = _seats.select().where(_seats.c.game_id.in_(bindparam("games"))).order_by(_seats.c.seat)
_ADD_GAME, _ADD_SEAT, _ADD_TOKEN = _games.insert(), _seats.insert(), _tokens.insert()
_SETTLED = [each.name for each in fields(Setup) if each.name != "control"]


def add_game(connection: Connection, new: NewGame, worker: str | None = None) -> None:
    (setup, seating, entries), due = new.game, new.status.due
    row = {key: getattr(setup, key) for key in _SETTLED} | vars(new.status)
    row |= {"pending": due is not None, "due": due or 0.0, "worker": worker}
    row |= {"clock": setup.control and vars(setup.control), "seated": seating.since}
    connection.execute(_ADD_GAME, row | {"fingerprint": new.original and hashed(new.original)})
    invites = {number: hashed(invite) for number, invite in new.invites.items()}
    seats = [
        {"game_id": setup.id, "seat": number, "invite_hash": invites.get(number)} | vars(seat)
        for number, seat in enumerate(seating.seats)
    ]
    connection.execute(_ADD_SEAT, seats)
    log = [
        {"game_id": setup.id, "revision": revision, "at": entry.at, "uptime": entry.uptime}
        | {"spent": entry.spent, **vars(entry.event)}
        for revision, entry in enumerate(entries, start=1)
    ]
    if log:
        connection.execute(schema.events.insert(), log)


def add_rematch(connection: Connection, game_id: str, new: NewGame) -> None:
    """Each token holds the seat before the one that it held in the last game."""
    add_game(connection, new)
    setup, seating, _ = new.game
    for token in connection.execute(_tokens.select().filter_by(game_id=game_id)).all():
        seats = sorted((seat - 1) % len(seating.seats) for seat in token.seats)
        row = {"game_id": setup.id, "token_hash": token.token_hash, "seats": seats}
        connection.execute(_ADD_TOKEN, row)


def add_token(connection: Connection, game_id: str, token: str, seats: Sequence[int]) -> None:
    row = {"game_id": game_id, "token_hash": hashed(token), "seats": list(seats)}
    connection.execute(_ADD_TOKEN, row)


def note_reseating(connection: Connection, ids: Sequence[str], **values: Any) -> None:
    """Every change to a game's seats comes with this."""
    update = _games.update().where(_games.c.id.in_(ids))
    connection.execute(update.values(seating=_games.c.seating + 1, **values))


def remove_game(connection: Connection, game_id: str) -> None:
    connection.execute(select(_games.c.id).filter_by(id=game_id).with_for_update())
    for table in (schema.snapshots, schema.events, _tokens, _seats):
        connection.execute(table.delete().filter_by(game_id=game_id))
    connection.execute(_games.delete().filter_by(id=game_id))


def played_by(member: str) -> ColumnElement[bool]:
    return _games.c.id.in_(select(_seats.c.game_id).filter_by(member=member))


def latest(
    connection: Connection, chosen: ColumnElement[bool], limit: int | None, offset: int = 0
) -> list[Listed]:
    last_added = text("rowid DESC" if connection.dialect.name == "sqlite" else "created DESC, id")
    page = _games.select().where(chosen).order_by(_games.c.updated.desc(), last_added)
    rows = connection.execute(page.limit(limit).offset(offset)).mappings().all()
    seats = seats_in(connection, [row["id"] for row in rows])
    return [Listed(setup_of(row), seats[row["id"]], row["updated"], row["listing"]) for row in rows]


def count(connection: Connection, *conditions: ColumnElement[bool]) -> int:
    return connection.scalar(select(func.count()).select_from(_games).where(*conditions)) or 0


def setup_of(row: RowMapping) -> Setup:
    control = TimeControl(**row["clock"]) if row["clock"] else None
    return Setup(control=control, **{key: row[key] for key in _SETTLED})


def seats_in(connection: Connection, ids: Sequence[str]) -> dict[str, tuple[Seat, ...]]:
    seats: dict[str, tuple[Seat, ...]] = defaultdict(tuple)
    for row in connection.execute(_SEATS, {"games": list(ids)}):
        seats[row.game_id] += (Seat(row.holder, row.name, row.joined, row.member, row.bot_account),)
    return seats
