"""TopoGo's goals, hints, reviews, lines, puzzles and designs, and its game clock."""

from dataclasses import fields

import pytest

from tests.server.api import test_topogo
from tests.server.api.test_topogo import RULES, hold, run, send
from topogames import topogo
from topogames.topogo.rulesets.constants import Constants
from topogames.topogo.rulesets.explanations import EXPLANATIONS
from topogames.topogo.rulesets.levels import Features
from topogames.topogo.rulesets.rulings import Rulings

create = test_topogo.create
STANDARD = RULES | {
    "extend": "standard2",
    "stock": 300,
    "sides": [{"start": s["start"]} for s in RULES["sides"]],
}


def get(client, game, route, **query):
    headers = {"Authorization": f"Bearer {game.created['token']}"}
    return client.get(f"/api/games/{game.created['id']}/{route}", params=query, headers=headers)


@pytest.fixture
def finished(create):
    """Side 0 collapses its own Pair at A by sending another to B."""
    game = create()
    hold(game, send("A"), seat=0)
    run(game, 80)
    hold(game, send("B"), seat=0)
    assert run(game, 300)["outcome"]
    return game


def test_a_goal_is_quoted_with_the_orders_before_it(client, create, refused):
    nodes = [{"pos": [20, 140, 100], "value": 1}, {"pos": [20, 190, 100], "value": 1}]
    game = create(ruleset=STANDARD | {"nodes": nodes})
    hold(game, send("A", weight=2, home_weight=1), seat=0)
    run(game, 50)
    (offer,) = get(client, game, "goals", node=1, seat=0).json()["offers"]
    choice = offer["choices"][0]
    assert (offer["verb"], choice["before"]) == ("link", [{"order": "build_forge", "at": 0}])
    quote = game.do("preview", seat=0, order=choice["order"], before=choice["before"])
    assert (quote["safe"], quote["cost"], choice["cost"]) == (True, 70, 70)
    assert get(client, game, "nodes", seat=0).json()["nodes"][1]["cost"] == 70
    refused(get(client, game, "goals"), 422, "either a node or a piece")
    refused(get(client, game, "goals", node=99), 422, "99")
    assert get(client, game, "goals", piece=99).json()["offers"] == []


def test_there_are_hints_against_bots_but_not_against_people(client, create, refused):
    (offer,) = get(client, create(["me", "careful"]), "hint").json()["offers"]
    assert (offer["verb"], offer["choices"][0]["order"]["order"]) == ("hint", "send")
    refused(get(client, create(["me", "open"]), "hint"), 403, "another person")


def test_alerts_are_for_the_viewer_and_never_show_hidden_orders(create):
    game = create()
    hold(game, send("A"), send("B"), seat=0)
    reasons = {
        seat: {(a["side"], a["reason"]) for a in game.state(seat=seat)["alerts"]}
        for seat in (0, 1, "none")
    }
    assert reasons[0] == {(0, "threat"), (0, "resource")}
    assert reasons[1] == {(1, "resource")}
    assert reasons["none"] == {(0, "resource"), (1, "resource")}


def test_a_review_comes_a_suspect_at_a_time_once_the_game_is_over(
    client, create, finished, refused
):
    refused(get(client, create(), "survey"), 409, "once it is over")
    survey = get(client, finished, "survey").json()
    assert (survey["suspects"], survey["projections"][-1]["time"]) == ([2, 0], 300)
    mistake = get(client, finished, "suspect", side=0, index=0).json()["mistake"]
    assert (mistake["time"], mistake["order"], mistake["event"]["kind"]) == (
        80,
        send("B"),
        "collapse",
    )
    refused(get(client, finished, "suspect", side=1, index=0), 404, "no such suspect")


def test_anyone_can_branch_a_finished_game_and_have_bots_play_on(client, finished):
    id = finished.created["id"]
    made = client.seated(id).do("branch", time=80, players=["me", "careful"])
    state = client.seated(made["id"], made["token"]).until(lambda state: state["to_act"] == [0])
    assert (state["origin"], state["time"], len(state["moves"])) == (
        {"game": id, "time": 80},
        80,
        1,
    )
    assert client.seated(made["id"]).post("branch", time=0, players=["me", "me"]).is_success


def test_a_game_in_progress_with_another_person_is_not_analysed(client, create, finished, refused):
    game = create(["me", "open"])
    refused(game.post("branch", time=0, players=["me", "master"]), 409, "once it is over")
    refused(client.seated(game.created["id"]).post("branch", time=0), 401)
    refused(finished.post("branch", time=0, players=["me", "open"]), 422, "no open seat")
    refused(finished.post("branch", time=0, players=["me"]), 422, "2 entries")


@pytest.mark.slow
def test_a_puzzle_is_shown_judged_and_solved(client, compiled, refused):
    compiled.set()
    id = next(iter(client.get("/api/topogo/puzzles").json()["grades"]))
    path = f"/api/topogo/puzzles/{id}"
    assert "verdict" not in client.get(path).json()
    for order, verdict in [
        (client.get(f"{path}/solution").json()["order"], "solved"),
        ({"order": "build"}, "no_effect"),
    ]:
        assert client.post(f"{path}/attempt", json={"order": order}).json()["verdict"] == verdict
    refused(client.post(f"{path}/attempt", json={"order": send("nowhere")}), 422, "nowhere")
    refused(client.get("/api/topogo/puzzles/none"), 404, "no puzzle")


@pytest.fixture
def design(client, compiled):
    compiled.set()
    return lambda ruleset: client.post("/api/topogo/design", json={"ruleset": ruleset}).json()


def test_a_design_gives_its_file_its_settings_and_the_nearest_sides(design):
    found = design(STANDARD)
    assert topogo.rulesets.read_ruleset(found["toml"]).to_json() == found["ruleset"]
    assert [each["sides"] for each in found["nearness"]] == [[0]] * 4
    assert found["nearness"][3]["distances"] == [60, 100]
    names = {setting["name"] for setting in found["settings"]}
    assert ({"fleet_cost", "score", "signals"} <= names, "signal_cost" in names) == (True, False)


def test_a_design_may_keep_the_settings_of_a_variant_that_it_turned_off(design):
    ruleset = topogo.load_ruleset("standard4").to_json() | {"variants": {"signals": False}}
    assert "information_cost" not in design(ruleset)["ruleset"]["constants"]


@pytest.mark.parametrize(
    ("change", "keys"),
    [
        ({"time_limit": -1}, ["time_limit"]),
        ({"constants": {"red": "7"}}, ["constants", "red"]),
        ({"nodes": [{"pos": [900, 0, 0], "value": 1}]}, ["nodes", 0, "pos"]),
        ({"variants": {"fleets": True}}, ["variants", "fleets"]),
        ({"constants": 3}, ["constants"]),
    ],
)
def test_a_problem_names_its_value(design, change, keys):
    assert design(RULES | change)["problem"]["keys"] == keys


def test_every_setting_is_explained():
    tables = {"variants": Features, "constants": Constants, "rulings": Rulings}
    names = {key: {each.name for each in fields(table)} for key, table in tables.items()}
    assert {key: lines.keys() for key, lines in EXPLANATIONS.items()} == names


def test_a_trial_is_the_game_that_the_library_plays(client, compiled):
    compiled.set()
    trial = client.post("/api/topogo/trial", json={"ruleset": RULES, "bot": "careful", "seed": 3})
    board = topogo.play(topogo.Board(topogo.rulesets.resolve(RULES)), ["careful"] * 2, 3)
    assert trial.json()["scores"] == board.scores


def reading(state):
    return state["clock"]["remaining"], [] if state["clock"]["running"] is None else state["to_act"]


def test_a_clock_runs_for_each_side_to_act_and_gains_by_time_passed(create, clock):
    game = create(clock={"initial": 60, "increment": 2})
    clock.now += 1000
    assert reading(game.state()) == ([60, 60], [])
    assert reading(run(game, 30)) == ([80, 80], [0, 1])
    clock.now += 10
    assert reading(game.do("orders", seat=0, time=30, orders=[], until=60)) == ([70, 70], [1])
    clock.now += 5
    hold(game, send("D"), seat=1)
    assert reading(game.do("takeback", seat=1)) == ([70, 65], [1])
    for until in range(33, 61, 3):
        state = game.do("orders", seat=1, time=until - 3, orders=[], until=until)
    assert reading(state) == ([90, 85], [0, 1])


def test_a_fallen_flag_is_a_resignation_and_the_others_play_on(create, clock):
    sides = [*RULES["sides"], {"start": [100, 20, 100]}]
    game = create(["me"] * 3, RULES | {"sides": sides}, clock={"initial": 60})
    run(game, 3)
    game.do("orders", seat=0, time=3, orders=[], until=300)
    clock.now += 20
    game.do("orders", seat=1, time=3, orders=[], until=300)
    clock.now += 40
    state = game.state()
    assert (state["position"]["playing"], state["outcome"]) == ([0, 1], None)
    assert reading(state) == ([60, 40, 0], [0, 1])
    clock.now += 40
    assert game.state()["outcome"] == {"winners": [0], "ending": "timeout"}
