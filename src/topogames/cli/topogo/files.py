"""The files that the commands read and write."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryFile

from topogames.core.errors import InputError
from topogames.core.text import read_stream, read_text


def name_of(file: str) -> str:
    return "standard input" if file == "-" else file


def read_input(file: str, limit: int) -> str:
    return read_stream(sys.stdin.buffer, limit) if file == "-" else read_text(file, limit)


def check_writable(path: Path, rules: str | None) -> None:
    """Find out before a game, not after it, and without touching what is there."""
    refusal = f"can't write the record to {path}"
    if path.exists():
        if not path.is_file():
            raise InputError(f"{refusal}: it is not a file")
        if rules and Path(rules).is_file() and path.samefile(rules):
            raise InputError(f"{refusal}: that is the ruleset")
        if not os.access(path, os.W_OK):
            raise InputError(f"{refusal}: it is read-only")
    try:
        TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()
    except OSError as error:
        raise InputError(f"{refusal}: {error.strerror}") from None
