"""The opening book: positions, from checked proofs, in which the player to move cannot win.

It has each solved start, each first move, and every position of a drawing strategy from there that
a short search would not find. `solver/book.py` makes it. A position is known by its canonical hash.
"""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

SOLVED_SIZES = (3, 4, 5, 6, 7)


class Book(NamedTuple):
    keys: frozenset[int] = frozenset()
    least_tokens: int = 1000


@cache
def book_for(size: int, types: int) -> Book:
    text = files("topogames.aether.engine").joinpath("book.json").read_text("utf-8")
    found = json.loads(text).get(str(size)) if size == types else None
    if found is None:
        return Book()
    return Book(frozenset(int(key, 16) for key in found["keys"].split()), found["least_tokens"])
