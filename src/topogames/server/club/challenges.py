"""Open challenges, and the games of the club that come of them."""

import json
import random
import secrets
from collections.abc import Sequence
from typing import Any, cast

from sqlalchemy import Connection, func, select

from topogames.core.errors import InputError, LimitError
from topogames.core.game import Json
from topogames.games import get_game
from topogames.server.club import members
from topogames.server.club.members import Member
from topogames.server.club.ratings import with_ratings
from topogames.server.club.schemas import Challenge, Terms
from topogames.server.errors import ConflictError, ForbiddenError, NotFoundError, TooManyError
from topogames.server.games.service import GameService
from topogames.server.storage.game_rows import add_game
from topogames.server.storage.rows import TimeControl, new_id
from topogames.server.storage.schema import challenges

LIFETIME = 30 * 60
MAX_EACH, MAX_LISTED = 3, 200
MAX_OPTIONS = 8000
"""The characters of a ruleset, which every visitor to the lobby is sent."""
START_WITHIN = 120.0


def resolved(terms: Terms, seed: int) -> Json:
    """The ruleset of a game on these terms. This can take long."""
    if len(json.dumps(terms["ruleset"])) > MAX_OPTIONS:
        raise LimitError(f"a ruleset for the club has at most {MAX_OPTIONS:,} characters")
    game = get_game(terms["game"])
    ruleset = game.ruleset(terms["ruleset"], seed=seed)
    if (seats := game.start(ruleset).seats) != 2:
        raise InputError(f"a game of the club has two sides, not {seats}")
    return ruleset


def check_welcome(terms: Terms, member: Member) -> None:
    if member.bot and not terms["bots"]:
        raise ForbiddenError("this is for people, and not for bot accounts")


def start_game(
    connection: Connection,
    service: GameService,
    terms: Terms,
    ruleset: Json,
    players: Sequence[Member],
    **settled: Any,
) -> str:
    """Store a game of the club, and return its id. It has no host and no tokens."""
    seats, control = [each.seat("guest") for each in players], TimeControl(**terms["clock"])
    match, new = service.prepare(
        get_game(terms["game"]),
        ruleset,
        seats,
        control,
        public=True,
        rated=terms["rated"],
        **settled,
    )
    add_game(connection, new)
    return match.id


def listed(connection: Connection, now: float) -> list[Challenge]:
    fresh = challenges.select().where(challenges.c.created > now - LIFETIME)
    rows = connection.execute(fresh.order_by(challenges.c.created).limit(MAX_LISTED)).all()
    people = members.by_id(connection, (row.member for row in rows))
    rated = with_ratings(connection, people.values())
    return [
        cast(Challenge, row.terms | {"id": row.id, "challenger": rated[row.member]}) for row in rows
    ]


def post(service: GameService, member: Member, terms: Terms) -> str:
    resolved(terms, 0)
    service.check_room(member.id)
    row = {"id": (challenge_id := new_id()), "member": member.id, "terms": terms}
    with service.store.database.writing() as connection:
        now = service.now()
        connection.execute(challenges.delete().where(challenges.c.created <= now - LIFETIME))
        own = select(func.count()).where(challenges.c.member == member.id)
        if connection.execute(own).scalar_one() >= MAX_EACH:
            raise TooManyError(f"a member may have {MAX_EACH} challenges open; cancel one", 60)
        connection.execute(challenges.insert(), row | {"created": now})
    return challenge_id


def cancel(service: GameService, member: Member, challenge_id: str) -> None:
    with service.store.database.writing() as connection:
        challenger, _ = _find(connection, challenge_id, service.now())
        if challenger.id != member.id and not member.organiser:
            raise ForbiddenError("only its challenger or an organiser can cancel a challenge")
        connection.execute(challenges.delete().filter_by(id=challenge_id))


def accept(service: GameService, member: Member, challenge_id: str) -> str:
    """Start the game, with seats by lot. Both players' challenges end, but a bot's others stay."""
    database = service.store.database
    with database.reading() as connection:
        challenger, terms = _find(connection, challenge_id, service.now())
    if challenger.id == member.id:
        raise ConflictError("this is your own challenge")
    check_welcome(terms, member)
    service.check_room(member.id)
    ruleset, players = resolved(terms, secrets.randbits(32)), random.sample([challenger, member], 2)
    with database.writing() as connection:
        _find(connection, challenge_id, service.now())
        is_busy = challenges.c.member.in_([each.id for each in players if not each.bot])
        connection.execute(challenges.delete().where(is_busy | (challenges.c.id == challenge_id)))
        settled = {"start_within": START_WITHIN, "owner": member.id}
        return start_game(connection, service, terms, ruleset, players, **settled)


def _find(connection: Connection, challenge_id: str, now: float) -> tuple[Member, Terms]:
    row = connection.execute(challenges.select().filter_by(id=challenge_id)).first()
    if row is None or row.created <= now - LIFETIME:
        raise NotFoundError("this challenge has been taken or withdrawn")
    return members.find(connection, row.member), row.terms
