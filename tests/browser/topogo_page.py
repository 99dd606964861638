"""TopoGo's game page, as a player works it."""

import re

from playwright.sync_api import expect

from tests.browser.harness import button

RULES = {
    "name": "small",
    "time_limit": 400,
    "space": {"size": [200, 200, 200]},
    "sides": [
        {"start": [20, 100, 100], "income": 0.1, "stock": 50},
        {"start": [180, 100, 100], "income": 0.1, "stock": 50},
    ],
    "nodes": [
        {"pos": [20, 150, 100], "value": 1},
        {"pos": [30, 160, 100], "value": 3},
        {"pos": [20, 60, 100], "value": 1},
        {"pos": [120, 100, 100], "value": 2},
    ],
}


class TopoGoPage:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.order = self.region("Order")
        self.timer = page.get_by_role("timer").locator("b")
        self.result = page.get_by_role("status", name="Result")
        self.rows = page.get_by_role("tabpanel").get_by_role("listitem")
        expect(self.timer).to_be_visible()

    @classmethod
    def create(cls, tabs, players=("me", "open"), device=None, **rules):
        """An open seat is taken by the test, which plays it through `rival`."""
        server = tabs.server
        body = {"game": "topogo", "ruleset": RULES | rules, "players": players, "seed": 1}
        made = server.api("/games", body)
        page = tabs.open("/games", **device or {})
        tokens = {made["id"]: made["token"]}
        page.evaluate("t => localStorage['topogames.v1.tokens'] = JSON.stringify(t)", tokens)
        page.goto(f"/game/{made['id']}")
        game = cls(page, server)
        if made["invite"]:
            game._rival = server.api(f"{game.path}/join", {"invite": made["invite"]})["token"]
        return game

    @property
    def path(self):
        return f"/games/{self.page.url.rpartition('/')[2]}"

    def stored(self):
        return self.server.api(self.path)

    def rival(self, *orders):
        """Give the second seat's orders now. From then on it only lets Time pass."""
        self._pass(self.stored(), orders)
        self.page.on("response", self._keep_passing)

    def _pass(self, state, orders=()):
        body = {"time": state["time"], "orders": orders, "until": RULES["time_limit"]}
        return self.server.api(f"{self.path}/orders", body, self._rival)

    def _keep_passing(self, response):
        if response.request.method == "POST" and "/orders" in response.url:
            state = self.stored()
            while 1 in state["to_act"]:
                state = self._pass(state)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def node(self, name):
        return self.rows.get_by_role("button", name=re.compile(rf"^Node {name}\b"))

    def click(self, name):
        button(self.page, name).click()

    def send(self, node=None):
        if node:
            self.node(node).click()
        self.order.get_by_role("button", name="Send").click()
        expect(self.order).to_have_count(0)

    def play(self, speed="16"):
        self.page.get_by_label("Speed").select_option(speed)
        self.click("Play")

    def skip_to(self, time):
        self.click("Next event")
        expect(self.timer).to_have_text(str(time))
