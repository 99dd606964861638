"""The tables as they are today. A change here needs a revision in ``migrations/versions``."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("ruleset", JSON, nullable=False),
    Column("clock", JSON(none_as_null=True)),
    Column("seed", BigInteger, nullable=False),
    Column("created", Float, nullable=False),
    Column("fingerprint", Text, index=True, unique=True),
    Column("revision", Integer, nullable=False),
    Column("updated", Float, nullable=False, index=True),
    Column("pending", Boolean, nullable=False),
    Column("listing", JSON, nullable=False),
    Column("turn_time", Float),
    Column("finished", Boolean, nullable=False, server_default="0"),
    Index("ix_games_open", "finished", "updated"),
)

seats = Table(
    "seats",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("holder", Text, nullable=False),
    Column("name", Text),
    Column("invite_hash", Text),
    Column("joined", Float),
)

tokens = Table(
    "tokens",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("token_hash", Text, primary_key=True),
    Column("seats", JSON, nullable=False),
)

events = Table(
    "events",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("data", JSON, nullable=False),
    Column("at", Float, nullable=False),
    Column("spent", Float, nullable=False),
)
