"""The real server process, and browser tabs that notice what goes wrong in them."""

import json
import re
import subprocess
import sys

import httpx

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
SETTINGS = {
    "locale": "en-GB",
    "timezone_id": "UTC",
    "color_scheme": "light",
    "reduced_motion": "reduce",
}
LARGE_TEXT = {"font": "DejaVu Sans", "text_size": 20}
"""Add this to a device, as in ``PHONE | LARGE_TEXT``, for a wide font at 125%."""

GET_WEBGL = """const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return kind === "webgl2" ? %s : getContext.call(this, kind, options);
};"""
NO_DRAWING = """for (const call of ["clear", "drawElements", "drawElementsInstanced"])
    WebGL2RenderingContext.prototype[call] = () => {};"""
WEBGL = {
    "off": GET_WEBGL % "null",
    "blank": GET_WEBGL % "getContext.call(this, kind, { antialias: false })" + NO_DRAWING,
    "on": "",
}
"""Software WebGL is slow. TopoGo can be played from its lists with WebGL ``off``, and a ``blank``
board has its labels, camera and picking, but paints no pixels."""
FEW_WAKINGS = """if (location.host) localStorage["topogames.v1.topogo.wake"] ??=
    '{"idle": false, "resource": false, "last_call": false, "loss": true}';"""
"""Most tests let TopoGo's Time run on until something is lost, or is about to be."""


def set_text(page, font="DejaVu Sans Condensed", text_size=16):
    """Choose the font and its size as the browser's settings do. The default is Arial's width."""
    families = {"standard": font, "sansSerif": font, "fixed": "DejaVu Sans Mono"}
    browser = page.context.new_cdp_session(page)
    browser.send("Page.enable")
    browser.send("Page.setFontFamilies", {"fontFamilies": families})
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": text_size}})


class Server:
    """``topogames serve`` on loopback. Started again, it has the same port and database."""

    def __init__(self, folder):
        self.db = folder / "games.db"
        self._port = "0"

    def start(self):
        options = ["--port", self._port, "--db", str(self.db), "--no-browser"]
        command = [sys.executable, "-m", "topogames", "serve", *options]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        greeting = re.search(r"http://127\.0\.0\.1:(\d+)", self._process.stdout.readline())
        assert greeting, "the server did not start"
        self.url, self._port = greeting[0], greeting[1]
        self._client = httpx.Client(base_url=f"{self.url}/api", timeout=120, trust_env=False)

    def stop(self):
        self._client.close()
        self._process.terminate()
        self._process.communicate(timeout=120)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if self._process.returncode is None:
            self.stop()

    def api(self, path, body=None, token=None):
        # The server drops idle connections, and a request could cross with that.
        headers = {"Connection": "close"} | ({"Authorization": f"Bearer {token}"} if token else {})
        content = {"content": body} if isinstance(body, bytes) else {"json": body}
        method = "GET" if body is None else "POST"
        reply = self._client.request(method, path, headers=headers, **content)
        return reply.raise_for_status().json()


class Tabs:
    """Opens pages, each with its own storage, and collects their errors."""

    def __init__(self, browser, server):
        self.server = server
        self._browser = browser
        self._errors = []
        self._expected = []
        self._contexts = []

    def open(self, path="/", webgl="off", wakes=False, **options):
        """``options`` are Playwright's for a context, and those of `set_text`.

        With ``wakes``, TopoGo's Time stops for all that it does by default.
        """
        text = {key: options.pop(key) for key in LARGE_TEXT if key in options}
        defaults = DESKTOP | SETTINGS | {"base_url": self.server.url}
        context = self._browser.new_context(**defaults | options)
        self._contexts.append(context)
        # Only some systems have a sheet for sharing, and it adds buttons.
        context.add_init_script(f"delete Navigator.prototype.share; {WEBGL[webgl]}")
        if not wakes:
            context.add_init_script(FEW_WAKINGS)
        context.on("console", self._log)
        context.on("weberror", lambda error: self._errors.append(f"uncaught: {error.error}"))
        context.on("request", self._request)
        return self._page(context, path, text)

    def open_game(self, game, path=None, **options):
        """Open a game made through the API, or else ``path``, in a browser that has its token."""
        tokens = {"name": "topogames.v1.tokens", "value": json.dumps({game["id"]: game["token"]})}
        storage = {
            "cookies": [],
            "origins": [{"origin": self.server.url, "localStorage": [tokens]}],
        }
        return self.open(path or f"/game/{game['id']}", storage_state=storage, **options)

    def beside(self, page, path):
        """Another tab of the same browser, with the same storage."""
        return self._page(page.context, path, {})

    def _page(self, context, path, text):
        page = context.new_page()
        set_text(page, **text)
        page.goto(path)
        return page

    def expect_failed_request(self, cause):
        """Chromium logs each failed request. Allow those with this status or network error."""
        self._expected.append(f"Failed to load resource: .*{cause}")

    def expect_failed_socket(self):
        self._expected.append("WebSocket connection to .* failed")

    def _log(self, message):
        # A question about a game can cross with the game's end, and is then rightly refused.
        is_question = re.search(r"/(nodes|preview|offers)(\?|$)", message.location["url"])
        if message.type == "error" and not (is_question and "status of 409" in message.text):
            self._errors.append(message.text)

    def _request(self, request):
        if not request.url.startswith(f"{self.server.url}/"):
            self._errors.append(f"request to another origin: {request.url}")

    def close(self):
        """Close every page, and return the errors that were not expected."""
        for context in self._contexts:
            context.close()
        return [e for e in self._errors if not any(re.match(p, e) for p in self._expected)]


class SocketProxy:
    """Stands between the server and the sockets of a page, from the page's next load.

    While it is ``deaf`` the page hears nothing, and while it is ``mute`` the server hears nothing.
    """

    def __init__(self, page):
        self.deaf = self.mute = self._is_cut = False
        self.sent = []
        self._ends = []
        page.route_web_socket("**/socket", self._connect)

    def _connect(self, near):
        self._near = near
        self._ends.append(near)
        if self._is_cut:
            return
        far = near.connect_to_server()
        self._ends.append(far)

        def forward(text):
            self.sent.append(json.loads(text))
            if not self.mute:
                far.send(text)

        near.on_message(forward)
        far.on_message(lambda text: self.deaf or near.send(text))

    def refuse(self, status, message):
        """Answer the page's last request with an error."""
        last = next(sent["id"] for sent in reversed(self.sent) if "id" in sent)
        error = {"type": "error", "id": last, "status": status, "error": {"message": message}}
        self._near.send(json.dumps(error))

    def cut(self):
        """Drop the connections. New ones lead nowhere until ``mend``."""
        self._is_cut = True
        self._drop()

    def mend(self):
        self.deaf = self.mute = self._is_cut = False
        self._drop()

    def _drop(self):
        ends, self._ends = self._ends, []
        for end in ends:
            end.close()


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def mouse_drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def finger_drag(page, start, end):
    touch = page.context.new_cdp_session(page)
    middle = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
    for kind, (x, y) in [("touchStart", start), ("touchMove", middle), ("touchMove", end)]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
