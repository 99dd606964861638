"""axe-core's rules, on the main pages of both games, in light and dark."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP, PHONE, button, press
from tests.browser.pages.aether import WIN_IN_ONE, AetherPage
from tests.browser.pages.study import COMPILING, StudyPage
from tests.browser.pages.topogo import RULES, TopoGoPage

AXE = Path(__file__).parents[3] / "web/node_modules/axe-core/axe.min.js"
RULE_SETS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
"""The only ones whose result can differ between the themes."""
VIOLATIONS = """async runOnly => {
    const ending = document.getAnimations().filter(a => a.effect.getTiming().iterations < Infinity);
    for (const animation of ending) animation.finish();
    const {violations} = await axe.run({runOnly, resultTypes: ["violations"]});
    return violations.flatMap(({id, nodes}) => nodes.map(
        node => `${id} at ${node.target}: ${node.failureSummary.split("\\n")[1].trim()}`));
}"""
# A token is a picture with letters round it. Its cell's name sorts them into held and lacking.
EXCUSED = "label-content-name-mismatch at #cell-"

on_each_device = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])


class Audit:
    """Gathers what axe-core finds, so that one run reports every page."""

    def __init__(self):
        self.found = []

    def check(self, page, name):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
        for scheme, rules in [("dark", COLOUR_RULES), ("light", RULE_SETS)]:
            page.emulate_media(color_scheme=scheme)
            errors = page.evaluate(VIOLATIONS, rules)
            self.found += [f"{name}, {scheme}: {f}" for f in errors if not f.startswith(EXCUSED)]

    def check_dialog(self, page, opener):
        page.get_by_role("button", name=opener).first.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        self.check(page, opener)
        press(page, "Escape")

    def expect_nothing(self):
        assert not self.found, "\n".join(self.found)


def test_the_audit_notices_a_violation(tabs):
    audit, page = Audit(), tabs.open("/nowhere")
    expect(page.get_by_role("alert")).to_be_visible()
    audit.check(page, "missing page")
    audit.expect_nothing()
    page.get_by_role("heading").evaluate("""heading => {
        heading.style.color = "var(--line)";
        heading.after(document.createElement("input"));
    }""")
    audit.check(page, "field")
    assert sorted(line.split(" at ")[0] for line in audit.found) == [
        "field, dark: color-contrast",
        "field, light: color-contrast",
        "field, light: label",
    ]


@pytest.mark.parametrize("game", ["aether", "topogo"])
def test_the_lobby(tabs, game):
    audit, page = Audit(), tabs.open(f"/{game}")
    page.get_by_text("Options", exact=True).click()
    audit.check(page, "lobby")
    audit.check_dialog(page, "Invite a friend")
    audit.expect_nothing()


def test_invites_and_the_list(tabs):
    audit = Audit()
    tabs.server.api("/games", {"game": "topogo", "ruleset": RULES, "players": ["me", "me"]})
    made = tabs.server.api("/games", {"game": "aether", "size": 5})
    guest = tabs.open(f"/game/{made['id']}#invite={made['invite']}")
    expect(button(guest, "Join the game")).to_be_visible()
    audit.check(guest, "joining")
    page = tabs.open_game(made)
    expect(button(page, "Cancel the game")).to_be_visible()
    audit.check(page, "waiting")
    page.get_by_role("link", name="Games", exact=True).click()
    audit.check_dialog(page, "Remove game")
    audit.check(page, "list")
    audit.check_dialog(page, "Import Aether")
    audit.check_dialog(page, "Import TopoGo")
    audit.expect_nothing()


@on_each_device
def test_a_game_of_aether(tabs, device):
    audit = Audit()
    clock = {"initial": 600, "increment": 0}
    game = AetherPage.create(tabs, device=device, position=WIN_IN_ONE, clock=clock)
    game.cell("e1").click()
    audit.check(game.page, "token chosen")
    game.cell("a3").click()
    expect(game.status).to_have_attribute("data-over", "true")
    audit.check(game.page, "result")
    audit.check_dialog(game.page, "Share")
    audit.expect_nothing()


def test_the_study_of_aether(tabs):
    audit = Audit()
    study = StudyPage.open(tabs, "analysis", size=5)
    study.play("a1b3")
    study.settle()
    page = study.page
    audit.check(page, "analysis")
    page.get_by_role("button", name="Table", exact=True).click()
    expect(page.get_by_role("region", name="Opening table")).to_contain_text("alike")
    audit.check(page, "opening table")
    for name in ("editor", "puzzles", "lessons?lesson=jump"):
        page.goto(f"/aether/{name}")
        expect(study.board).to_be_visible()
        audit.check(page, name)
    study.link("Lessons").first.click()
    expect(page.get_by_role("heading", name="Learn Aether")).to_be_visible()
    audit.check(page, "lessons")
    game = AetherPage.create(tabs, ["e1xa3"], position=WIN_IN_ONE)
    game.page.get_by_role("link", name="Review the game").click()
    review = game.page.get_by_role("region", name="Review")
    expect(review.get_by_role("slider")).to_be_visible(timeout=COMPILING)
    audit.check(game.page, "review")
    audit.expect_nothing()


@on_each_device
def test_a_game_of_topogo(tabs, device):
    audit = Audit()
    game = TopoGoPage.create(tabs, ("me", "random"), device, board=device is PHONE)
    audit.check(game.page, "start")
    game.node("D").click()
    expect(game.order.get_by_role("status")).not_to_be_empty()
    audit.check(game.page, "order")
    game.send()
    game.click("Resign")
    button(game.page.get_by_role("dialog"), "Resign").click()
    expect(game.result).to_be_visible()
    audit.check(game.page, "result")
    audit.expect_nothing()


def test_a_guided_game_of_topogo_and_its_lists(tabs):
    audit, page = Audit(), tabs.open("/topogo")
    page.get_by_role("group", name="Level").get_by_role("radio", name="4").check()
    page.get_by_role("button", name="New to level 4").click()
    expect(TopoGoPage(page, tabs.server).region("Guide")).to_be_visible()
    for tab in page.get_by_role("tab").all():
        tab.click()
        audit.check(page, tab.inner_text())
    audit.expect_nothing()
