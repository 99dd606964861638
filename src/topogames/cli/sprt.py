"""The arena's sequential test: its options, its pairs and its report."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from topogames.core.errors import InputError, quoted
from topogames.core.game import Json

if TYPE_CHECKING:
    from topogames.arena import Fixture, Played

Elos = Annotated[
    str | None,
    typer.Option(
        "--sprt",
        metavar="ELO0,ELO1",
        help="Stop once it is clear by which of these the first of two bots is the stronger.",
    ),
]
Alpha = Annotated[float, typer.Option(help="With --sprt, the chance of wrongly accepting ELO1.")]
Beta = Annotated[float, typer.Option(help="With --sprt, the chance of wrongly accepting ELO0.")]


class DecidedError(Exception):
    """The test needs no more games."""


class PairTest:
    """Pairs count in the order of the schedule, since short games would otherwise count first."""

    def __init__(self, elos: str, alpha: float, beta: float, fixtures: "Sequence[Fixture]") -> None:
        from topogames.arena import Sprt

        try:
            elo0, elo1 = map(float, elos.split(","))
        except ValueError:
            raise InputError(f"--sprt takes two numbers such as 0,10, not {quoted(elos)}") from None
        self._test, self._first = Sprt(elo0, elo1, alpha, beta), fixtures[0].names[0]
        if len({name for each in fixtures for name in each.names}) != 2:
            raise InputError("--sprt compares two bots, in a game of two sides")
        self._seeds = [fixture.seed for fixture in fixtures]
        self._points: dict[int, float] = {}

    def count(self, game: "Played") -> None:
        from topogames.arena.runner import share_of

        self._points[game.fixture.seed] = share_of(game, game.fixture.names.index(self._first))
        while True:
            pair = self._seeds[(start := 2 * sum(self._test.pairs)) : start + 2]
            if len(pair) < 2 or not all(seed in self._points for seed in pair):
                return
            self._test.add(sum(self._points[seed] for seed in pair))
            if self._test.accepted:
                raise DecidedError

    def to_json(self) -> Json:
        test = self._test
        found = {"llr": test.llr, "bounds": test.bounds, "accepted": test.accepted}
        return asdict(test) | found | {"elo": asdict(test.elo)}

    def __str__(self) -> str:
        test, name = self._test, self._first
        verdict = {
            "H1": f"H1 is accepted: {name} is stronger by more than {test.elo0:g} Elo.",
            "H0": f"H0 is accepted: {name} is not stronger by {test.elo1:g} Elo.",
            None: "The test is undecided; it needs more --games.",
        }[test.accepted]
        (lower, upper), elo = test.bounds, test.elo
        return (
            f"{verdict}\nLLR {test.llr:.2f} ({lower:.2f}, {upper:.2f}), with error rates of "
            f"{test.alpha:g} and {test.beta:g}. "
            f"Elo {elo.value:+.0f} ({elo.low:+.0f} to {elo.high:+.0f}).\n"
            f"Pairs with 0 to 2 points: {', '.join(map(str, test.pairs))}"
        )
