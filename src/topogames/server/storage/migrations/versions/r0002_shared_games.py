"""Turn timers, when a seat was taken, and which games are finished."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("games", sa.Column("turn_time", sa.Float))
    op.add_column("games", sa.Column("finished", sa.Boolean, nullable=False, server_default="0"))
    op.add_column("seats", sa.Column("joined", sa.Float))
    op.create_index("ix_games_open", "games", ["finished", "updated"])
    if op.get_bind().dialect.name != "sqlite":
        return  # Only a file can have games of the first schema.
    # One game's damaged row must not keep the others from opening.
    op.execute(
        "UPDATE games SET finished = 1 WHERE CASE WHEN json_valid(listing)"
        " THEN json_extract(listing, '$.outcome') END IS NOT NULL"
    )
