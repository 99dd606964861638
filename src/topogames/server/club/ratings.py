"""Live ratings, which change after each rated game, and the ladder."""

from collections.abc import Iterable
from typing import cast

from openskill.models import BradleyTerryFull
from sqlalchemy import Connection, false, func, select, true

from topogames.server.club import members
from topogames.server.club.members import Member
from topogames.server.club.schemas import RatedMember
from topogames.server.games.match import Match
from topogames.server.games.service import GameService
from topogames.server.storage import schema
from topogames.server.storage.schema import games, ratings

START, START_DEVIATION = 1500.0, 350.0
PROVISIONAL = 150.0
"""A rating is provisional while its deviation is above this."""

# With this beta, 400 points stand for odds of ten to one, as in `rate`. With gamma at 1, a
# deviation narrows as fast as Glicko's.
_MODEL = BradleyTerryFull(START, START_DEVIATION, beta=123, tau=10, gamma=lambda *_: 1.0)
_UNCOUNTED = (
    select(games.c.id, games.c.game)
    .filter_by(public=true(), finished=true(), rated=true(), counted=false())
    .order_by(games.c.updated)
)


def count_finished(service: GameService) -> None:
    """Change the ratings for each rated game that has ended. A game counts once, or not at all."""
    database = service.store.database
    with database.reading() as connection:
        found = connection.execute(_UNCOUNTED).all()
    for match in service.read_each(found):
        with database.writing() as connection:
            mark = games.update().filter_by(id=match.id, counted=false()).values(counted=True)
            if connection.execute(mark).rowcount and match.has_begun():
                _count(connection, match)


def _count(connection: Connection, match: Match) -> None:
    outcome, game = match.table.outcome(), match.setup.game
    assert outcome
    ids = [seat.member or "" for seat in match.seats]
    stored = connection.execute(
        ratings.select().filter_by(game=game).where(ratings.c.member.in_(ids))
    )
    known = {row.member: row._asdict() for row in stored}
    fresh = {"rating": START, "deviation": START_DEVIATION, "wins": 0, "draws": 0, "losses": 0}
    rows = [known.get(each, fresh | {"member": each, "game": game}) for each in ids]
    teams = [[_MODEL.rating(row["rating"], row["deviation"])] for row in rows]
    ranks = [float(seat not in outcome.winners) for seat in range(len(ids))]
    has_account = schema.members.c.id.in_(ids) & schema.members.c.password_hash.is_not(None)
    staying = set(connection.scalars(select(schema.members.c.id).where(has_account)))
    for row, rank, (new,) in zip(rows, ranks, _MODEL.rate(teams, ranks=ranks), strict=True):
        kind = "draws" if min(ranks) == max(ranks) else "losses" if rank else "wins"
        row |= {"rating": new.mu, "deviation": new.sigma, kind: row[kind] + 1}
        connection.execute(ratings.delete().filter_by(member=row["member"], game=game))
        if row["member"] in staying:
            connection.execute(ratings.insert(), row)


def with_ratings(connection: Connection, people: Iterable[Member]) -> dict[str, RatedMember]:
    found = {each.id: cast(RatedMember, each._asdict() | {"ratings": {}}) for each in people}
    for row in connection.execute(ratings.select().where(ratings.c.member.in_(found))):
        found[row.member]["ratings"][row.game] = {
            "rating": round(row.rating),
            "provisional": row.deviation > PROVISIONAL,
            "wins": row.wins,
            "draws": row.draws,
            "losses": row.losses,
        }
    return found


def ladder(
    connection: Connection, game: str, limit: int, offset: int
) -> tuple[list[RatedMember], int]:
    """A page of all the members, best first and unrated last, and the count of all."""
    people = schema.members
    is_member = people.c.password_hash.is_not(None)
    joined = people.outerjoin(ratings, (ratings.c.member == people.c.id) & (ratings.c.game == game))
    order = ratings.c.rating.is_(None), ratings.c.rating.desc(), people.c.folded_name
    page = select(people).select_from(joined).where(is_member).order_by(*order)
    rows = connection.execute(page.limit(limit).offset(offset)).all()
    total = connection.execute(select(func.count()).where(is_member)).scalar_one()
    return list(with_ratings(connection, map(members.member_of, rows)).values()), total
