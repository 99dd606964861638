from playwright.sync_api import expect

from tests.browser.harness import PHONE, button
from tests.browser.pages.topogo import SET_CLOCK_RATE, TopoGoPage
from tests.browser.shell.test_accessibility import Audit
from topogames.topogo.coach.puzzles import Puzzle, built_in_puzzles


def test_a_wrong_answer_is_shown_failing_and_a_typed_detour_is_accepted(tabs):
    puzzle = Puzzle.from_id(next(id for id in built_in_puzzles() if id.startswith("reach")))
    node, audit = puzzle.board.ruleset.nodes[puzzle.target].name, Audit()
    game = TopoGoPage(tabs.open(f"/topogo/puzzles?id={puzzle.id}", **PHONE), tabs.server)
    game.page.evaluate(SET_CLOCK_RATE, 10)
    task = game.region("Task")
    expect(task).to_contain_text(f"Reach Node {node} without a collapse")
    audit.check(game.page, "puzzle")
    game.node(node).click()
    expect(game.order).not_to_contain_text("ollapses")
    game.send()
    expect(task).to_contain_text("It costs you a Pair")
    expect(game.page.get_by_role("status", name="Collapse")).to_contain_text("is more than")
    game.click("Another try")
    game.node(node).click()
    game.click("Edit route")
    game.click("Waypoint")
    for axis, value in zip("xyz", puzzle.solutions[-1].via[0], strict=True):
        game.order.get_by_label(axis, exact=True).fill(str(value))
    game.send()
    expect(task).to_contain_text("Solved")
    game.click("Next puzzle")
    expect(game.page).not_to_have_url(f"/topogo/puzzles?id={puzzle.id}")
    game.page.reload()
    expect(game.page.get_by_role("heading", level=1)).to_contain_text("1 of")
    audit.expect_nothing()


def test_a_solution_that_was_asked_for_does_not_count(tabs):
    page = tabs.open("/topogo")
    page.get_by_role("link", name="Puzzles").last.click()
    page.evaluate(SET_CLOCK_RATE, 10)
    button(page, "Solution").click()
    expect(page.get_by_role("region", name="Task")).to_contain_text("A solution")
    expect(page.get_by_role("heading", level=1)).to_contain_text("0 of")


def test_a_link_to_no_puzzle_says_so(tabs):
    tabs.expect_failed_request(404)
    expect(tabs.open("/topogo/puzzles?id=x").get_by_role("alert")).to_contain_text("no puzzle")
