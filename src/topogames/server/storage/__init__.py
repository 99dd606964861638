"""Games in SQLite: each is its ruleset, its seats and an append-only log of events."""

from topogames.server.storage.database import StorageError, default_path
from topogames.server.storage.rows import Entry, Header, Seat, Sequel, Standing, Stored, TimeControl
from topogames.server.storage.store import Store

__all__ = [
    "Entry",
    "Header",
    "Seat",
    "Sequel",
    "Standing",
    "StorageError",
    "Store",
    "Stored",
    "TimeControl",
    "default_path",
]
