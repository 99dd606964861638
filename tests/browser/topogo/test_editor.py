"""The map and ruleset editor."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE, button, mouse_drag
from tests.browser.pages.topogo import TopoGoPage
from tests.browser.shell.test_accessibility import Audit
from topogames.topogo.rulesets import read_ruleset

SMALL = b"""extend = "quick"
name = "Small"
sides = [{ start = [50, 100, 100] }, { start = [150, 100, 100] }]
nodes = [{ pos = [20, 150, 100], value = 1 }, { pos = [30, 40, 60], value = 2 }]
"""


class Editor:
    def __init__(self, tabs, path="/topogo/editor", **device):
        self.page = tabs.open(path, **device)
        self.shares = self.page.get_by_role("list", name="Nearest Nodes")

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def field(self, name):
        return self.page.get_by_role("textbox", name=name, exact=len(name) == 1)

    def load(self, text=SMALL):
        self.tab("File")
        file = {"name": "map.toml", "mimeType": "text/plain", "buffer": text}
        self.page.get_by_label("Import…").set_input_files(file)

    def edit(self, title):
        self.tab("Map")
        self.page.get_by_label("What to edit").select_option(label=title)

    def saved(self, containing):
        self.tab("File")
        file = self.field("Ruleset file")
        self.page.wait_for_function(
            "([f, text]) => f.value.includes(text)", arg=[file.element_handle(), containing]
        )
        return read_ruleset(file.input_value())


@pytest.fixture
def editor(tabs):
    editor = Editor(tabs, webgl="blank")
    editor.load()
    expect(editor.page.get_by_role("heading", level=1)).to_contain_text("Small")
    return editor


def test_symmetry_copies_each_change_and_the_draft_outlasts_a_reload(editor):
    editor.tab("Map")
    expect(editor.shares).to_contain_text("Amber is nearest to 0 Nodes")
    editor.page.get_by_role("checkbox", name="Symmetry").check()
    expect(editor.shares).to_contain_text("Amber is nearest to 2 Nodes, worth 3")
    editor.edit("Node A")
    editor.field("Value").fill("1,5")
    editor.field("z").fill("120")
    editor.page.reload()
    nodes = editor.saved("1.5").nodes
    assert [(n.pos, n.value) for n in nodes[::2]] == [((20, 150, 120), 1.5), ((180, 50, 80), 1.5)]
    button(editor.page, "Undo").click()
    editor.edit("Node A")
    expect(editor.field("z")).to_have_value("100")
    button(editor.page, "Remove").click()
    button(editor.page, "Add a Start").click()
    expect(editor.shares.get_by_role("listitem")).to_have_text(
        [f"{name} is nearest to 1 Node, worth 2." for name in ("Blue", "Amber", "Violet")]
    )


def test_a_node_is_dragged_on_the_board(editor):
    editor.edit("Node A")
    pin = editor.page.get_by_role("application").get_by_text("Node A:").locator("..")
    box = pin.bounding_box()
    mouse_drag(editor.page, (box["x"], box["y"]), (box["x"] + 80, box["y"] + 10))
    expect(editor.field("x")).not_to_have_value("20")
    button(editor.page, "Undo").click()
    expect(editor.field("x")).to_have_value("20")


def test_bad_input_gets_a_message_beside_its_field_on_a_phone(tabs):
    tabs.expect_failed_request(422)
    editor, audit = Editor(tabs, **PHONE), Audit()
    editor.edit("Node A")
    editor.field("x").fill("far")
    expect(editor.field("x")).to_have_accessible_description("Type a number.")
    editor.field("x").fill("9000")
    expect(editor.page.get_by_role("group", name="Node A")).to_contain_text("off the board")
    audit.check(editor.page, "map")
    editor.tab("Test")
    expect(editor.page.get_by_role("tabpanel")).to_have_text("Mend the ruleset first.")
    button(editor.page, "Show").click()
    editor.field("x").fill("100")
    editor.tab("Rules")
    editor.field("Pair cost").fill("-1")
    expect(editor.field("Pair cost")).to_have_attribute("aria-invalid", "true")
    audit.check(editor.page, "rules")
    assert editor.page.evaluate("document.documentElement.scrollWidth") <= 360
    editor.load(b"level = nine")
    expect(editor.page.get_by_role("tabpanel")).to_contain_text("ine 1")
    audit.expect_nothing()


def test_a_link_carries_the_rules_and_leaves_the_way_back_to_the_draft(tabs, editor):
    editor.tab("Rules")
    editor.page.get_by_label("All occupied").select_option("play_on")
    editor.page.get_by_role("checkbox", name="Velocity").check()
    ruleset = editor.saved("velocity = true")
    assert ruleset.rulings.all_occupied == "play_on"
    link = editor.field("Link to this ruleset")
    expect(link).not_to_have_value("")
    other = Editor(tabs)
    expect(other.shares).to_be_visible()
    other.page.goto(link.input_value())
    assert other.saved("Small") == ruleset
    button(other.page, "Undo").click()
    assert other.saved("My map").level == 2
    other.page.goto(link.input_value()[:-30])
    expect(other.page.get_by_text("link is damaged")).to_be_visible()


def test_a_study_finds_the_unfair_side_and_the_map_can_be_played(tabs, editor):
    editor.tab("Test")
    editor.page.get_by_role("radio", name="Careful").check()
    button(editor.page, "Run the study").click()
    wins = editor.page.get_by_role("list", name="Wins")
    expect(wins).to_contain_text("From 20 games")
    expect(wins).to_contain_text("Blue wins 100% (84% to 100%)")
    button(editor.page, "Play it").click()
    assert TopoGoPage(editor.page, tabs.server).stored()["ruleset"]["name"] == "Small"
