"""Games, their seats, tokens and events."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("ruleset", sa.JSON, nullable=False),
        sa.Column("clock", sa.JSON),
        sa.Column("seed", sa.BigInteger, nullable=False),
        sa.Column("created", sa.Float, nullable=False),
        sa.Column("fingerprint", sa.Text, index=True, unique=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("updated", sa.Float, nullable=False, index=True),
        sa.Column("pending", sa.Boolean, nullable=False),
        sa.Column("listing", sa.JSON, nullable=False),
    )
    op.create_table(
        "seats",
        _game_id(),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("holder", sa.Text, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("invite_hash", sa.Text),
    )
    op.create_table(
        "tokens",
        _game_id(),
        sa.Column("token_hash", sa.Text, primary_key=True),
        sa.Column("seats", sa.JSON, nullable=False),
    )
    op.create_table(
        "events",
        _game_id(),
        sa.Column("revision", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.Column("at", sa.Float, nullable=False),
        sa.Column("spent", sa.Float, nullable=False),
    )


def _game_id() -> sa.Column[str]:
    return sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True)
