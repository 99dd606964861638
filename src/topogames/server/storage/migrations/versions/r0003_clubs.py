"""Members, ratings, challenges and tournaments; workers, uptime and snapshots."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _extend_games()
    _add_workers()
    _add_members()
    _add_tournaments()


def _extend_games() -> None:
    for name, kind in ("start_within", sa.Float), ("owner", sa.Text), ("tournament", sa.Text):
        op.add_column("games", sa.Column(name, kind))
    op.add_column("games", sa.Column("worker", sa.Text))
    for flag in ("public", "rated", "counted"):
        op.add_column("games", _zero(flag, sa.Boolean))
    for column in _zero("seating", sa.Integer), _zero("seated", sa.Float), _zero("due", sa.Float):
        op.add_column("games", column)
    op.add_column("seats", sa.Column("member", sa.Text, index=True))
    op.add_column("seats", _zero("bot_account", sa.Boolean))
    op.add_column("events", sa.Column("uptime", sa.Float))
    op.create_index("ix_games_due", "games", ["pending", "due"])
    op.create_index("ix_games_owner", "games", ["owner"])
    op.create_index("ix_games_public", "games", ["public", "finished", "rated", "counted"])
    op.create_table(
        "snapshots",
        _reference("game_id", "games", primary_key=True),
        *_required(code=sa.Text, data=sa.LargeBinary),
    )


def _add_workers() -> None:
    op.create_table("workers", _id(), *_required(rank=sa.Integer, seen=sa.Float, uptime=sa.Float))
    op.create_table(
        "server",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seen", sa.Float),
        *_required(uptime=sa.Float, outage_at=sa.Float, outage=sa.Float, sign_up=sa.Text),
    )
    op.execute("INSERT INTO server VALUES (1, NULL, 0, 0, 0, 'closed')")


def _add_members() -> None:
    op.create_table(
        "members",
        _id(),
        sa.Column("folded_name", sa.Text, nullable=False, index=True, unique=True),
        sa.Column("password_hash", sa.Text),
        *_required(name=sa.Text, organiser=sa.Boolean, bot=sa.Boolean, created=sa.Float),
    )
    op.create_table(
        "sessions",
        _id(),
        sa.Column("token_hash", sa.Text, nullable=False, index=True, unique=True),
        _reference("member", "members", nullable=False, index=True),
        *_required(device=sa.Text, created=sa.Float),
    )
    op.create_table("invitations", _id("code_hash"), *_required(created=sa.Float))
    op.create_table(
        "ratings",
        _reference("member", "members", primary_key=True),
        _id("game"),
        *_required(rating=sa.Float, deviation=sa.Float),
        *_required(wins=sa.Integer, draws=sa.Integer, losses=sa.Integer),
    )
    op.create_table(
        "challenges",
        _id(),
        _reference("member", "members", nullable=False),
        *_required(terms=sa.JSON, created=sa.Float),
    )


def _add_tournaments() -> None:
    op.create_table(
        "tournaments",
        _id(),
        sa.Column("status", sa.Text, nullable=False, index=True),
        sa.Column("next_round", sa.Float),
        *_required(settings=sa.JSON, round=sa.Integer, created=sa.Float),
    )
    op.create_table(
        "entries",
        _reference("tournament", "tournaments", primary_key=True),
        _reference("member", "members", primary_key=True),
        *_required(number=sa.Integer, withdrawn=sa.Boolean),
    )
    op.create_table(
        "pairings",
        _reference("tournament", "tournaments", primary_key=True),
        *(sa.Column(name, sa.Integer, primary_key=True) for name in ("round", "board", "leg")),
        _reference("first", "members", nullable=False),
        _reference("second", "members"),
        _reference("game_id", "games"),
        sa.Column("result", sa.Text),
        sa.Column("how", sa.Text),
    )
    op.create_table(
        "notes",
        _reference("tournament", "tournaments", primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        _reference("organiser", "members"),
        _reference("player", "members"),
        *_required(at=sa.Float, text=sa.Text),
    )


def _id(name: str = "id") -> sa.Column[str]:
    return sa.Column(name, sa.Text, primary_key=True)


def _reference(name: str, table: str, **options: Any) -> sa.Column[str]:
    return sa.Column(name, sa.Text, sa.ForeignKey(f"{table}.id"), **options)


def _required(**kinds: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in kinds.items()]


def _zero(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default="0")
