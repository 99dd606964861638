"""``topogames aether verify``."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Annotated

import typer

from topogames.aether import checker
from topogames.cli.output import AsJson, complain, print_json, progress
from topogames.core.errors import InputError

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
}


def verify(
    file: Annotated[str, typer.Argument(help="A proof, as written by solve --proof.")],
    as_json: AsJson = False,
) -> None:
    """Check a proof, and each lemma in it, with code that shares nothing with the search."""
    try:
        with _Stages() as stages:
            verdict = checker.verify(file, progress=stages.report)
    except OSError as refusal:
        verdict = checker.Verdict(valid=False, error=InputError(refusal.strerror or str(refusal)))
    error = verdict.error
    if as_json:
        problem = error and {"line": error.line, "message": error.message}
        print_json({**vars(verdict), "error": problem})
    elif verdict.valid:
        print(_in_words(verdict))
    if not verdict.valid:
        complain(f"{file}: {error}")
        raise typer.Exit(1)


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
        f"Draw rule: {rule}",
        f"Claims:    {verdict.claims:,} checked",
        f"Lemmas:    {f'{len(verdict.lemmas)} rechecked' if verdict.lemmas else 'none'}",
    ]
    for lemma in verdict.lemmas:
        name, *numbers = lemma.split()
        lines.append(f"  {lemma}: {LEMMAS[name].format(*numbers)}")
    return "\n".join(lines)
