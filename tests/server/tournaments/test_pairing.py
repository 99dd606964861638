"""Pairings and tie-breaks, without a server."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from topogames.server.tournaments.pairing import Pairing, points_of, round_robin, swiss
from topogames.server.tournaments.standings import standings


def played(number, boards, random):
    return [
        Pairing(number, n, 1, a, b, None, random.choice(["1-0", "0-1", "1/2-1/2"]) if b else "1-0")
        for n, (a, b) in enumerate(boards, 1)
    ]


def meetings(history):
    return Counter(frozenset(each.players) for each in history)


def seat_excess(history):
    excess = Counter(each.first for each in history if each.second)
    excess.subtract(each.second for each in history if each.second)
    return max(map(abs, excess.values()))


def test_a_swiss_starts_with_the_top_half_against_the_bottom():
    assert swiss("ABCDEFG", []) == [("A", "D"), ("E", "B"), ("C", "F"), ("G", None)]


@pytest.mark.parametrize(("count", "rounds"), [(8, 3), (9, 5), (16, 5), (21, 7), (40, 9)])
@pytest.mark.parametrize("seed", range(3))
def test_a_swiss_repeats_no_meeting_or_bye_and_evens_the_seats(count, rounds, seed):
    players, history, random = [f"P{n}" for n in range(count)], [], Random(seed)
    for number in range(1, rounds + 1):
        boards, points = swiss(players, history), points_of(history)
        assert sorted(filter(None, sum(boards, ()))) == sorted(players)
        gaps = [abs(points.get(a, 0) - points.get(b, 0)) for a, b in boards if b]
        assert sum(gaps) / len(gaps) <= 1
        history += played(number, boards, random)
    assert max(meetings(history).values()) == 1
    assert seat_excess(history) <= 2


def test_a_swiss_stops_when_all_have_met():
    history = []
    for number in range(3):
        history += played(number, swiss("ABCD", history), Random(1))
    assert swiss("ABCD", history) == []


@pytest.mark.parametrize("count", range(2, 14))
def test_a_round_robin_takes_the_fewest_rounds(count):
    players, history, rounds = [f"P{n}" for n in range(count)], [], 0
    while boards := round_robin(players, players, history):
        history += played(rounds := rounds + 1, boards, Random(0))
    assert rounds == count - 1 + count % 2
    assert all(meetings(history)[frozenset(two)] == 1 for two in combinations(players, 2))
    assert seat_excess(history) <= 1


def test_a_round_robin_fits_in_a_late_entrant_and_passes_over_a_leaver():
    history = played(1, round_robin("ABCD", "ABCD", []), Random(0))
    while boards := round_robin("ABCDE", "ABDE", history):
        assert "C" not in sum(boards, ())
        history += played(2, boards, Random(0))
    assert all(meetings(history)[frozenset(two)] == 1 for two in combinations("ABDE", 2))


def test_tie_breaks_worked_by_hand():
    games = ["AB1-0", "CD1-0", "E", "AC1/2-1/2", "EB0-1", "D"]
    history = [Pairing(1, 1, 1, g[0], g[1:2] or None, None, g[2:] or "1-0") for g in games]
    assert standings("ABCDEF", history, is_swiss=True) == [
        (1, "A", 1.5, 2.5, 1.75),
        (1, "C", 1.5, 2.5, 1.75),
        (3, "B", 1, 2.5, 1),
        (3, "D", 1, 2.5, 1),
        (5, "E", 1, 2, 1),
        (6, "F", 0, 0, 0),
    ]
