"""Reading and writing stored games, a transaction at a time."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, bindparam, false, func, select, true

from topogames.core.game import Event
from topogames.server.storage import game_rows, schema
from topogames.server.storage.appends import Append, log_all
from topogames.server.storage.database import Database
from topogames.server.storage.group_commit import GroupCommit
from topogames.server.storage.rows import (
    Listed,
    LogEntry,
    NewGame,
    Seat,
    Seating,
    StoredGame,
    hashed,
    new_id,
    new_secret,
)

_games, _seats, _tokens, _events = schema.games, schema.seats, schema.tokens, schema.events
_GAME = _games.select().filter_by(id=bindparam("game"))
_LATER = (
    _events.select()
    .where(_events.c.game_id == bindparam("game"), _events.c.revision > bindparam("after"))
    .order_by(_events.c.revision)
)
_HELD = select(_tokens.c.seats).filter_by(game_id=bindparam("game"), token_hash=bindparam("hash"))
_SAT = (
    select(_seats.c.seat)
    .filter_by(game_id=bindparam("game"), member=bindparam("member"))
    .order_by(_seats.c.seat)
)
_INVITED = select(_seats.c.seat).filter_by(game_id=bindparam("game"), invite_hash=bindparam("hash"))
_OPEN = select(func.count()).where(
    _games.c.finished == false(), _games.c.updated > bindparam("since")
)
_OPEN_OF_ALL = _OPEN.where(_games.c.fingerprint.is_(None))
_OPEN_OF_OWNER = _OPEN.where(_games.c.owner == bindparam("owner"))


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.worker = new_id()
        """This process's name among those that share the database."""
        self._writer = GroupCommit(database, self._append_all)

    def close(self) -> None:
        self._writer.close()
        self.database.close()

    def add(self, new: NewGame, token: str | None) -> str:
        """Store a game, with any token for its host, and return its id.

        If a game imported from the same text is here unchanged, return that one's id.
        """
        setup, seating, _ = new.game
        with self.database.writing(exclusive=new.original is not None) as connection:
            if new.original:
                same = select(_games.c.id).filter_by(fingerprint=hashed(new.original))
                if existing := connection.scalar(same):
                    return str(existing)
            game_rows.add_game(connection, new, self.worker)
            if token:
                game_rows.add_token(connection, setup.id, token, _hosted(seating.seats))
        return setup.id

    def count_new(self, originals: Sequence[str]) -> int:
        """How many of these texts no unchanged game here was imported from."""
        prints = set(map(hashed, originals))
        with self.database.reading() as connection:
            return len(prints) - game_rows.count(connection, _games.c.fingerprint.in_(prints))

    def issue_tokens(self, ids: Sequence[str]) -> dict[str, str]:
        """Make the host's token for each of these games that has no token yet."""
        with self.database.writing() as connection:
            have = select(_tokens.c.game_id).where(_tokens.c.game_id.in_(ids))
            seats = game_rows.seats_in(connection, list(set(ids) - set(connection.scalars(have))))
            tokens = {game_id: new_secret() for game_id in seats}
            for game_id, token in tokens.items():
                game_rows.add_token(connection, game_id, token, _hosted(seats[game_id]))
        return tokens

    def append(self, append: Append, finish: Callable[[bool | Exception], None]) -> None:
        """Log an entry, unless the game has changed first. ``finish`` is told which happened."""
        self._writer.write(append, finish)

    def game_of(self, game_id: str) -> str | None:
        """The name of the kind of game."""
        return self._read_value(select(_games.c.game).filter_by(id=game_id))

    def open_games(self, since: float, owner: str | None = None) -> int:
        """How many unfinished games have changed after the time ``since``.

        Without an ``owner``, imports that nobody has played on are left out.
        """
        query = _OPEN_OF_OWNER if owner else _OPEN_OF_ALL
        return self._read_value(query, since=since, owner=owner) or 0

    def load(self, game_id: str, after: int, known: Seating | None) -> StoredGame | None:
        """A game with those of its entries that follow revision ``after``."""
        with self.database.reading() as connection:
            row = connection.execute(_GAME, {"game": game_id}).first()
            if row is None:
                return None
            is_behind = row.revision > after
            lines = (
                connection.execute(_LATER, {"game": game_id, "after": after}) if is_behind else ()
            )
            entries = tuple(
                LogEntry(Event(line.kind, line.seat, line.data), line.at, line.uptime, line.spent)
                for line in lines
            )
            if known is None or known.version != row.seating:
                seats = game_rows.seats_in(connection, [game_id])[game_id]
                known = Seating(seats, row.seated, row.seating)
        return StoredGame(game_rows.setup_of(row._mapping), known, entries)

    def latest(
        self,
        ids: Sequence[str] | None,
        limit: int,
        offset: int,
        unshared: bool = False,
        member: str | None = None,
    ) -> tuple[list[Listed], int]:
        """A page of games, and the count of all.

        ``unshared`` adds to ``ids`` every game without an invited seat or a member, and ``member``
        adds that member's games.
        """
        chosen: ColumnElement[bool] = true() if ids is None else _games.c.id.in_(ids)
        if unshared:
            is_taken = _seats.c.holder.in_(["open", "guest"]) | _seats.c.member.is_not(None)
            chosen |= _games.c.id.not_in(select(_seats.c.game_id).where(is_taken))
        if member:
            chosen |= game_rows.played_by(member)
        with self.database.reading() as connection:
            page = game_rows.latest(connection, chosen, limit, offset)
            return page, game_rows.count(connection, chosen)

    def rematches(self, ids: Sequence[str]) -> dict[str, str]:
        """The id of the rematch of each of these games that has one. It ends a game's log."""
        is_last = (_events.c.game_id == _games.c.id) & (_events.c.revision == _games.c.revision)
        last = select(_games.c.id, _events.c.data).join_from(_games, _events, is_last)
        with self.database.reading() as connection:
            rows = connection.execute(last.where(_games.c.id.in_(ids), _events.c.kind == "rematch"))
            return {row.id: row.data["id"] for row in rows}

    def seats_of(self, game_id: str, token: str) -> tuple[int, ...] | None:
        """The seats that a token holds, or ``None`` if it is not one of this game's."""
        seats = self._read_value(_HELD, game=game_id, hash=hashed(token))
        return None if seats is None else tuple(seats)

    def seats_of_member(self, game_id: str, member: str) -> tuple[int, ...]:
        with self.database.reading() as connection:
            return tuple(connection.scalars(_SAT, {"game": game_id, "member": member}))

    def add_token(self, game_id: str, token: str, seats: Sequence[int]) -> None:
        with self.database.writing() as connection:
            game_rows.add_token(connection, game_id, token, seats)

    def invited_seat(self, game_id: str, invite: str) -> int | None:
        return self._read_value(_INVITED, game=game_id, hash=hashed(invite))

    def set_invite(self, game_id: str, seat: int, invite: str) -> bool:
        """Replace a seat's invite, unless it is no longer open."""
        update = _seats.update().filter_by(game_id=game_id, seat=seat, holder="open")
        with self.database.writing() as connection:
            return bool(connection.execute(update.values(invite_hash=hashed(invite))).rowcount)

    def take_seat(
        self, game_id: str, number: int, seat: Seat, uptime: float, token: str | None = None
    ) -> bool:
        """Give a seat to a guest or a bot, unless it is no longer open."""
        update = _seats.update().filter_by(game_id=game_id, seat=number, holder="open")
        with self.database.writing() as connection:
            if not connection.execute(update.values(**vars(seat))).rowcount:
                return False
            if token:
                game_rows.add_token(connection, game_id, token, [number])
            # This may start a timer or bring in a bot, which the scheduler will find out.
            schedule = {"pending": True, "due": uptime, "worker": self.worker}
            game_rows.note_reseating(connection, [game_id], seated=uptime, **schedule)
            self.announce(connection, [game_id])
        return True

    def remove_unjoined(self, game_id: str, waiting: bool) -> bool:
        """Delete a game, if it has no guest. If it must be ``waiting``, it needs an open seat."""
        with self.database.writing() as connection:
            holders = {seat.holder for seat in game_rows.seats_in(connection, [game_id])[game_id]}
            if "guest" in holders or (waiting and "open" not in holders):
                return False
            game_rows.remove_game(connection, game_id)
            self.announce(connection, [game_id])
        return True

    def announce(self, connection: Connection, ids: Sequence[str]) -> None:
        """Tell the other workers that these games have changed."""
        if self.database.notifies and ids:
            self.tell(connection, [{"changed": game_id} for game_id in ids])

    def tell(self, connection: Connection, messages: Sequence[Mapping[str, Any]]) -> None:
        signed = [json.dumps({"worker": self.worker, **message}) for message in messages]
        self.database.notify(connection, signed)

    def _append_all(self, connection: Connection, appends: list[Append]) -> list[bool]:
        logged = log_all(connection, appends, self.worker)
        self.announce(connection, [each.game_id for each in appends])
        return logged

    def _read_value(self, query: Executable, **parameters: object) -> Any | None:
        with self.database.reading() as connection:
            return connection.scalar(query, parameters)


def _hosted(seats: Sequence[Seat]) -> list[int]:
    return [number for number, seat in enumerate(seats) if seat.holder == "host"]
