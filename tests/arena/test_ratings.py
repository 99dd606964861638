import math
import random

import numpy as np
import pytest

from topogames import InputError
from topogames.arena.ratings import SCALE, Result, _inverse_diagonal, rate

WIN, LOSS, DRAW = (Result(("a", "b"), ranks) for ranks in ((0, 1), (1, 0), (0, 0)))


def width(row):
    return row.high - row.low


def test_three_to_one_is_191_points():
    a, b = rate([WIN] * 30_000 + [LOSS] * 10_000)
    assert a.rating - b.rating == pytest.approx(400 * math.log10(3), abs=0.05)
    assert (a.rating + b.rating) / 2 == pytest.approx(1500)
    assert (a.wins, a.draws, a.losses, a.games, a.score) == (30_000, 0, 10_000, 40_000, 0.75)


@pytest.mark.parametrize("games", [[WIN], [DRAW], [WIN, LOSS, WIN]])
def test_more_games_narrow_the_interval(games):
    rows = [rate(games * count)[0] for count in (1, 10, 100, 10_000)]
    assert all(0 < row.low < row.rating < row.high < 3000 for row in rows)
    assert sorted(set(map(width, rows)), reverse=True) == list(map(width, rows))


def test_draws_and_no_games():
    assert rate([]) == []
    a, b, c = rate([DRAW], ["c", "a"])
    assert (a.rating, b.rating, c.rating, a.draws, c.games) == (1500, 1500, 1500, 1, 0)
    assert width(c) > width(a)


def test_groups_that_never_met_stay_uncertain():
    apart = [DRAW, Result(("c", "d"), (0, 0))] * 1000
    assert min(map(width, rate(apart))) > 900
    assert max(map(width, rate(apart + [Result(("b", "c"), (0, 0))] * 1000))) < 100


def test_a_long_chain_of_sweeps_converges():
    names = [f"p{number:02}" for number in range(30)]
    rows = rate([Result(tuple(names[n : n + 2]), (0, 1)) for n in range(29)] * 2000)
    assert [row.name for row in rows] == names
    assert rows[0].rating + rows[-1].rating == pytest.approx(3000, abs=0.02)


def test_many_sides():
    rows = rate([Result(tuple("dcba"), (3, 2, 0, 0))])
    assert [(row.name, row.wins, row.losses) for row in rows] == [
        ("a", 1, 0),
        ("b", 1, 0),
        ("c", 0, 1),
        ("d", 0, 1),
    ]
    assert rows[0].rating == rows[1].rating > rows[2].rating > rows[3].rating


@pytest.mark.parametrize(("names", "ranks"), [("a", (0,)), ("ab", (0,)), ("aa", (0, 1))])
def test_a_malformed_result_is_refused(names, ranks):
    with pytest.raises(InputError):
        Result(tuple(names), ranks)


def club(chance, sides, games):
    """Eight true ratings about 1500, and games whose order of finish follows them."""
    truth = chance.normal(0, 200, 8)
    truth += 1500 - truth.mean()
    seats = chance.random((games, 8)).argsort()[:, :sides]
    ranks = (-truth[seats] / SCALE - chance.gumbel(size=seats.shape)).argsort().argsort()
    games = zip(seats.astype(str).tolist(), ranks.tolist(), strict=True)
    return truth, [Result(*game) for game in games]


def test_the_order_of_games_changes_nothing():
    _, games = club(np.random.default_rng(1), 3, 200)
    assert rate(games) == rate(random.Random(1).sample(games, len(games)))


@pytest.mark.parametrize(("sides", "games"), [(2, 30), (2, 200), (4, 40), (8, 20)])
def test_the_intervals_cover_the_truth(sides, games):
    chance, hits = np.random.default_rng(7), []
    for _ in range(150):
        truth, results = club(chance, sides, games)
        hits += [row.low <= truth[int(row.name)] <= row.high for row in rate(results)]
    print(f"{sides} sides, {games} games: {np.mean(hits):.1%}")
    assert 0.93 < np.mean(hits) < 0.98


def test_the_blockwise_inverse_agrees_with_numpys():
    factor = np.random.default_rng(1).normal(size=(250, 250))
    matrix = factor @ factor.T + np.eye(250)
    assert _inverse_diagonal(matrix.copy()) == pytest.approx(np.linalg.inv(matrix).diagonal())
