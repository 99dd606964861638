"""Snapshots of games that are slow to replay. They are only a cache: the log decides.

A snapshot is a pickle, so it serves only the very code that wrote it, and may hold nothing but
that code's own classes.
"""

import hashlib
import io
import logging
import pickle
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import topogames
from topogames.server.games.match import Match
from topogames.server.storage.database import Database, StorageError
from topogames.server.storage.schema import snapshots

EVERY = 20
"""A game in progress gets a new snapshot after this many events."""

_LEFT_OUT = ("setup", "game", "seating", "views")
_PACKAGES = "topogames.topogo.", "topogames.server.games."
_OTHERS = {
    "fractions.Fraction",
    "numpy.dtype",
    "numpy.ndarray",
    "numpy._core.multiarray._reconstruct",
    "topogames.topogo.model.exact_ruleset.exact_ruleset",
}

_log = logging.getLogger(__name__)


def save(database: Database, match: Match) -> None:
    """A finished game is seldom opened, so its snapshot is dropped."""
    parts = {key: part for key, part in vars(match).items() if key not in _LEFT_OUT}
    data = zlib.compress(pickle.dumps(parts, 4), 1) if match.table.playing() else None
    with suppress(StorageError), database.writing(exclusive=False, durable=False) as connection:
        connection.execute(snapshots.delete().filter_by(game_id=match.id))
        if data:
            connection.execute(snapshots.insert().values(game_id=match.id, code=_code(), data=data))


def load(database: Database, game_id: str) -> dict[str, Any] | None:
    """The fields of the game's `Match` that follow from its log, up to some revision."""
    with database.reading() as connection:
        row = connection.execute(snapshots.select().filter_by(game_id=game_id)).first()
    if row is None or row.code != _code():
        return None
    try:
        return dict(_Unpickler(io.BytesIO(zlib.decompress(row.data))).load())
    except Exception as error:
        _log.warning("The snapshot of game %s is of no use: %s", game_id, error)
        return None


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if f"{module}.{name}" in _OTHERS:
            return super().find_class(module, name)
        found = super().find_class(module, name) if module.startswith(_PACKAGES) else None
        if not (isinstance(found, type) and found.__module__ == module):
            raise pickle.UnpicklingError(f"it names {module}.{name}")
        return found


@cache
def _code() -> str:
    digest = hashlib.sha256()
    for path in sorted(Path(topogames.__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()
