"""Ctrl-C while compiled code runs, where Python's usual way comes late or untidily."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def immediate_ctrl_c() -> Iterator[None]:
    """Ctrl-C ends the process at once: for work that has nothing to save."""
    usual = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def deferred_ctrl_c() -> Iterator[Callable[[], bool]]:
    """Yield a test of whether Ctrl-C was pressed, to stop by. A second press acts at once."""
    pressed = False

    def note(*_: object) -> None:
        nonlocal pressed
        pressed = True
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with immediate_ctrl_c():
        signal.signal(signal.SIGINT, note)
        yield lambda: pressed
