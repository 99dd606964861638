"""Playing a schedule of games for a command: its seed, its pool, its progress and its figures."""

import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, closing
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from topogames.cli.files import check_target
from topogames.cli.output import progress, warn
from topogames.core.errors import InputError
from topogames.core.game import Json

if TYPE_CHECKING:
    from topogames.arena import Estimate, Fixture, Played
    from topogames.arena.runner import Measure

MOST_WARNINGS = 10
PICTURES = (".png", ".svg", ".pdf")


def seed_of_run(seed: int | None, out: Path | None) -> int:
    from topogames.arena.saved_runs import stored_seed

    known = seed if seed is not None or out is None else stored_seed(out)
    return secrets.randbits(31) if known is None else known


def pool_for(
    fixtures: "Sequence[Fixture]", workers: int | None, scheduler: str | None
) -> AbstractContextManager[Executor | None]:
    """The pool is opened only once the user's own bots are known to load."""
    from topogames.arena import open_pool, user_bots
    from topogames.core.machine import cores

    first = fixtures[0]
    for bot in sorted(filter(user_bots.is_user_bot, {bot for f in fixtures for bot in f.bots})):
        user_bots.check_loads(first.game, bot, first.time, first.nodes)
    return open_pool(min(workers or cores(), len(fixtures)), scheduler)


def play_into(
    played: "list[Played]",
    fixtures: "Sequence[Fixture]",
    pool: Executor | None,
    seed: int,
    out: Path | None,
    measure: "Measure | None" = None,
    on_game: "Callable[[Played], None]" = lambda _: None,
) -> None:
    """Add each game to ``played`` as it ends, so that the caller has them after Ctrl-C."""
    from topogames.arena import resume
    from topogames.arena.runner import run_unordered

    forfeits: Counter[str] = Counter()
    if out:
        finished = resume(fixtures, out, pool, seed=seed, measure=measure)
    else:
        finished = (game for _, game in run_unordered(enumerate(fixtures), pool, False, measure))
    with progress("Games", len(fixtures)) as step, closing(finished):
        for game in finished:
            played.append(game)
            step()
            if game.fault:
                forfeits[game.fault] += 1
                if forfeits[game.fault] == 1 and len(forfeits) <= MOST_WARNINGS:
                    warn(f"a game is forfeited: {game.fault}")
            on_game(game)


def warn_of_stop(played: int, total: int, out: Path | None) -> None:
    advice = "the same command resumes" if out else "with --out FOLDER, a run can resume"
    warn(f"stopped after {played} of {total} games; {advice}")


def check_plot(path: Path) -> None:
    check_target(path, PICTURES)
    try:
        import_module("matplotlib.axes")
    except ImportError:
        raise InputError(
            "--plot needs matplotlib: install it, or topogames with its plot extra"
        ) from None


def share_json(share: "Estimate") -> Json:
    return {"share": share.value, "low": share.low, "high": share.high}


def shown(estimate: "Estimate", scale: int = 1, unit: str = "", digits: int = 0) -> str:
    """A value with its interval, as in ``52% (42-61)``."""
    if estimate.value is None:
        return "-"
    value, low, high = (
        f"{x * scale:.{digits}f}" for x in (estimate.value, estimate.low, estimate.high)
    )
    return f"{value}{unit} ({low}-{high})"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """A table as plain text, which a narrow terminal wraps and never cuts short."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
        for name, *cells in rows
    ]
