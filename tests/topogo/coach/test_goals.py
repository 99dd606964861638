"""Goals in the standard game, each checked by playing its first plan out."""

import pytest

from tests.topogo.mechanics.scenes import captures, fleet, game, only, p, pair
from topogames import InputError
from topogames import topogo as tg
from topogames.topogo.coach import goals
from topogames.topogo.coach.puzzles import Puzzle, built_in_puzzles

RULINGS = tg.load_ruleset("standard2").rulings.to_json()
ROW = {"A": p(0, 100), "B": p(0, 190), "C": p(300)}


def scene(level=2, **keys):
    nodes = {name: (at, 1) for name, at in ROW.items()}
    return game(level, (p(0), p(400)), nodes, **{"rulings": RULINGS, "time_limit": 900} | keys)


def linked_scene(level=2, **keys):
    board = scene(level, **keys)
    pair(board, 0, "A", weight=2, home_weight=1)
    pair(board, 1, "C", weight=2, home_weight=1)
    return board


def play(board, side, plans):
    board.order(side, *next(plans))
    return board.advance(until=board.ruleset.time_limit)


def test_a_link_builds_a_forge_first_where_a_pair_from_home_would_collapse():
    board = linked_scene()
    assert not board.preview(0, tg.Send("B")).safe
    plan = next(goals.link(board, 0, 1))
    assert plan == (tg.BuildForge(0), tg.Send(1, weight=2, home_weight=1, at=0))
    assert goals.price(board, 0, plan) == 50 + 10 + 9 + 4
    assert only(play(board, 0, iter([plan])), "collapse") == []
    assert [store.node for store in board.stores(0) if store.lag] == [0, 1]


def test_a_send_waits_for_its_forge_only_where_the_capitol_pays():
    board = linked_scene(rulings=RULINGS | {"building_paid": "locally"})
    board.order(0, tg.Ship("A", 100))
    board.advance(2)
    with pytest.raises(InputError, match="no Forge at A"):
        board.order(0, tg.BuildForge("A"), tg.Send("B", at="A"))


def test_a_send_is_cancelled_with_the_forge_that_it_waits_for():
    board = linked_scene()
    forge = board.order(0, tg.BuildForge("A"), tg.Send("B", at="A"))[0].pair
    board.order(0, tg.Halt(forge))
    board.advance(20)
    assert len(only(board.events, "cancelled")) == len(board.pairs(0)) == 1


def test_at_level_1_a_link_goes_round_what_the_straight_route_would_hit():
    puzzle = Puzzle.from_id(next(id for id in built_in_puzzles() if id.startswith("reach")))
    (order,) = next(goals.link(puzzle.board, puzzle.side, puzzle.target))
    assert order.via
    assert puzzle.attempt(order).solved


@pytest.mark.parametrize(("weight_cost", "answer"), [(1, tg.Weigh), (30, tg.BuildFleet)])
def test_the_cheaper_of_weight_and_a_fleet_comes_first_against_a_fleet(weight_cost, answer):
    board = linked_scene(constants={"weight_cost": weight_cost})
    board.order(1, tg.Fly(fleet(board, 1, 3), "A"))
    plans = list(goals.defend(board, tg.PairId(0, 3)))
    prices = [goals.price(board, 0, plan) for plan in plans]
    assert (type(plans[0][0]), prices) == (answer, sorted(prices))
    assert [taken for taken in captures(play(board, 0, iter(plans))) if taken[0] == 1] == []


def test_a_signal_is_answered_with_information():
    board = linked_scene(4, constants={"signal_range": 0})
    board.order(0, tg.Move(3, p(40), end="home"))
    board.advance(50)
    board.order(1, tg.Narrowcast(1, 0, 3))
    assert next(goals.defend(board, tg.PairId(0, 3))) == (tg.Inform(3, 2),)


def test_a_piece_that_is_safe_needs_no_defence():
    assert list(goals.defend(linked_scene(), tg.PairId(0, 3))) == []


def test_a_cut_needs_a_fleet_and_then_uses_it():
    board, target = linked_scene(), {tg.PairId(1, 3)}
    assert list(goals.cut(board, 0, target)) == []
    board.order(0, *next(goals.fleet_to_cut(board, 0, target)))
    board.advance(10)
    assert (0, 1, 3) in captures(play(board, 0, goals.cut(board, 0, target)))


@pytest.fixture
def raid():
    """Side 0's raider is one step from closing a cycle with side 1's only link."""
    board = game(2, (p(0), p(400)), {"A": (p(30, 20), 1)}, rulings=RULINGS)
    pair(board, 1, "A", weight=2, home_weight=1)
    board.order(0, tg.Send(p(390, 20), weight=0))
    board.advance(until=board.forecast().collapses[0].time - 1)
    return board


def test_a_raid_is_closed_by_weight(raid):
    events = play(raid, 0, goals.close_raid(raid, tg.PairId(0, 3)))
    assert only(events, "collapse")[0].destroyed == [(1, 3)]


def test_a_link_that_is_braced_outlasts_the_cheapest_raid(raid):
    closing = next(goals.close_raid(raid, tg.PairId(0, 3)))
    raid.order(1, *next(goals.defend(raid, tg.PairId(1, 3))))
    assert only(play(raid, 0, iter([closing])), "collapse")[0].destroyed == [(0, 3)]
