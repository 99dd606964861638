"""The guided games of levels 2 to 6, played by their own words."""

import re

from playwright.sync_api import expect

from tests.browser.harness import DESKTOP, PHONE, button, centre
from tests.browser.pages.topogo import TopoGoPage


class Guided(TopoGoPage):
    def __init__(self, tabs, level, device=DESKTOP):
        page = tabs.open("/topogo", "off" if device is DESKTOP else "blank", **device)
        page.get_by_role("group", name="Level").get_by_role("radio", name=f"{level}").check()
        page.get_by_role("button", name=f"New to level {level}").click()
        super().__init__(page, tabs.server)
        self.guide = self.region("Guide")

    def says(self, words):
        expect(self.guide).to_contain_text(words)
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"]

    def run(self, waiting, then):
        self.says(waiting)
        self.play()
        self.says(then)
        expect(button(self.page, "Play")).to_be_visible()

    def choose(self, verb):
        """A card with one order to offer has no choice of them."""
        expect(self.order).to_have_attribute("aria-busy", "false")
        if self.order.get_by_role("radio").count():
            super().choose(verb)

    def place(self, name):
        self.row("Nodes", f"Node {name}").click()

    def force(self, name, whose="Your"):
        self.tab("Forces")
        self.region(f"{whose} forces").get_by_role("button", name=re.compile(f"^{name}")).click()

    def link(self, name, quote="Safe"):
        self.place(name)
        self.give("Link", quote=quote)


def test_fleets_with_a_near_miss_and_a_reload(tabs):
    game = Guided(tabs, 2)
    game.says("Link Node A")
    expect(button(game.page, "Play")).to_be_disabled()
    game.place("A")
    game.choose("Send")
    game.click("Options")
    game.give("Send", Travel_Weight=0, Home_Weight=0)
    game.says("only with Weight")
    game.click("Go back")
    game.link("A")
    game.run("Let Time run", "by way of A")
    game.link("C", quote="Build a Forge at Node A, then send a Pair from Node A")
    game.says("The chain grows")
    game.page.reload()
    game.run("The chain grows", "Watch the Rival's Fleet")
    game.run("Watch the Rival's Fleet", "Defend Node C")
    game.click("Defend")
    game.give("Defend", quote="It saves your Pair")
    game.run("Watch the Rival's Fleet", "Build a Fleet of Weight 4")
    game.place("A")
    game.give("Build Fleet", Weight=4)
    game.run("Let the Fleet grow", "Cut the Rival's link")
    game.place("B")
    game.give("Cut")
    game.run("Take the Pair", "Take the Rival's Capitol")
    game.force("Capitol", "Rival's")
    game.give("Cut")
    game.run("The last flight", "The Capitol is yours")
    game.play()
    expect(game.result).to_contain_text("You win")
    stored = game.stored()
    assert stored["ruleset"]["rulings"]["score"] == "linked"
    assert "collapse" not in {event["kind"] for event in stored["events"]}
    expect(button(game.result, "Play level 2 against Greedy")).to_be_visible()
    game.page.goto("/topogo")
    expect(button(game.page, "Guided game")).to_be_visible()


def test_spaces(tabs):
    game = Guided(tabs, 3)
    game.says("is only 71")
    game.link("A", quote="Arrives73")
    game.run("Out by one face", "by way of C")
    now = game.stored()["time"]
    game.place("B")
    game.give("Send")
    game.says("out of reach. Your Pair was not sent by way of Node C")
    expect(button(game.page, "Play")).to_be_disabled()
    game.click("Go back")
    game.says("A gravity well lies")
    game.place("B")
    game.choose("Send")
    expect(game.order).to_contain_text(f"Arrives{now + 182:g}")
    game.click("Edit route")
    game.click("Waypoint")
    game.says("choose Node C for it")
    game.give("Send", goal="Node C", quote=f"Arrives{now + 182 - 18:g}")
    game.run("18 less Time", "Trust the path")


def test_signals_on_a_phone(tabs):
    game = Guided(tabs, 4, PHONE)
    game.link("A")
    game.says("Link Node B")
    game.link("B")
    game.run("Let both arrive", "up to 2")
    game.force("Pair 3")
    expect(game.guide.get_by_text("then Inform")).to_be_in_viewport(ratio=1)
    game.give("Inform", Information=2)
    game.run("Watch the counter-Signal", "Broadcast from your Capitol")
    game.force("Capitol")
    game.give("Broadcast")
    game.run("Watch it spread", "up to 5")
    game.force("Capitol")
    game.give("Inform", Information=5)
    game.says("Narrowcast from Capitol")
    game.force("Fleet", "Rival's")
    game.give("Narrowcast")
    expect(game.page.get_by_role("application")).to_be_in_viewport(ratio=0.9)
    game.run("Take the Fleet", "Two captures")
    told = [(event["kind"], event.get("side")) for event in game.stored()["events"]]
    assert told.index(("resisted", 0)) < told.index(("shielded", 0))
    assert (told.count(("captured", 0)), told.count(("captured", 1))) == (2, 0)


def test_stars(tabs):
    game = Guided(tabs, 5)
    name, value = (game.node("Alpha Centauri").locator("> span").nth(n) for n in (0, 1))
    assert abs(centre(name)[1] - centre(value)[1]) < 2
    game.link("Alpha Centauri")
    game.run("Three stars", "yields a quarter as much")
    values = {node["name"]: node["value"] for node in game.stored()["ruleset"]["nodes"]}
    assert values["Sirius"] == 4 * values["Barnard's Star"]
    game.link("Sirius")
    game.run("8.6 light-years", "by way of Sirius")
    game.place("Procyon")
    game.choose("Send")
    expect(game.order).to_contain_text("Collapses your Pair")
    game.give("Link", quote="Build a Forge at Sirius")
    game.run("5.3 light-years", "ESA")


def test_branes_started_again_and_followed_by_a_game(tabs):
    game = Guided(tabs, 6)
    game.link("D")
    game.says("Link Node A")
    first = game.page.url
    game.click("Start again")
    expect(game.page).not_to_have_url(first)
    expect(button(game.page, "Undo")).to_have_count(0)
    game.link("A", quote="Arrives121")
    game.run("Watch it dip", "Link Node B")
    game.link("B")
    game.run("second brane", "Broadcast from your Capitol")
    game.force("Capitol")
    game.give("Broadcast")
    game.run("cross the deep brane", "Depth is a short cut")
    game.click("Play level 6 against Greedy")
    expect(game.region("Greedy")).to_be_visible()
    assert game.stored()["ruleset"]["name"] == "standard6"
