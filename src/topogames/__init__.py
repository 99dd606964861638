"""Strategy games on unusual spaces. Start with ``from topogames import aether``."""

from topogames.core.errors import (
    AmbiguousError,
    IllegalError,
    InputError,
    LimitError,
    TopogamesError,
    UnreadableError,
)

__all__ = [
    "AmbiguousError",
    "IllegalError",
    "InputError",
    "LimitError",
    "TopogamesError",
    "UnreadableError",
]
