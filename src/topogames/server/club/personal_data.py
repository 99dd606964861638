"""What is kept about a member: adding their games as a guest, showing it, and deleting it."""

from collections.abc import Mapping
from typing import cast

from sqlalchemy import Connection, func, select, true

from topogames.server.club import members
from topogames.server.club.members import Member
from topogames.server.club.ratings import with_ratings
from topogames.server.club.schemas import PersonalData, Profile, SessionJson
from topogames.server.games.service import GameService
from topogames.server.games.states import describe, listed, timestamp
from topogames.server.storage import game_rows, schema
from topogames.server.storage.rows import hashed
from topogames.server.storage.schema import games, seats, sessions, tokens
from topogames.server.storage.store import Store

PROFILE_GAMES = 50


def claim(store: Store, member: Member, token_of: Mapping[str, str]) -> list[str]:
    """Give the member the seats that these tokens hold, unless they are another member's."""
    claimed = []
    with store.database.writing() as connection:
        for row in connection.execute(tokens.select().where(tokens.c.game_id.in_(token_of))).all():
            if row.token_hash == hashed(token_of[row.game_id]):
                values = {"member": member.id, "bot_account": member.bot}
                # Where one token holds several seats, their names are other people's.
                values |= {"name": member.name} if len(row.seats) == 1 else {}
                free = seats.update().filter_by(game_id=row.game_id, member=None)
                if connection.execute(
                    free.where(seats.c.seat.in_(row.seats)).values(values)
                ).rowcount:
                    claimed.append(row.game_id)
        game_rows.note_reseating(connection, claimed)
        store.announce(connection, claimed)
    return claimed


def profile(connection: Connection, member_id: str) -> Profile:
    member = members.find(connection, member_id)
    since = connection.execute(select(schema.members.c.created).filter_by(id=member_id))
    is_shown = game_rows.played_by(member_id) & (games.c.public == true())
    return {
        **with_ratings(connection, [member])[member_id],
        "since": timestamp(since.scalar_one()),
        "games": list(map(listed, game_rows.latest(connection, is_shown, PROFILE_GAMES))),
    }


def sessions_of(connection: Connection, member: Member, token: str) -> list[SessionJson]:
    own = sessions.select().filter_by(member=member.id).order_by(sessions.c.created.desc())
    return [
        {
            "id": row.id,
            "device": row.device,
            "created": timestamp(row.created),
            "current": row.token_hash == hashed(token),
        }
        for row in connection.execute(own)
    ]


def export(service: GameService, member: Member, token: str) -> PersonalData:
    with service.store.database.reading() as connection:
        played = game_rows.latest(connection, game_rows.played_by(member.id), None)
        terms = select(schema.challenges.c.terms).filter_by(member=member.id)
        entered = select(schema.entries.c.tournament).filter_by(member=member.id)
        data = dict(profile(connection, member.id)) | {
            "sessions": sessions_of(connection, member, token),
            "challenges": connection.scalars(terms).all(),
            "tournaments": connection.scalars(entered).all(),
        }
    data["games"] = [
        {**describe(setup, sitting, updated), "record": service.read(setup.id).record()}
        for setup, sitting, updated, _ in played
    ]
    return cast(PersonalData, data)


def delete(store: Store, member: Member) -> list[str]:
    """Games with other people stay, without the name. Returns the games that changed or went."""
    with store.database.writing() as connection:
        ids = connection.scalars(select(games.c.id).where(game_rows.played_by(member.id))).all()
        for game_id, sitting in game_rows.seats_in(connection, ids).items():
            people = {seat.member for seat in sitting if seat.holder in ("host", "guest")}
            if people == {member.id}:
                game_rows.remove_game(connection, game_id)
        former = select(func.count()).where(schema.members.c.password_hash.is_(None))
        name = f"Former member {connection.execute(former).scalar_one() + 1}"
        connection.execute(seats.update().filter_by(member=member.id).values(name=name))
        game_rows.note_reseating(connection, ids)
        for table in (sessions, schema.ratings, schema.challenges):
            connection.execute(table.delete().filter_by(member=member.id))
        connection.execute(
            schema.entries.update().filter_by(member=member.id).values(withdrawn=True)
        )
        # No name folds to one with a capital.
        blank = {"name": name, "folded_name": name, "password_hash": None, "organiser": False}
        connection.execute(schema.members.update().filter_by(id=member.id).values(blank))
        store.announce(connection, ids)
    return list(ids)
