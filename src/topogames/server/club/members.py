"""Members, their passwords and their sessions. Hashing a password is slow by design."""

import secrets
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, NamedTuple

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import Connection, Row, bindparam, select

from topogames.core.errors import InputError, quoted
from topogames.core.names import is_bye, safe_name
from topogames.server.errors import ConflictError, ForbiddenError, NotFoundError
from topogames.server.storage.database import Database
from topogames.server.storage.rows import Seat, hashed, new_id, new_secret
from topogames.server.storage.schema import invitations, members, server, sessions

SignUp = Literal["closed", "open", "invited"]

SESSION_PREFIX = "session."
"""No game's token has a dot."""
MAX_NAME = 40
MIN_PASSWORD, MAX_PASSWORD = 8, 200
MAX_SESSIONS = 50
INVITATION_DAYS = 14

_hasher = PasswordHasher()
_BY_TOKEN = select(members).join(sessions).where(sessions.c.token_hash == bindparam("hash"))


class Member(NamedTuple):
    id: str
    name: str
    organiser: bool
    bot: bool

    def seat(self, holder: Literal["host", "guest"]) -> Seat:
        return Seat(holder, self.name, member=self.id, bot_account=self.bot)


def member_of(row: Row[Any]) -> Member:
    return Member(row.id, row.name, row.organiser, row.bot)


def find(connection: Connection, member_id: str) -> Member:
    row = connection.execute(members.select().filter_by(id=member_id)).first()
    if row is None or row.password_hash is None:
        raise NotFoundError("there is no such member")
    return member_of(row)


def by_id(connection: Connection, ids: Iterable[str]) -> dict[str, Member]:
    """Those who have left are among them, without their names."""
    rows = connection.execute(members.select().where(members.c.id.in_(set(ids))))
    return {row.id: member_of(row) for row in rows}


def signed_in(database: Database, token: str) -> Member | None:
    with database.reading() as connection:
        row = connection.execute(_BY_TOKEN, {"hash": hashed(token)}).first()
    return None if row is None else member_of(row)


def folded(name: str) -> str:
    """Names that differ only in case, spacing or unseen characters are one name."""
    letters = unicodedata.normalize("NFKC", safe_name(name)).casefold()
    return " ".join("".join(c for c in letters if unicodedata.category(c) != "Cf").split())


def sign_up_mode(connection: Connection) -> SignUp:
    mode: SignUp = connection.execute(select(server.c.sign_up)).scalar_one()
    return mode


def set_sign_up(database: Database, mode: SignUp) -> None:
    with database.writing() as connection:
        connection.execute(server.update().values(sign_up=mode))


def invite(database: Database, now: float) -> str:
    """A code with which one person can sign up."""
    with database.writing() as connection:
        row = {"code_hash": hashed(code := new_secret()), "created": now}
        connection.execute(invitations.insert(), row)
    return code


def sign_up(
    database: Database, name: str, password: str, bot: bool, code: str | None, now: float
) -> Member:
    member, password_hash = Member(new_id(), _checked(name), False, bot), _hash(password)
    with database.writing() as connection:
        mode = sign_up_mode(connection)
        if mode == "closed":
            raise ForbiddenError("this server has no club; `topogames club organiser` starts one")
        if mode == "invited":
            is_fresh = invitations.c.created > now - INVITATION_DAYS * 86_400
            use = invitations.delete().where(is_fresh).filter_by(code_hash=hashed(code or ""))
            if not connection.execute(use).rowcount:
                raise ForbiddenError("signing up needs an unused invitation from the organiser")
        if _named(connection, name):
            raise ConflictError(f"the name {quoted(member.name)} is taken")
        _add(connection, member, password_hash, now)
    return member


def make_organiser(database: Database, name: str, password: str, now: float) -> Member:
    """Add an organiser, or promote the member of that name and replace their password."""
    member, password_hash = Member(new_id(), _checked(name), True, False), _hash(password)
    with database.writing() as connection:
        if row := _named(connection, name):
            connection.execute(members.update().filter_by(id=row.id).values(organiser=True))
            _set_password(connection, row.id, password_hash)
            return member_of(row)._replace(organiser=True)
        _add(connection, member, password_hash, now)
    return member


def check_password(database: Database, name: str, password: str) -> Member:
    """An unknown name takes as long as a wrong password."""
    with database.reading() as connection:
        row = _named(connection, name)
    try:
        _hasher.verify(row.password_hash if row else _unknown_hash(), _bytes(password))
    except VerificationError:
        raise ForbiddenError("the name or the password is wrong") from None
    assert row
    return member_of(row)


def change_password(database: Database, member_id: str, password: str) -> None:
    """This ends all the member's sessions."""
    password_hash = _hash(password)
    with database.writing() as connection:
        _set_password(connection, find(connection, member_id).id, password_hash)


def start_session(database: Database, member: Member, device: str, now: float) -> str:
    token = SESSION_PREFIX + new_secret()
    row = {"id": new_id(), "token_hash": hashed(token), "member": member.id, "created": now}
    with database.writing() as connection:
        find(connection, member.id)
        own = select(sessions.c.id).filter_by(member=member.id).order_by(sessions.c.created.desc())
        oldest = connection.scalars(own).all()[MAX_SESSIONS - 1 :]
        connection.execute(sessions.delete().where(sessions.c.id.in_(oldest)))
        connection.execute(sessions.insert(), row | {"device": safe_name(device)[:200]})
    return token


def end_session(database: Database, member: Member, **which: str) -> None:
    """``which`` is its ``id`` or its ``token_hash``."""
    with database.writing() as connection:
        if not connection.execute(sessions.delete().filter_by(member=member.id, **which)).rowcount:
            raise NotFoundError("you have no such session")


def _named(connection: Connection, name: str) -> Row[Any] | None:
    return connection.execute(members.select().filter_by(folded_name=folded(name))).first()


def _add(connection: Connection, member: Member, password_hash: str, now: float) -> None:
    row = {"folded_name": folded(member.name), "password_hash": password_hash, "created": now}
    connection.execute(members.insert(), member._asdict() | row)


def _set_password(connection: Connection, member_id: str, password_hash: str) -> None:
    connection.execute(members.update().filter_by(id=member_id).values(password_hash=password_hash))
    connection.execute(sessions.delete().filter_by(member=member_id))


def _checked(name: str) -> str:
    name = " ".join(safe_name(name).split())
    if len(name) > MAX_NAME or not any(letter.isalnum() for letter in name):
        raise InputError(f"a name needs a letter or a digit, and at most {MAX_NAME} characters")
    if is_bye(folded(name)) or folded(name).startswith("former member"):
        raise InputError(f"{quoted(name)} has a meaning in tables of results; choose another name")
    return name


def _hash(password: str) -> str:
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise InputError(f"a password has from {MIN_PASSWORD} to {MAX_PASSWORD} characters")
    return _hasher.hash(_bytes(password))


def _bytes(password: str) -> bytes:
    """Keyboards differ in how they spell an accent."""
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


@cache
def _unknown_hash() -> str:
    return _hasher.hash(secrets.token_bytes())
