"""Moves and orders that are made while the server cannot be reached."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import SocketProxy
from tests.browser.pages.aether import AetherPage
from tests.browser.pages.topogo import TopoGoPage


def cut_off(page, ready):
    proxy = SocketProxy(page)
    page.reload()
    expect(ready).to_be_visible()
    proxy.cut()
    expect(page.get_by_role("alert")).to_have_text("Reconnecting…")
    return proxy


def with_unsent_move(tabs):
    """Player 1 of two people, with Player 2's token."""
    made = tabs.server.api("/games", {"game": "aether", "size": 5})
    rival = tabs.server.api(f"/games/{made['id']}/join", {"invite": made["invite"]})["token"]
    game = AetherPage(tabs.open_game(made), tabs.server)
    proxy = cut_off(game.page, game.board)
    game.click_move("a1", "b3")
    expect(game.headline).to_have_text("Move not sent yet")
    expect(game.cell("b3")).to_have_css("outline-style", "dashed")
    return (
        game,
        proxy,
        lambda route, **body: tabs.server.api(f"/games/{made['id']}/{route}", body, rival),
    )


def test_a_move_outlasts_a_reload_and_an_offer_that_crosses_it(tabs):
    game, proxy, rival = with_unsent_move(tabs)
    game.page.reload()
    expect(game.page.get_by_role("alert")).to_contain_text("Your move is not sent yet")
    rival("propose", what="draw")
    proxy.mend()
    expect(game.headline).to_have_text("Player 2 to move")
    assert game.stored()["moves"] == ["a1xb3"]
    expect(game.page.get_by_role("alert")).to_have_count(0)


def test_the_list_shows_an_unsent_move_and_one_that_comes_too_late_is_reported(tabs):
    game, proxy, rival = with_unsent_move(tabs)
    game.page.get_by_role("link", name="Games", exact=True).click()
    row = game.page.get_by_role("link").filter(has_text="move not sent")
    expect(row).to_be_visible()
    rival("resign")
    proxy.mend()
    row.click()
    expect(game.page.get_by_role("alert")).to_have_text(
        "Your unsent move could not be played: the game has moved on."
    )
    assert game.page.evaluate("localStorage['topogames.v1.unsent']") == "{}"


@pytest.mark.parametrize("then", ["reload", "second tab"])
def test_orders_are_kept_and_given_once(tabs, then):
    game = TopoGoPage.create(tabs)
    page = game.page
    proxy = cut_off(page, game.timer)
    game.node("D").click()
    game.order.get_by_role("button", name="Send").click()
    expect(page.get_by_role("alert")).to_contain_text("Your orders are not sent yet")
    if then == "reload":
        page.reload()
    else:
        expect(tabs.beside(page, page.url).get_by_text("1 order pending")).to_be_visible()
    proxy.mend()
    expect(page.get_by_text("1 order pending")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    (token,) = json.loads(page.evaluate("localStorage['topogames.v1.tokens']")).values()
    assert tabs.server.api(game.path, token=token)["revision"] == 1
