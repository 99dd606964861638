"""Everything that Numba compiles.

Numba's cache notices a change to a function's own file, but not to a callee's in another file. An
installed package is replaced whole; in a checkout, an edit to any one file drops the whole cache.
"""

from contextlib import suppress
from pathlib import Path


def _drop_stale_cache(folder: Path) -> None:
    edited = max(source.stat().st_mtime for source in folder.glob("*.py"))
    for index in folder.glob("__pycache__/*.nbi"):
        with suppress(OSError):
            if index.stat().st_mtime < edited:
                index.unlink()


_drop_stale_cache(Path(__file__).parent)
