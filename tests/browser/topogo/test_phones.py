"""TopoGo's page on small touch screens, whatever the font and the size of text."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE, button
from tests.browser.pages.topogo import TopoGoPage

WIDE_AND_LARGE = "html { font-size: 20px } * { font-family: monospace !important }"


def whole(*locators):
    for locator in locators:
        expect(locator).to_be_in_viewport(ratio=0.99)


screens = pytest.mark.parametrize(
    ("width", "height", "style"),
    [(390, 720, ""), (375, 600, ""), (360, 640, WIDE_AND_LARGE)],
    ids=["390x720", "375x600", "wide-and-large"],
)


def lobby(tabs, width, height, style):
    screen = {"viewport": {"width": width, "height": height}, "bypass_csp": True}
    page = tabs.open("/topogo", **PHONE | screen)
    if style:
        page.add_style_tag(content=style)
    return page


@screens
def test_the_board_the_guide_and_its_buttons_share_the_screen(tabs, width, height, style):
    page = lobby(tabs, width, height, style)
    page.get_by_role("button", name="New to TopoGo").tap()
    game = TopoGoPage(page, tabs.server)
    board, title = page.locator(".tg-board"), game.region("Guide").get_by_role("heading")

    def play(until):
        whole(board, title, button(page, "Play"))
        game.play()
        expect(title).to_contain_text(until)

    game.node("D").tap()
    whole(game.order.get_by_text("For now"), button(page, "Send"), title)
    game.send("A")
    whole(button(page, "Undo"))
    play(until="look at Node B")
    game.node("B").tap()
    expect(title).to_contain_text("Too close")
    game.send("C")
    play(until="Raid the Rival's Start")
    button(page, "Raid").tap()
    expect(game.order).to_contain_text("Collapses your Pair 3")
    whole(board, title, button(game.order, "Raid"))
    box = board.bounding_box()
    assert box["height"] >= 160
    assert box["y"] + box["height"] <= game.order.bounding_box()["y"]
    for band in page.locator(".tg-panel > *").all():
        assert band.evaluate("band => band.scrollWidth <= band.clientWidth")
    game.send()
    play(until="That is the whole game")
    whole(page.get_by_role("status", name="Collapse").get_by_role("heading"), button(page, "Play"))
    button(page, "Play").tap()
    whole(button(game.result, "Play level 1 against Greedy"))


@screens
def test_advice_and_the_way_back_stay_on_screen(tabs, width, height, style):
    page = lobby(tabs, width, height, style)
    page.get_by_role("group", name="Level").get_by_role("radio", name="2").tap()
    page.get_by_role("button", name="New to level 2").tap()
    game = TopoGoPage(page, tabs.server)
    guide = game.region("Guide")
    game.node("A").tap()
    whole(guide.get_by_role("heading"), button(game.order, "Options"), button(game.order, "Link"))
    button(game.order, "Options").tap()
    game.give("Link", Travel_Weight=0, Home_Weight=0)
    whole(button(guide, "Go back"), button(page, "Play"), button(page, "Undo"))
    expect(guide.get_by_text("only with Weight")).to_be_in_viewport(ratio=0.5 if style else 0.99)
    button(guide, "Go back").tap()
    expect(guide).to_contain_text("Choose Node A, and press Link")
