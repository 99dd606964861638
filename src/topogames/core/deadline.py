"""A limit on how long pure Python may work, for a server that runs it in threads.

Long loops call `check`. Time is the thread's own CPU time, so a busy machine refuses no more than
an idle one. With no limit set, as in the library, `check` does nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import thread_time

from topogames.core.errors import TopogamesError

_limit: ContextVar[tuple[float, float] | None] = ContextVar("limit", default=None)
"""When the work must end, and how many seconds it was given."""


class TooSlowError(TopogamesError):
    """Not an `InputError`, so that code which passes over refused orders doesn't swallow it."""


def check() -> None:
    if (limit := _limit.get()) and thread_time() > limit[0]:
        raise TooSlowError(f"this takes more than the {limit[1]:g} s of work that is allowed")


@contextmanager
def within(seconds: float) -> Iterator[None]:
    limit = thread_time() + seconds, seconds
    token = _limit.set(min(limit, _limit.get() or limit))
    try:
        yield
    finally:
        _limit.reset(token)


@contextmanager
def lifted() -> Iterator[None]:
    """For work that must finish. It doesn't count against the limit around it."""
    outer, began = _limit.get(), thread_time()
    _limit.set(None)
    try:
        yield
    finally:
        _limit.set(outer and (outer[0] + thread_time() - began, outer[1]))
