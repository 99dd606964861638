"""The analysis board, its editor, reviews, lessons and puzzles."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE, button, press
from tests.browser.pages.aether import AetherPage
from tests.browser.pages.study import COMPILING, StudyPage, downloaded
from topogames import InputError, aether

# Merging F with DE on e5 leaves ABC and DEF on twin cells: zugzwang.
TWINS = ".,.,.,.,.,./.,ABC,.,.,.,./.,.,.,.,.,./.,.,F,.,.,./.,.,.,.,DE,./.,.,.,.,.,. 6 1 0"


def test_variations_are_kept_promoted_deleted_and_exported(tabs):
    study = StudyPage.open(tabs, "analysis", size=5)
    page, moves = study.page, study.tree.get_by_role("button")
    for move in ["a1xb3", "c1xd3", "b3-a1"]:
        study.play(move)
    press(page, "ArrowLeft", "ArrowLeft")
    study.expect_ply(1)
    study.play("e5xd3")
    page.get_by_label("Type a move").fill("A2×B4")
    press(page, "Enter", "Escape")
    study.expect_ply(3)
    before = study.tokens()

    page.reload()
    expect(moves).to_have_text(["1. a1xb3", "c1xd3", "1... e5xd3", "2. a2xb4", "2. b3-a1"])
    assert study.tokens() == before
    press(page, "ArrowLeft", "ArrowUp")
    expect(study.current).to_have_text("c1xd3")
    study.tree.get_by_role("button", name="a2xb4").click()
    button(page, "Make this the main line").click()
    expect(study.tree.locator(".variation button")).to_have_text(["1... c1xd3", "2. b3-a1"])

    button(page, "Share").click()
    (record,) = aether.read_records(downloaded(page, study.link("Download")))
    assert (record.error, list(record.warnings)) == (None, [])
    assert record.end().tokens == before
    (variation,) = record.main_line.nodes[1].variations
    assert [str(node.move) for node in variation.nodes] == ["c1xd3", "b3-a1"]
    button(page, "Close").click()

    press(page, "ArrowLeft", "ArrowDown", "Delete")
    expect(moves).to_have_text(["1. a1xb3", "e5xd3", "2. a2xb4"])
    button(page, "Play from here").click()
    game = AetherPage.challenge(page, tabs.server, "Careful")
    expect(game.headline).to_have_text("Your move")
    assert game.tokens()["b3"] == "AD"


def test_the_editor_builds_a_position_and_says_what_is_wrong_with_it(tabs):
    tabs.expect_failed_request(422)
    study = StudyPage.open(tabs, "analysis", size=5)
    page = study.page
    study.link("Edit").click()
    verdict, text = page.locator(".editor-verdict"), page.get_by_label("Position as text")
    page.get_by_label("Size").select_option("4")
    page.get_by_role("combobox", name="Types").select_option("3")
    button(page, "Clear").click()
    button(page, "B").click()
    for cell in ["a1", "d4", "d4"]:
        study.cell(cell).click()
    with pytest.raises(InputError) as refusal:
        aether.Board.from_text(text.input_value())
    expect(verdict).to_have_text(str(refusal.value), ignore_case=True)
    expect(button(page, "Analyse")).to_be_disabled()

    for name in ["Erase", "C"]:
        button(page, name).click()
    press(page, "b", "ArrowRight", "Enter")
    page.get_by_label("Player 2").check()
    page.get_by_label("Draw count").fill("7")
    page.reload()
    expect(text).to_have_value("AB,C,.,./.,.,.,./.,.,.,./.,.,.,. 3 2 7")
    expect(verdict).to_have_text("A legal position.")

    text.fill(TWINS.lower())
    expect(study.cell("e5")).to_have_attribute("data-token", "DE")
    button(page, "Analyse").click()
    expect(study.headline).to_have_text("Player 1 wins in 3 plies", timeout=COMPILING)
    page.go_back()
    expect(text).to_have_value(TWINS)


def test_moves_are_marked_and_ideas_are_drawn(tabs):
    study = StudyPage.open(tabs, "analysis", position=TWINS)
    page, board = study.page, aether.Board.from_text(TWINS)
    study.settle()
    listed = page.get_by_role("region", name="Marked moves").locator(".marked button")
    expect(listed).to_have_count(len(board.legal_moves))
    expect(listed.first).to_have_accessible_name("c4xb2: Winning in 3 plies")

    signs = {"winning": "★", "safe": "=", "losing": "×"}
    marks = tabs.server.api(f"/aether/marks?position={TWINS}")["marks"]
    study.cell("e5").click()
    expect(listed).to_have_count(8)
    assert study.badges() == {m[3:]: signs[marks[m]["mark"]] for m in marks if m[:2] == "e5"}
    assert study.badges()["c4"] == "×"
    press(page, "Escape", "i")

    button(page, "Access").click()
    study.cell("b2").click()
    expect(study.ideas).to_contain_text("ABC on b2 is")
    button(page, "F 1").click()
    expect(study.ideas).to_contain_text("The way to F: b2 → c4.")
    expect(study.arrows()).to_have_count(1)
    assert study.badges() == {"c4": "F 1", "e5": "DE 2"}
    button(page, "Denial").click()
    expect(study.ideas).to_contain_text("zugzwang")
    assert list(study.badges().values()) == ["0"]

    press(page, "Escape")
    study.play("c4xe5")
    for idea, badges in [
        ("Zugzwang", {"b2": "×8", "e5": "×8"}),
        ("Contested", {"b2": "!", "e5": "!"}),
        ("Isolation", {"b2": "DEF", "e5": "ABC"}),
        ("Hot pairs", {}),
    ]:
        button(page, idea).click()
        expect(page.locator("[data-cell] .cell-badge")).to_have_text(list(badges.values()))
    study.play("b2-c4")
    expect(study.ideas).to_contain_text("are a hot pair")
    assert study.badges() == {"c4": "★", "e5": "★"}
    study.settle()
    press(page, " ")
    expect(study.headline).to_have_text("Player 1 has won")


def test_a_finished_game_is_reviewed(tabs):
    game = AetherPage.create(tabs, position=TWINS)
    page, study = game.page, StudyPage(game.page, tabs.server)
    # Player 1 lets the win go, player 2 offers it again, and player 1 takes it.
    for move in ["c4-d6", "d6-c4", "c4xe5", "b2-c4", "e5xc4"]:
        study.play(move)
    expect(game.headline).to_have_text("Player 1 wins")
    found = tabs.server.api(f"/games/{game.stored()['id']}/review")["plies"][1]
    better, refutation = found["better"], found["refutation"]
    study.link("Review the game").click()

    review = page.get_by_role("region", name="Review")
    expect(review).to_contain_text(f"Blunder: d6-c4?? {found['text']}")
    expect(study.tree.locator("[data-mark]")).to_have_text(["1. c4-d6?", "d6-c4??"])
    expect(study.arrows()).to_have_count(2)
    assert study.badges() == {refutation[0][3:]: "!", better[3:]: "✓"}
    expect(button(page, "Delete from here")).to_be_disabled()

    review.get_by_role("button", name="Better").click()
    expect(study.tree.locator(".variation")).to_have_text(f"1... {better}")
    expect(review).to_contain_text("Player 1: 0 blunders, 1 missed win")
    button(page, "Back to the game").click()
    button(page, "Next mistake").click()
    review.get_by_role("button", name="Refutation").click()
    expect(study.current).to_have_attribute("data-move", refutation[0])
    press(page, "End")
    expect(study.headline).to_have_text("Player 1 has won")
    graph = review.get_by_role("slider")
    graph.click(position={"x": graph.bounding_box()["width"] / 5, "y": 20})
    expect(review).to_contain_text("Missed win: c4-d6?")

    (record,) = aether.read_records(downloaded(page, study.link("Annotated record")))
    assert [node.mark for node in record.main_line.nodes[:2]] == ["?", "??"]


def test_an_imported_game_can_be_reviewed(tabs):
    page = tabs.open()
    button(page, "Import Aether").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("textbox").first.fill(f'[Position "{TWINS}"]\n1. c4-d6 {{Too slow.}}')
    button(dialog, "Import").click()
    page.get_by_role("link", name="Review the game").click()
    expect(page.get_by_role("region", name="Review")).to_contain_text(
        "Missed win: c4-d6?", timeout=COMPILING
    )
    expect(StudyPage(page, tabs.server).tree).to_contain_text("Too slow.")


def test_every_lesson_can_be_finished_by_its_hints(tabs):
    lessons = tabs.server.api("/aether/lessons")["lessons"]
    page = tabs.open()
    study = StudyPage(page, tabs.server)
    page.get_by_role("region", name="Study").get_by_role("link", name="Lessons").click()
    page.get_by_role("link", name="Start").click()
    for lesson in lessons:
        for step in lesson["steps"]:
            expect(page.get_by_text(step["text"])).to_be_visible()
            study.settle()
            assert study.tokens() == aether.Board.from_text(step["position"]).tokens
            if step["task"]:
                study.solve_by_hints()
            press(page, "n")
    expect(page.get_by_role("heading", name="Learn Aether")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Finished")).to_have_count(len(lessons))


@pytest.mark.parametrize(
    ("choice", "kind"), [("Win", "Find the win"), ("Safe move", "Find the safe move")]
)
def test_a_puzzle_is_failed_and_then_solved(tabs, choice, kind):
    study = StudyPage.open(tabs, "puzzles")
    page = study.page
    page.get_by_label(choice, exact=True).check()
    page.get_by_role("radio", name="3").check()
    expect(page.get_by_role("heading", name=f"{kind} · Grade 3")).to_be_visible()
    study.settle()
    puzzles = tabs.server.api("/aether/puzzles")["puzzles"]
    (puzzle,) = [one for one in puzzles if page.url.endswith(f"id={one['id']}")]
    board = aether.Board.from_text(puzzle["position"])

    study.play(next(move for move in board.legal_moves if not board.is_safe(move)))
    expect(study.headline).to_have_text("Not that one", timeout=COMPILING)
    expect(study.arrows()).to_have_count(1)
    button(page, "Retry").click()
    study.expect_ply(0)
    assert study.tokens() == board.tokens
    study.solve_by_hints()

    page.reload()
    solved = page.get_by_role("button", name="solved")
    expect(solved).to_have_attribute("aria-current", "true")
    button(page, "Next").click()
    expect(solved).not_to_have_attribute("aria-current", "true")
    study.link("Analyse").click()
    expect(study.tree).to_be_visible()


def test_studying_fits_a_phone(tabs):
    study = StudyPage.open(tabs, "analysis", device=PHONE, position=TWINS)
    page = study.page

    def expect_fit(visible):
        expect(visible).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
        assert page.locator("header nav").evaluate("nav => nav.scrollWidth <= nav.clientWidth")

    study.settle()
    for cell in ["c4", "e5"]:
        study.cell(cell).tap()
    expect_fit(study.current)
    button(page, "Ideas").tap()
    expect_fit(study.ideas)
    study.link("Edit").tap()
    expect_fit(button(page, "Erase"))
    study.link("Puzzles").tap()
    expect_fit(page.get_by_role("region", name="Puzzles"))
    study.link("Lessons").tap()
    page.get_by_role("link", name="Start").tap()
    expect_fit(study.board)


def test_the_opening_table_groups_the_first_moves_and_plays_one(tabs):
    page = StudyPage.open(tabs, "analysis").page
    page.get_by_role("button", name="Table", exact=True).click()
    rows = page.get_by_role("region", name="Opening table").get_by_role("row")
    expect(rows).to_have_count(3, timeout=COMPILING)
    expect(rows.last).to_contain_text("and 195 alike")
    expect(rows.last).to_contain_text("Draw")
    rows.last.get_by_role("button").click()
    expect(rows).not_to_have_count(3)
