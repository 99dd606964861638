"""The bots' tactics where a Node scores only while it is linked."""

import pytest

from tests.topogo.mechanics.scenes import captures, fleet, game, only, p, pair
from topogames import InputError
from topogames import topogo as tg
from topogames.topogo.rulesets import resolve

pytestmark = pytest.mark.slow

RULINGS = tg.load_ruleset("standard2").rulings.to_json()


class Waiting:
    def choose(self, board, side):
        return tg.Decision((), board.ruleset.time_limit)


def scene(nodes, **keys):
    values = {name: (at, 1) for name, at in nodes.items()}
    settings = {"rulings": RULINGS, "income": 1, "stock": 500, "time_limit": 600} | keys
    return game(starts=(p(0), p(400)), nodes=values, far=None, **settings)


def play(board, name):
    return tg.play(board, [tg.bot(name, 1), Waiting()])


def linked(board, side):
    return {board.ruleset.sites[s.node].name for s in board.stores(side) if s.lag}


ROW = {"A": p(0, 100), "B": p(0, 190), "C": p(0, 270)}


def test_careful_relays_through_a_forge_where_a_second_pair_from_home_would_collapse():
    board = play(scene(ROW), "careful")
    assert linked(board, 0) == {"A", "B", "C"}
    assert only(board.events, "collapse") == []
    assert linked(play(scene(ROW), "careful-no-forges"), 0) < {"A", "B", "C"}


def test_a_bot_that_is_blind_to_cycles_loses_pairs_to_them():
    boards = [play(scene(ROW), f"careful{blind}-no-forges") for blind in ("", "-no-cycles")]
    assert [bool(only(board.events, "collapse")) for board in boards] == [False, True]


def test_raider_cuts_a_chain_at_its_root():
    board = scene({"A": p(200), "B": p(0, 200)}, time_limit=1500)
    pair(board, 1, "A", weight=2, home_weight=1)
    assert (0, 1, 3) in captures(play(board, "raider").events)


@pytest.mark.parametrize("name", ["expert", "expert-no-fleets"])
def test_expert_defends_a_chain_with_a_fleet_or_else_with_weight(name):
    board = scene({"A": p(100)})
    pair(board, 0, "A", weight=2, home_weight=1)
    board.order(1, tg.Fly(fleet(board, 1, 3), "A"))
    play(board, name)
    assert [taken for taken in captures(board.events) if taken[0] == 1] == []
    assert (board.pair(0, 3).weight > 2) == (name == "expert-no-fleets")


@pytest.mark.parametrize("goal", [p(101.5), p(60)], ids=["stops short", "flies past"])
def test_expert_defends_against_a_fleet_whose_goal_is_not_the_node(goal):
    board = scene({"A": p(100)})
    pair(board, 0, "A", weight=2, home_weight=1)
    number = fleet(board, 1, 3)
    board.order(1, tg.Fly(number, goal))
    arrives = board.piece(1, number).until
    for time in tg.bots.self_play.play_on(board, [tg.bot("expert-no-fleets", 1), Waiting()]):
        if time >= arrives:
            break
    assert board.pair(0, 3).weight - board.pair(0, 3).home_weight >= 3


def test_master_weighs_a_raider_at_the_last_moment_so_that_the_enemy_collapses_alone():
    board = scene({"A": p(30, 20)}, time_limit=1500)
    pair(board, 1, "A", weight=2, home_weight=1)
    board.order(0, tg.Send(p(390, 20), weight=0))
    collapse = only(play(board, "master-no-fleets").events, "collapse")[0]
    assert collapse.destroyed == [(1, 3)]


def test_willing_bots_ally_and_leave_out_one_that_never_does():
    ruleset = resolve({"extend": "standard2", "map": {"sides": 3, "seed": 1}, "time_limit": 500})
    board = tg.play(tg.Board(ruleset), ["raider", "raider", "raider-no-alliances"], 1)
    assert {(e.side, e.party) for e in only(board.events, "allied")} == {(0, 1), (1, 0)}


@pytest.mark.parametrize("level", range(2, 7))
def test_master_beats_greedy_with_a_linked_network_and_the_record_replays(level):
    ruleset = resolve({"extend": f"standard{level}", "time_limit": 400})
    board = tg.play(tg.Board(ruleset), [tg.bot("master", 1, nodes=4000), tg.bot("greedy", 2)])
    assert board.outcome().winners == (0,)
    assert len(linked(board, 0)) >= 4
    assert tg.read_record(tg.Record.from_board(board).to_text()).replay().events == board.events


def test_a_plain_send_leaves_from_the_nearest_linked_forge():
    board = scene(ROW)
    pair(board, 0, "A", weight=2, home_weight=1)
    board.order(0, tg.BuildForge("A"))
    board.advance(10)
    board.order(0, tg.Send("B"))
    assert board.pairs(0)[-1].home == ROW["A"]


def test_an_unknown_mechanic_is_refused():
    with pytest.raises(InputError, match="unknown mechanic 'ships'"):
        tg.bot("master-no-ships")
