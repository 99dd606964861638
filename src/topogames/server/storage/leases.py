"""The workers that share a database, and which of them runs each game.

A worker's row is its lease, which it renews at each heartbeat. A game is run by the worker that
last changed it, and passes to another once that one's lease is gone. The oldest worker is the
leader: it keeps the uptime, and removes the leases that have run out.
"""

from typing import NamedTuple

from sqlalchemy import select, true

from topogames.server.storage import schema
from topogames.server.storage.database import Database
from topogames.server.storage.rows import Status

LEASE = 3.0
"""A worker that has been silent for this many seconds is taken for dead."""
LEAST_OUTAGE = 1.0

_workers, _server, _games = schema.workers, schema.server, schema.games


class Outage(NamedTuple):
    ended: float
    """By the system's time."""
    seconds: float


class Renewal(NamedTuple):
    uptime: float
    is_leader: bool
    others: dict[str, float]
    """The uptime at which each other worker last renewed its lease."""
    outage: Outage
    """The latest."""


def renew(
    database: Database, worker: str, uptime: float, now: float | None, stalled: bool
) -> Renewal:
    """``uptime`` is the worker's own reading, which counts only if it is the leader.

    ``stalled`` says that the reading has stood still since the last renewal. ``now`` is the time,
    unless that is the database's.
    """
    with database.writing(exclusive=False, durable=False) as connection:
        server = connection.execute(_server.select().with_for_update()).one()
        seen = database.time(connection)
        now = seen if now is None else now
        rows = connection.execute(_workers.select().order_by(_workers.c.rank)).all()
        own = next((row for row in rows if row.id == worker), None)
        dead = [row for row in rows if row is not own and abs(seen - row.seen) > LEASE]
        leader = next((row for row in rows if row not in dead), None)
        outage = Outage(server.outage_at, server.outage)
        since = now - (server.seen or now)
        if leader is None or leader is own:
            # Nobody is charged for time in which a worker was dead, since it may have been theirs.
            uptime = min([uptime if own else server.uptime, *(row.uptime for row in dead)])
            lost = since - (uptime - server.uptime)
            if (stalled or dead) and lost > LEAST_OUTAGE:
                outage = Outage(now, lost)
            values = {"outage_at": outage.ended, "outage": outage.seconds}
            connection.execute(_server.update().values(seen=now, uptime=uptime, **values))
            for row in dead:
                connection.execute(_workers.delete().filter_by(id=row.id))
                rows = [each for each in rows if each is not row]
        else:
            uptime = server.uptime + max(since, 0)
        rank = own.rank if own else max((row.rank for row in rows), default=0) + 1
        write = _workers.update().filter_by(id=worker) if own else _workers.insert()
        connection.execute(write.values(id=worker, rank=rank, seen=seen, uptime=uptime))
    others = {row.id: row.uptime for row in rows if row is not own}
    return Renewal(uptime, leader is None or leader is own, others, outage)


def release(database: Database, worker: str) -> None:
    with database.writing(exclusive=False) as connection:
        connection.execute(_workers.delete().filter_by(id=worker))


def due_games(database: Database, worker: str, uptime: float) -> list[tuple[str, str, float]]:
    """The id, kind and due time of the worker's games that are due by ``uptime``.

    It first takes over those that have no worker.
    """
    is_due = (_games.c.pending == true()) & (_games.c.due <= uptime)
    is_free = _games.c.worker.is_(None) | _games.c.worker.not_in(select(_workers.c.id))
    columns = _games.c.id, _games.c.game, _games.c.due
    with database.writing(exclusive=False, durable=False) as connection:
        free = select(_games.c.id).where(is_due, is_free).with_for_update(skip_locked=True)
        connection.execute(_games.update().where(_games.c.id.in_(free)).values(worker=worker))
        found = connection.execute(select(*columns).where(is_due, _games.c.worker == worker))
        return [(row.id, row.game, row.due) for row in found]


def worker_of(database: Database, game_id: str) -> str | None:
    with database.reading() as connection:
        worker: str | None = connection.scalar(select(_games.c.worker).filter_by(id=game_id))
    return worker


def reschedule(database: Database, game_id: str, status: Status) -> None:
    """Correct when a game is due, unless it has changed since it had this status."""
    same = _games.update().filter_by(id=game_id, revision=status.revision, seating=status.seating)
    with database.writing(exclusive=False, durable=False) as connection:
        connection.execute(same.values(pending=status.due is not None, due=status.due or 0.0))
