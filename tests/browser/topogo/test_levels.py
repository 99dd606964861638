"""Levels 2 to 6 on the game page: every kind of order, and what it leads to."""

from playwright.sync_api import expect

from tests.browser.harness import PHONE, button, press
from tests.browser.pages.topogo import TopoGoPage


def sides(*starts):
    return [{"start": start, "income": 1, "stock": 5000} for start in starts]


RULES = {
    "level": 2,
    "space": {"size": [60, 60, 60]},
    "constants": {"pair_cost": 10, "max_rate": 200, "red": "1/100", "exile": 20},
    "sides": sides([20, 30, 30], [50, 30, 30]),
    "nodes": [
        {"pos": [20, 40, 30], "value": 2},
        {"pos": [20, 10, 30], "value": 1},
        {"pos": [5, 5, 5], "value": 1},
    ],
}


def scrub(game, time):
    game.page.get_by_label("Time on show").fill(str(time))
    expect(game.timer).to_have_text(str(time))


def expect_log(game, *lines):
    game.tab("Log")
    for line in lines:
        expect(game.rows.filter(has_text=line).first).to_be_attached()


def board(game):
    return game.page.locator(".scene > [id$=text]")


def test_pairs_stores_forges_and_the_capitol(tabs):
    game = TopoGoPage.create(tabs, **RULES)
    game.rival()
    game.node("A").click()
    game.click("Options")
    game.order.get_by_label("Travel Weight", exact=True).fill("2")
    game.click("More: Home Weight")
    game.confirm("Send", quote="Cost20Arrives11")
    game.row("Forces", "Forge 2").click()
    game.click("Options")
    game.give("Build Pairs", Paid_per_Time=2, quote="Cost10Done5")
    game.skip_to(1)
    expect(game.row("Forces", "Pair 4")).to_contain_text("20% built at your Start")
    game.skip_to(5)

    pair = game.row("Forces", "Pair 4")
    pair.click()
    game.choose("Move")
    game.row("Nodes", "Node B").click()
    game.confirm("Move", quote="Move Pair 4 to Node B")
    game.row("Forces", "Pair 4").click()
    game.click("Home")
    game.give("Move", goal="Node C")
    expect(pair).to_contain_text("bound for Node B, arrives at 25, Home bound for Node C")
    game.skip_to(11)
    pair.click()
    game.give("Stop")
    expect(pair).to_contain_text("at (20, 24, 30), Home bound for Node C")
    pair.click()
    game.give("Weigh", Home_Weight=2, quote="Cost9")
    expect(pair).to_contain_text("Weight 1 and Home 2")

    game.row("Stores", "Node A").click()
    game.give("Keep yield")
    expect(game.row("Stores", "Node A")).to_contain_text("22 +2 is kept here")
    game.row("Stores", "Node A").click()
    game.give("Ship here", Resource=100, quote="Cost0Arrives12")
    game.row("Stores", "Your Start").click()
    game.choose("Ship")
    game.click("Options")
    game.order.get_by_label("As a shipment").check()
    game.give("Ship", goal="Node A", Resource=30, quote="Cost1Arrives21")
    game.skip_to(12)
    expect(game.row("Forces", "Shipment 5")).to_contain_text("carrying 30 bound for Node A")
    game.row("Stores", "Node A").click()
    game.give("Build Forge", quote="Cost50Done13")
    game.skip_to(13)
    expect(game.row("Forces", "Forge 6")).to_contain_text("Weight 1 at Node A")
    game.row("Forces", "Capitol").click()
    game.give("Move Capitol")
    game.skip_to(14)
    expect(game.row("Forces", "Capitol")).to_contain_text("at Node A")
    expect_log(game, "You collected 22 at Node A", "100 Resource reached your store at Node A")

    scrub(game, 6)
    expect(game.row("Stores", "Node A")).to_have_text("Node A 12")
    expect(game.row("Forces", "Capitol")).to_contain_text("at your Start")
    expect(board(game)).to_contain_text("Pair 3. Weight 0. Bound for 20, 40, 30. At 20, 35, 30")


def test_fleets_cross_carry_and_conquer(tabs):
    game = TopoGoPage.create(tabs, **RULES)
    game.rival()
    game.node("A").click()
    game.click("Options")
    game.order.get_by_label("Travel Weight", exact=True).fill("6")
    game.order.get_by_label("Home Weight", exact=True).fill("6")
    game.confirm("Send")
    game.row("Forces", "Capitol").click()
    game.give("Build Fleet", Weight=4, quote="Cost160")
    game.skip_to(1)
    fleet = game.row("Forces", "Fleet 4")
    fleet.click()
    game.give("Reinforce", quote="Cost90")
    game.skip_to(2)
    fleet.click()
    game.give("Split", Weight=3)
    game.skip_to(3)
    expect(fleet).to_contain_text("Weight 4")
    game.row("Forces", "Fleet 5").click()
    game.give("Combine", quote="Make Fleet 5 part of Fleet 4")
    game.skip_to(4)
    fleet.click()
    expect(game.order.get_by_role("radio")).to_have_count(4)
    game.order.get_by_text("Not now: Cross").click()
    expect(game.order.get_by_role("paragraph").first).to_contain_text("Cross. ")
    game.give("Load", Resource=70)
    expect(fleet).to_contain_text("Weight 5 · carrying 70")
    game.skip_to(11)
    fleet.click()
    game.give("Cross")
    game.skip_to(12)
    fleet.click()
    game.give("Unload", Resource=30)
    expect(fleet).to_contain_text("carrying 40 at Node A")
    fleet.click()
    game.give("Fly", goal="Node C")
    expect(fleet).to_contain_text("bound for Node C")
    fleet.click()
    game.give("Halt")
    expect(fleet).to_contain_text("at Node A")

    button(game.region("Amber's forces"), "Capitol Weight 3 at Amber's Start").click()
    expect(game.order).to_contain_text("Ends the game at 63You win")
    expect(game.order).not_to_contain_text("Gain")
    expect(button(game.order, "Fly here")).to_be_enabled()
    game.give("Fly here", quote="You will capture Amber's Capitol with a Fleet at Time 43")
    game.skip_to(43)
    expect(game.region("Amber")).to_contain_text("Out in 20")
    expect(game.page.get_by_role("status", name="A Capitol fell")).to_contain_text("by Time 63")
    expect(board(game)).to_contain_text("Capture by You at 50, 30, 30")
    game.play()
    expect(game.result).to_contain_text("You winConquest: Amber went too long without a Capitol.")
    expect_log(game, "You captured Amber's Forge 2 with a Fleet", "Your Fleet 4 crossed to Node A")


def test_an_offer_that_answers_ours_says_what_is_left_to_do(tabs):
    three = {"sides": sides([20, 30, 30], [30, 30, 30], [20, 30, 50])}
    game = TopoGoPage.create(tabs, ("me", "open", "open"), **RULES | three)
    game.rival({"order": "ally", "ally": 0})
    game.tab("Sides")
    button(game.rows.nth(1), "Offer Alliance").click()
    game.confirm("Offer Alliance")
    game.skip_to(1)
    expect(game.page.get_by_role("status", name="An offer")).to_contain_text("both offered")
    expect(game.rows.first).to_contain_text("Agreed with Amber: it begins when their stones meet")


def test_the_cards_of_an_offer_end_when_it_is_withdrawn(tabs):
    three = {"sides": sides([20, 30, 30], [30, 30, 30], [20, 30, 50])}
    game = TopoGoPage.create(tabs, ("me", "open", "open"), **RULES | three)
    offer = game.page.get_by_role("status", name="An offer")
    for time, order in enumerate(["ally", "break_alliance"]):
        game.others_give({"order": order, "ally": 0}, until=time + 1)
        game.skip_to(time + 1)
        expect(offer).to_have_count(int(order == "ally"))
    scrub(game, 0)
    expect(offer).to_contain_text("Amber offered you")


def test_alliances_and_signals_on_a_phone(tabs):
    three = {"level": 4, "sides": sides([20, 30, 30], [30, 30, 30], [20, 30, 50])}
    game = TopoGoPage.create(tabs, ("me", "open", "open"), PHONE, **RULES | three)
    game.rival({"order": "ally", "ally": 0}, {"order": "send", "to": [20, 30, 30], "weight": 0})
    game.skip_to(1)
    expect(game.page.get_by_role("status", name="An offer")).to_contain_text("Amber offered you")
    game.tab("Sides")
    game.click("Accept Alliance")
    game.confirm("Accept Alliance", quote="You will be allied with Amber at Time 11")
    game.click("Policies")
    game.order.get_by_label("Which").select_option(label="Relay no Signals")
    game.confirm("Relay")
    game.click("Policies")
    game.give("Don't counter")
    expect(game.rows.first).to_contain_text("Relays no SignalsSends no counter-Signals")
    game.skip_to(11)
    expect(game.rows.first).to_contain_text("Allied with Amber")

    capitol = game.row("Forces", "Capitol")
    capitol.click()
    game.give("Inform", Information=10, quote="Cost2989")
    expect(capitol).to_contain_text("Information 10")
    capitol.click()
    game.choose("Broadcast")
    expect(board(game)).to_contain_text("Planned Signal: reaches 100")
    game.confirm("Broadcast", quote="Violet's Capitol will resist your Signal at Time 31")
    game.skip_to(51)
    game.page.get_by_role("tabpanel").get_by_role("button", name="Capitol").last.click()
    game.give("Narrowcast", quote="You will capture Violet's Capitol with a Signal at Time 71")
    game.tab("Sides")
    game.click("Break Alliance")
    game.confirm("Break Alliance")
    game.skip_to(71)
    expect_log(game, "You broke the Alliance with Amber", "Capitol resisted your Signal")
    expect_log(game, "Violet's Forge 2 went with the Capitol, and is now your Forge")
    scrub(game, 51)
    expect(board(game)).to_contain_text("Alliance broken, now 0 from 20, 30, 30")
    scrub(game, 56)
    expect(board(game)).to_contain_text("Narrowcast, now 5 from 20, 30, 30, aimed at 20, 30, 50")
    expect(game.region("Violet")).to_contain_text("5056 to spend")


def test_a_route_through_the_bulk_has_a_fourth_coordinate_under_the_full_clock(tabs):
    bulk = {
        "level": 6,
        "clock": "full",
        "space": {"kind": "bulk", "size": [60, 60, 60], "k": 0.02, "branes": [0, 10], "depth": 40},
        "sides": sides([20, 30, 30, 0], [50, 30, 30, 0]),
        "nodes": [{"pos": [20, 50, 30, 10], "value": 2}, {"pos": [5, 5, 5, 0], "value": 1}],
    }
    game = TopoGoPage.create(tabs, **RULES | bulk)
    game.rival()
    game.click("Raid")
    for axis, value in zip("xyzw", (20, 30, 30, 25), strict=True):
        game.order.get_by_label(axis, exact=True).fill(str(value))
    expect(game.order).to_contain_text("Arrives25.05")
    press(game.page, "Tab", "s")
    game.skip_to(0.05)
    game.skip_to(25.05)
    expect(game.row("Forces", "Pair 3")).to_contain_text("at (20, 30, 30, 25)")


def test_stars_go_by_their_names(tabs):
    stars = {"level": 5, "nodes": [{"name": "Sirius", "pos": [20, 40, 30], "value": 2}]}
    game = TopoGoPage.create(tabs, board=True, **RULES | stars)
    game.node("Sirius").click()
    game.confirm("Send", quote="Send a Pair from your Start to Sirius")
    expect_log(game, "You sent Pair 3 to Sirius")
    game.page.get_by_role("application").focus()
    press(game.page, "j", "h", "Enter")
    expect(game.order.get_by_role("heading")).to_have_text("Your Capitol")
