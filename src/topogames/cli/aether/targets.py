"""The files whose names say what a command writes in them."""

from collections.abc import Sequence
from pathlib import Path

from topogames.core.errors import InputError
from topogames.core.files import check_writable


def check_target(path: Path, suffixes: Sequence[str]) -> None:
    """Refuse a file that has the wrong ending or can't be written. What is there is kept."""
    if path.suffix.lower() not in suffixes:
        raise InputError(f"can't write to {path}: its name must end in {' or '.join(suffixes)}")
    check_writable(path)
