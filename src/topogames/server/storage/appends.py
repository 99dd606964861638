"""Logging one event in each of many games, in three statements however many there are.

A thread gives up the interpreter at each call to the database, and under load must wait to get it
back. With statements for each move, that waiting would limit the moves a second.
"""

import json
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection

from topogames.server.storage.rows import LogEntry, Status

_Row = tuple[object, ...]

_VERSIONS = {
    "sqlite": """
        SELECT group_concat(revision || ' ' || seating || ' ' || id, ',') FROM games WHERE id IN {}
    """,
    # Rows are locked in one order, so that two workers' batches can't deadlock.
    "postgresql": """
        SELECT string_agg(revision || ' ' || seating || ' ' || id, ',')
        FROM (SELECT * FROM games WHERE id IN {} ORDER BY id FOR NO KEY UPDATE) AS locked
    """,
}
_ADVANCE = """
    WITH latest (id, revision, updated, pending, due, worker, finished, listing) AS (VALUES {})
    UPDATE games SET fingerprint = NULL,
        (revision, updated, pending, due, worker, finished, listing) =
        (SELECT revision, updated, pending, due, worker, finished, listing
         FROM latest WHERE id = games.id)
    WHERE id IN (SELECT id FROM latest)
"""
_LOG = "INSERT INTO events (game_id, revision, kind, seat, at, uptime, spent, data) VALUES {}"


class Append(NamedTuple):
    """An entry for a game's log, and the status that it leads to."""

    game_id: str
    entry: LogEntry
    status: Status
    also: Callable[[Connection], None] | None = None
    """What must be stored with it or not at all, such as the rematch that it starts."""

    def game_row(self, worker: str) -> _Row:
        status = self.status
        schedule = status.due is not None, status.due or 0.0, worker
        rest = status.finished, json.dumps(status.listing)
        return self.game_id, status.revision, status.updated, *schedule, *rest

    def event_row(self) -> _Row:
        entry, event = self.entry, self.entry.event
        rest = entry.at, entry.uptime, entry.spent, json.dumps(event.data)
        return self.game_id, self.status.revision, event.kind, event.seat, *rest


def log_all(connection: Connection, appends: Sequence[Append], worker: str) -> list[bool]:
    """Log each entry that is the first to follow its game as stored, and say which."""
    ids = tuple(each.game_id for each in appends)
    found = _run(connection, _VERSIONS[connection.dialect.name], [ids], ends_in_json=False)
    current, logged = set((found or "").split(",")), []
    for each in appends:
        key = f"{each.status.revision - 1} {each.status.seating} {each.game_id}"
        logged.append(key in current)
        current.discard(key)
    if kept := [each for each, is_kept in zip(appends, logged, strict=True) if is_kept]:
        _run(connection, _ADVANCE, [each.game_row(worker) for each in kept])
        _run(connection, _LOG, [each.event_row() for each in kept])
    for each in kept:
        if each.also:
            each.also(connection)
    return logged


def _run(
    connection: Connection, statement: str, rows: Sequence[_Row], ends_in_json: bool = True
) -> str | None:
    mark, cast = ("?", "") if connection.dialect.name == "sqlite" else ("%s", "::json")
    places = f"({', '.join([mark] * len(rows[0]))}{cast if ends_in_json else ''})"
    statement = statement.format(", ".join([places] * len(rows)))
    result = connection.exec_driver_sql(statement, tuple(chain(*rows)))
    return result.scalar() if result.returns_rows else None
