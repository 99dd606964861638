"""The sequential test, and the arena's use of it."""

import json
import random
from math import log

import pytest

from benchmarks.arena.sprt import simulate
from topogames import InputError
from topogames.arena import Sprt


def test_with_only_wins_and_losses_it_is_walds_test():
    low, high = 0.5, 1 / (1 + 10 ** (-20 / 400))
    wald = 600 * log(high / low) + 500 * log((1 - high) / (1 - low))
    assert Sprt(0, 20, pairs=[500, 0, 0, 0, 600]).llr == pytest.approx(wald, abs=0.01)


def test_nothing_but_draws_decides_in_the_end_and_not_at_once():
    assert Sprt(0, 10).accepted is Sprt(0, 10, pairs=[0, 0, 50, 0, 0]).accepted is None
    assert Sprt(0, 10, pairs=[0, 0, 150, 0, 0]).accepted == "H0"


@pytest.mark.slow
@pytest.mark.parametrize(("true_elo", "wrong"), [(0, "H1"), (100, "H0")])
def test_the_error_rates_are_about_as_stated(true_elo, wrong):
    rng = random.Random(1)
    errors = sum(simulate(100, 0.3, true_elo, rng).accepted == wrong for _ in range(400))
    assert 4 <= errors <= 28


@pytest.mark.parametrize("settings", [(5, 5), (0, float("nan")), (0, 5, 0), (0, 5, 0.05, 0.5)])
def test_settings_that_make_no_test_are_refused(settings):
    with pytest.raises(InputError, match="SPRT"):
        Sprt(*settings)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "bots", "accepted"),
    [
        (["aether", "--size", 5], "random,club", "H0"),
        (["topogo", "--rules", "quick"], "careful,random", "H1"),
    ],
)
def test_a_match_stops_when_it_is_decided_and_resumes_to_the_same_end(
    cli, tmp_path, game, bots, accepted
):
    command = "arena", *game, "--bots", bots, "--sprt", "0,100", "--out", tmp_path / "run"
    first = json.loads(cli(*command, "--workers", 2, "--json").stdout)
    assert (first["sprt"]["accepted"], first["games"] < 200) == (accepted, True)
    assert f"{accepted} is accepted" in cli(*command, "--workers", 1).stdout
