"""What wakes a player, goals, hints, the game clock, the review and lines of analysis."""

import re

from playwright.sync_api import expect

from tests.browser.harness import PHONE, button, press
from tests.browser.pages.topogo import RULES, TopoGoPage
from tests.browser.shell.test_accessibility import Audit


def finished(tabs, **device):
    """The player collapses their own Pair at rich B by sending another to A."""
    server = tabs.server
    made = server.api("/games", {"game": "topogo", "ruleset": RULES, "players": ["me", "me"]})
    path, state = f"/games/{made['id']}/orders", made
    while not state["outcome"]:
        goal = {0: "B", 80: "A"}.get(state["time"]) if state["to_act"][0] == 0 else None
        orders = [{"order": "send", "to": goal}] if goal else []
        body = {"time": state["time"], "orders": orders, "until": 80 if state["time"] < 80 else 400}
        state = server.api(path, body, made["token"])
    return TopoGoPage(tabs.open_game(made, **device), server)


def test_time_stops_for_what_the_player_chooses(tabs):
    game = TopoGoPage.create(tabs, device={"wakes": True}, players=("me", "random"))
    game.play()
    expect(game.page.get_by_text("You have Resource to spend.")).to_be_visible()
    expect(game.timer).to_have_text("25")
    game.click("Wake")
    audit = Audit()
    audit.check(game.page, "waking")
    audit.expect_nothing()
    game.page.get_by_role("checkbox", name="Enough Resource").uncheck()
    press(game.page, "Escape")
    game.page.reload()
    game.play()
    expect(game.result).to_be_visible()


def test_a_warning_offers_the_cheapest_answer(tabs):
    game = TopoGoPage.create(tabs)
    game.send("A")
    game.send("B")
    warning = game.page.get_by_role("alert", name="Warning")
    expect(warning).to_contain_text("Cancel Pair 1's order. The cheapest answer found: it costs 0")
    button(warning, "Defend").click()
    game.confirm("Defend")
    expect(warning).to_have_count(0)


def test_a_hint_is_quoted_and_given_by_keyboard_but_not_against_a_person(tabs):
    game = TopoGoPage.create(tabs, players=("me", "careful"))
    press(game.page, "h")
    expect(game.order).to_contain_text("Safe: it collapses nothing")
    expect(button(game.order, "Follow the hint")).to_be_enabled()
    press(game.page, "s")
    expect(game.page.get_by_text("1 order pending")).to_be_visible()
    expect(button(TopoGoPage.create(tabs).page, "Hint")).to_have_count(0)


def test_the_lobby_sets_a_game_clock_that_each_side_shows(tabs):
    page = tabs.open("/topogo")
    page.get_by_text("Options").click()
    page.get_by_role("radio", name="5+3").check()
    page.get_by_role("button", name="Careful").click()
    game = TopoGoPage(page, tabs.server)
    clock = game.region("You").get_by_role("timer")
    expect(clock).to_have_text("5:00")
    game.click("Next event")
    expect(clock).to_have_attribute("data-running", "true")
    assert game.stored()["clock"]["increment"] == 3


def test_a_review_shows_the_blunder_and_leads_to_a_line_on_a_phone(tabs):
    game, audit = finished(tabs, webgl="blank", **PHONE), Audit()
    button(game.result, "Review").click()
    mistake = game.rows.get_by_role("button", name=re.compile("Time 80 · Send a Pair to Node A"))
    expect(game.page.get_by_role("img", name=re.compile("projected lead"))).to_be_attached()
    mistake.click()
    expect(game.timer).to_have_text("80")
    expect(game.rows.first).to_contain_text("Pairs 1 and 2 collapsed")
    expect(game.page.get_by_role("application")).to_contain_text("Red sum")
    expect(game.page.get_by_role("tabpanel")).to_contain_text("estimates")
    audit.check(game.page, "review")
    game.page.get_by_role("button", name=re.compile("Try it|Play on without it")).click()
    expect(game.region("Analysis")).to_contain_text("A line from Time 80")
    audit.check(game.page, "line")
    audit.expect_nothing()


def test_bots_play_a_line_on_and_its_link_compares_it_for_anyone(tabs):
    game = finished(tabs)
    game.click("Analyse")
    dialog = game.page.get_by_role("dialog")
    dialog.get_by_label("From Time").fill("900")
    expect(dialog.get_by_role("alert")).to_contain_text("from 0 up to 400")
    expect(button(dialog, "Start the line")).to_be_disabled()
    dialog.get_by_label("From Time").fill("80")
    for side in ("Blue", "Amber"):
        dialog.get_by_label(side).select_option("careful")
    game.click("Start the line")
    expect(game.region("Analysis")).to_be_visible()
    visitor = TopoGoPage(tabs.open(game.page.url), tabs.server)
    expect(visitor.result).to_be_visible()
    here, there = (
        re.findall(r"\d+", visitor.region("Analysis").locator("small").inner_text())[n]
        for n in (0, 2)
    )
    assert int(here) > int(there)


def test_stars_are_searched_for_and_the_far_ones_recede(tabs):
    made = tabs.server.api(
        "/games", {"game": "topogo", "extend": "level5", "players": ["me", "open"]}
    )
    tabs.server.api(f"/games/{made['id']}/join", {"invite": made["invite"]})
    game = TopoGoPage(tabs.open_game(made, webgl="blank"), tabs.server)
    game.click("Sort by Node")
    names = [
        name.removeprefix("Node ").strip() for name in game.rows.locator("b").all_text_contents()
    ]
    assert (
        names.index("61 Cygni")
        < names.index("Altair")
        < names.index("Sirius")
        < names.index("Vega")
    )
    board = game.page.get_by_role("application")
    expect(board).to_contain_text("Vega")
    game.page.get_by_label("Search by name").fill("BARNARDS")
    expect(game.rows).to_have_count(1)
    game.rows.get_by_role("button").click()
    expect(board).not_to_contain_text("Vega")
    expect(board).to_contain_text("Barnard's Star")
