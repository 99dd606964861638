"""Keeping a terminal game in a file, without ever replacing another by accident."""

from datetime import datetime
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from topogames.core.errors import InputError
from topogames.core.files import replacing


class SaveFiles:
    """The files that hold this game. Only they are replaced, and only if nothing changed them."""

    def __init__(self) -> None:
        self.latest: Path | None = None
        self._contents: dict[Path, bytes] = {}

    def adopt(self, path: Path, text: str) -> None:
        """Let ``path`` be saved over for as long as it holds just ``text``."""
        self.latest = path
        self._contents[path.resolve()] = text.encode()

    def save(self, text: str, path: Path | None, *, replace: bool) -> Path:
        """Save to ``path``, or else to the latest file, or else to a new one in this folder."""
        path = path or self.latest
        if path is None:
            path = save_new(text, Path())
        elif not path.exists():
            _create(path, text)
        elif not path.is_file():
            raise InputError(f"{path} is not a file; give a file's name")
        elif replace or self._holds_this_game(path):
            _replace(path.resolve(), text)
        else:
            raise InputError(f"{path} exists; give another name, or replace it with: save! {path}")
        self.adopt(path, text)
        return path

    def _holds_this_game(self, path: Path) -> bool:
        known = self._contents.get(path.resolve())
        return known is not None and path.read_bytes() == known


def rescue(text: str) -> Path:
    """Keep a game that was left unsaved, in the user's data folder."""
    folder = user_data_path("topogames", appauthor=False) / "aether"
    folder.mkdir(parents=True, exist_ok=True)
    return save_new(text, folder)


def save_new(text: str, folder: Path) -> Path:
    stem = f"aether-{datetime.now():%Y%m%d-%H%M%S}"
    names = (f"{stem}-{number}.pgn" if number > 1 else f"{stem}.pgn" for number in count(1))
    while True:
        try:
            _create(path := folder / next(names), text)
        except FileExistsError:
            continue
        return path


def _create(path: Path, text: str) -> None:
    with path.open("xb") as file:
        file.write(text.encode())


def _replace(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())
