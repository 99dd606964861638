"""``topogames aether solve`` and ``verify``."""

import json
from collections.abc import Callable
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from topogames import aether
from topogames.aether import checker
from topogames.aether.solver import DEFAULT_MEMORY, Progress
from topogames.cli.aether import options
from topogames.cli.aether.engine import report
from topogames.cli.aether.records import problem
from topogames.cli.options import Scheduler, Workers
from topogames.cli.output import AsJson, complain, print_json, progress, status, warn
from topogames.core.errors import InputError
from topogames.core.files import check_writable, replacing
from topogames.core.machine import cores

SHORT_PROOF = 2000
"""A file of fewer bytes is checked before workers could start."""
VALUES = {
    "win": "the player to move wins",
    "loss": "the player to move loses",
    "draw": "the game is a draw",
}
LEMMAS = {
    "scarcity": "once some type has no more carriers than {0}, no zugzwang can arise",
    "shapes": "once some type has no more carriers than {0}, and none more than {1}, "
    "only the listed shapes lose",
    "mirror": "a player cannot win against one who copies each move half a board away",
    "colours": "a player who keeps some types on cells of one colour runs the other out of merges",
}


def solve(
    size: options.Size = None,
    types: options.Types = None,
    format_name: options.Format = None,
    position: options.PositionText = None,
    draw_after: options.DrawAfter = 50,
    proof: Annotated[
        Path | None, typer.Option(help="Write a proof for `verify`; gzipped if it ends in .gz.")
    ] = None,
    checkpoint: Annotated[
        Path | None, typer.Option(help="Save the work here, and resume from it if it exists.")
    ] = None,
    memory: Annotated[int, typer.Option(help="The most megabytes for the table.")] = DEFAULT_MEMORY,
    threads: Annotated[int | None, typer.Option(show_default="one a core")] = None,
    time: Annotated[float | None, typer.Option(help="Give up after this many seconds.")] = None,
    as_json: AsJson = False,
    scheduler: Scheduler = None,
) -> None:
    """Find the value of a format or a position by search."""
    from topogames.arena import PoolError, open_pool

    if size is None and format_name is None and position is None:
        raise typer.BadParameter("say what to solve, with --size, --format or --position")
    board = options.starting_board(size, types, format_name, position, draw_after)
    resume = f"run the same command to go on from {checkpoint}"
    try:
        with open_pool(1, scheduler) as pool, status() as show:

            def on_progress(now: Progress) -> None:
                show(f"{now.seconds:.0f} s, {now.nodes:,} nodes: {now.stage}")

            analysis = aether.solve(
                board,
                time=time,
                threads=threads,
                memory=memory,
                checkpoint=checkpoint,
                proof=proof,
                progress=on_progress,
                executor=pool,
            )
    except KeyboardInterrupt:
        warn(f"stopped; {resume if checkpoint else 'with --checkpoint, a solve can be resumed'}")
        raise
    except PoolError:
        if checkpoint and checkpoint.exists():
            warn(f"stopped; {resume}")
        raise
    if analysis.value is aether.Value.UNKNOWN:
        notes = ["the time ran out", *["no proof was written"] * bool(proof)]
        warn("; ".join(notes + [resume] * bool(checkpoint)))
    report(analysis, as_json)


def verify(
    file: Annotated[str, typer.Argument(help="A proof, as written by solve --proof.")],
    as_json: AsJson = False,
    trust_sat: Annotated[
        bool, typer.Option("--trust-sat", help="Don't check the SAT solver's refutations.")
    ] = False,
    workers: Workers = None,
) -> None:
    """Check a proof, and each lemma in it, with code that shares nothing with the search."""
    from topogames.arena.executors import local_pool

    try:
        count = workers or (cores() if Path(file).stat().st_size > SHORT_PROOF else 1)
        with local_pool(count) as pool, _Stages() as stages:
            verdict = checker.verify(
                file, progress=stages.report, check_refutations=not trust_sat, executor=pool
            )
            if verdict.error:
                raise verdict.error  # This abandons the workers' other parts.
    except InputError as refusal:
        verdict = checker.Verdict(valid=False, error=refusal)
    except OSError as refusal:
        verdict = checker.Verdict(valid=False, error=InputError(refusal.strerror or str(refusal)))
    error = verdict.error
    if as_json:
        print_json({**vars(verdict), "error": error and problem(error)})
    elif verdict.valid:
        print(_in_words(verdict))
    if not verdict.valid:
        complain(f"{file}: {error}")
        raise typer.Exit(1)


def book(
    out: Annotated[Path, typer.Argument(help="The engine reads engine/book.json in its package.")],
    sizes: Annotated[
        list[int] | None, typer.Option("--size", help="Remake only this size. May be repeated.")
    ] = None,
) -> None:
    """Make the opening book, from proofs of the solved starts that are checked first."""
    from topogames.aether.engine.book import SOLVED_SIZES
    from topogames.aether.solver.book import make_book
    from topogames.arena.executors import local_pool

    if unsolved := set(sizes or ()) - set(SOLVED_SIZES):
        raise InputError(f"size {min(unsolved)} has no book; choose a size from 3 to 7")
    check_writable(out)
    parts = json.loads(files("topogames.aether.engine").joinpath("book.json").read_text("utf-8"))
    with local_pool(cores()) as pool, status() as show:
        parts |= {str(size): make_book(size, pool, show) for size in sizes or SOLVED_SIZES}
    with replacing(out) as file:
        file.write(json.dumps(parts, indent=1, sort_keys=True).encode() + b"\n")
    for size, part in sorted(parts.items()):
        print(f"{size}×{size}: {len(part['keys'].split()):,} positions")


class _Stages(ExitStack):
    """Shows the progress of one stage at a time."""

    _step: Callable[[], None]

    def report(self, stage: str, done: int, total: int) -> None:
        if done == 0:
            self.close()
            self._step = self.enter_context(progress(f"Checking {stage}", total))
        else:
            self._step()


def _in_words(verdict: checker.Verdict) -> str:
    rule = f"after {verdict.draw_after} plies without a merge" if verdict.draw_after else "off"
    lines = [
        f"The proof is valid: with best play, {VALUES[str(verdict.value)]}.",
        f"Position:  {verdict.position}",
        f"Start:     {'the' if verdict.standard_start else 'not the'} standard one",
        f"Draw rule: {rule}",
        f"Claims:    {verdict.claims:,} checked",
        f"Lemmas:    {f'{len(verdict.lemmas)} rechecked' if verdict.lemmas else 'none'}",
    ]
    for lemma in verdict.lemmas:
        name, *numbers = lemma.split()
        lines.append(f"  {lemma}: {LEMMAS[name].format(*numbers)}")
    if any(lemma.startswith(("scarcity", "shapes")) for lemma in verdict.lemmas):
        trust = "checked" if verdict.refutations_checked else "taken on trust"
        lines.append(f"The SAT solver's refutations were {trust}.")
    return "\n".join(lines)
