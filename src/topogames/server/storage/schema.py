"""The tables as they are today. A change here needs a revision in ``migrations/versions``.

A time is in seconds since the epoch, unless it is an uptime, which `jobs.heartbeat` explains.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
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
    Column("start_within", Float),
    Column("owner", Text),
    Column("public", Boolean, nullable=False, server_default="0"),
    Column("rated", Boolean, nullable=False, server_default="0"),
    Column("tournament", Text),
    # Whether a rated game has changed its players' ratings.
    Column("counted", Boolean, nullable=False, server_default="0"),
    Column("seating", Integer, nullable=False, server_default="0"),
    Column("seated", Float, nullable=False, server_default="0"),
    # If the game is pending: the worker that runs it, and the uptime at which it must look.
    Column("worker", Text),
    Column("due", Float, nullable=False, server_default="0"),
    Index("ix_games_open", "finished", "updated"),
    Index("ix_games_due", "pending", "due"),
    Index("ix_games_owner", "owner"),
    Index("ix_games_public", "public", "finished", "rated", "counted"),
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
    Column("member", Text, index=True),
    Column("bot_account", Boolean, nullable=False, server_default="0"),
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
    Column("uptime", Float),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("code", Text, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

workers = Table(
    "workers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("rank", Integer, nullable=False),
    Column("seen", Float, nullable=False),
    Column("uptime", Float, nullable=False),
)

server = Table(
    "server",  # It has one row.
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seen", Float),
    Column("uptime", Float, nullable=False),
    Column("outage_at", Float, nullable=False),
    Column("outage", Float, nullable=False),
    Column("sign_up", Text, nullable=False),
)

members = Table(
    "members",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("folded_name", Text, nullable=False, index=True, unique=True),
    Column("password_hash", Text),  # A member who has left has none.
    Column("organiser", Boolean, nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("created", Float, nullable=False),
)

sessions = Table(
    "sessions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("token_hash", Text, nullable=False, index=True, unique=True),
    Column("member", Text, ForeignKey("members.id"), nullable=False, index=True),
    Column("device", Text, nullable=False),
    Column("created", Float, nullable=False),
)

invitations = Table(
    "invitations",
    metadata,
    Column("code_hash", Text, primary_key=True),
    Column("created", Float, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    Column("member", Text, ForeignKey("members.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("rating", Float, nullable=False),
    Column("deviation", Float, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("draws", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", Text, primary_key=True),
    Column("member", Text, ForeignKey("members.id"), nullable=False),
    Column("terms", JSON, nullable=False),
    Column("created", Float, nullable=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("settings", JSON, nullable=False),
    Column("status", Text, nullable=False, index=True),
    Column("round", Integer, nullable=False),
    Column("next_round", Float),  # An uptime, between rounds.
    Column("created", Float, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    Column("tournament", Text, ForeignKey("tournaments.id"), primary_key=True),
    Column("member", Text, ForeignKey("members.id"), primary_key=True),
    Column("number", Integer, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
)

pairings = Table(
    "pairings",
    metadata,
    Column("tournament", Text, ForeignKey("tournaments.id"), primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("board", Integer, primary_key=True),
    Column("leg", Integer, primary_key=True),
    Column("first", Text, ForeignKey("members.id"), nullable=False),
    Column("second", Text, ForeignKey("members.id")),
    Column("game_id", Text, ForeignKey("games.id")),
    Column("result", Text),
    Column("how", Text),
)

notes = Table(
    "notes",
    metadata,
    Column("tournament", Text, ForeignKey("tournaments.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", Float, nullable=False),
    Column("organiser", Text, ForeignKey("members.id")),
    Column("player", Text, ForeignKey("members.id")),
    Column("text", Text, nullable=False),
)
