"""A club's evening, from the first sign-up to the final table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP, PHONE, button
from tests.browser.pages.aether import AetherPage
from tests.browser.shell.test_accessibility import Audit

PASSWORD = "correct horse"
NAME = "<img src=x> Zoë"


@pytest.fixture
def tabs(private_tabs, cli):
    cli("club", "organiser", "Olga", "--db", private_tabs.server.db, stdin=PASSWORD)
    return private_tabs


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def submit(page, name, action):
    page.get_by_label("Name").fill(name)
    page.get_by_label(re.compile("password", re.I)).fill(PASSWORD)
    button(page, action).click()


def organiser_and_member(tabs, check=lambda page, name: None):
    olga = tabs.open("/club/account", **DESKTOP)
    submit(olga, "Olga", "Sign in")
    link(olga, "Your account").click()
    button(olga, "Make an invitation").click()
    invitation = olga.get_by_role("textbox").input_value()
    check(olga, "account")
    zoe = AetherPage.create(tabs, ["a1xb3"], PHONE).page
    zoe.goto(invitation)
    expect(zoe.get_by_label("New password")).to_be_visible()
    check(zoe, "sign-up")
    submit(zoe, NAME, "Sign up")
    expect(link(zoe, "Your account")).to_be_visible()
    link(olga, "Club").click()
    return olga, zoe


def resign(page):
    button(page, "Resign").click()
    button(page.get_by_role("dialog"), "Resign").click()


def test_a_guests_game_follows_them_and_leaves_with_them(tabs):
    _, zoe = organiser_and_member(tabs)
    elsewhere = tabs.open("/club/account")
    submit(elsewhere, NAME.upper(), "Sign in")
    expect(link(elsewhere, "Your account")).to_be_visible()
    link(elsewhere, "Games").click()
    elsewhere.locator(".game-entry").click()
    expect(button(elsewhere, "Resign")).to_be_visible()

    link(zoe, "Your account").click()
    button(zoe, "Sign out").click()
    expect(button(zoe, "Sign in")).to_be_visible()
    zoe.goto(elsewhere.url)
    AetherPage(zoe, tabs.server).expect_ply(1)
    expect(zoe.get_by_role("button", name=re.compile("Resign|Play in this"))).to_have_count(0)


def test_a_challenge_and_a_tournament(tabs):
    audit = Audit()
    olga, zoe = organiser_and_member(tabs, audit.check)
    button(zoe, "Offer a game").click()
    audit.check(zoe, "offer")
    button(zoe, "Post the challenge").click()
    expect(button(olga, "Accept")).to_be_visible()
    audit.check(olga, "lobby")
    button(olga, "Accept").click()
    zoe.wait_for_url("**/game/*")
    expect(button(zoe, "Resign")).to_be_visible()
    expect(button(zoe, "Take back")).to_have_count(0)
    resign(zoe)

    link(olga, "Club").click()
    button(olga, "New tournament").click()
    olga.get_by_label("Title").fill("<b>Winter</b> open")
    olga.get_by_label("System").select_option("round_robin")
    audit.check(olga, "new-tournament")
    button(olga, "Open for entries").click()
    button(olga, "Enter").click()
    link(zoe, "Club").click()
    link(zoe, "<b>Winter</b> open").click()
    button(zoe, "Enter").click()
    expect(link(olga, NAME)).to_be_visible()
    button(olga, "Start").click()
    for page in (olga, zoe):
        page.wait_for_url("**/game/*")
    first = (
        olga if tabs.server.api(f"/games/{olga.url[-24:]}")["players"][0]["name"] == "Olga" else zoe
    )
    expect(first.get_by_text("Begin within")).to_be_visible()
    audit.check(first, "first-move")
    resign(zoe)
    for page in (olga, zoe):
        link(page, "Tournament").click()
        expect(page.get_by_role("status")).to_have_text("Finished. First place: Olga.")
    olga.get_by_role("button", name="Correct").click()
    olga.get_by_label("½–½").check()
    audit.check(olga, "correction")
    button(olga, "Correct it").click()
    expect(zoe.get_by_role("cell", name="0.5", exact=True).first).to_be_visible()
    expect(zoe.get_by_text("Olga changed round 1, board 1")).to_be_visible()
    audit.check(zoe, "tournament")
    link(olga, NAME).click()
    expect(olga.get_by_role("heading", level=1)).to_have_text(NAME)
    audit.check(olga, "member")
    audit.expect_nothing()


def test_clocks_stand_through_an_outage_which_is_then_shown(private_tabs):
    private_tabs.expect_failed_request("ERR_CONNECTION_REFUSED")
    private_tabs.expect_failed_socket()
    page = AetherPage.create(private_tabs, ["a4xc3", "e2xc3"], clock={"initial": 600}).page
    clock = page.locator(".clock[data-running=true]")
    private_tabs.server.stop()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    stopped = clock.inner_text()
    page.wait_for_timeout(2100)
    assert clock.inner_text() == stopped
    private_tabs.server.start()
    expect(page.get_by_text("No clock ran meanwhile")).to_be_visible()
    expect(clock).not_to_have_text(stopped)
