"""Chromium as a phone on a club's Wi-Fi."""

import shutil
from itertools import pairwise

from axe_playwright_python.sync_playwright import Axe

HOST = "club.test"
"""Not localhost, which browsers trust as they would https."""
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
_FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


def launch(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)


class Phone:
    """A browser with cookies of its own. It counts gestures, and notes what pages complain of."""

    def __init__(self, browser, server, width=390, height=844, **options):
        self.context = browser.new_context(
            base_url=f"http://{HOST}:{server.port}",
            viewport={"width": width, "height": height},
            **{"has_touch": True, "is_mobile": True} | options,
        )
        self.page = self.context.new_page()
        self.gestures = 0
        self.complaints = []
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("console", self._heard)
        self._devtools = self.context.new_cdp_session(self.page)

    def _heard(self, message):
        if "Content Security Policy" in message.text:
            self.complaints.append(message.text)

    def open(self, path):
        self.page.goto(path)
        return self

    @property
    def token(self):
        return self.page.url.partition("?")[0].split("/")[4]

    def settle(self):
        """Wait until all that was sent is saved and shown."""
        self.page.locator("body:not([data-busy])").wait_for(state="attached")

    def tap(self, target, *, exact=False):
        """A locator, or the button or link of that name."""
        if isinstance(target, str):
            button, link = (
                self.page.get_by_role(role, name=target, exact=exact) for role in ("button", "link")
            )
            target = button.or_(link)
        self.gestures += 1
        target.tap()
        self._rest()

    def type(self, label, text):
        self.gestures += 1
        self.page.get_by_label(label, exact=True).fill(str(text))

    def tap_at(self, point):
        self.gestures += 1
        self.page.touchscreen.tap(*point)
        self._rest()

    def touch(self, event, *points):
        """One step of a gesture: Start, Move or End."""
        fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        self._devtools.send(
            "Input.dispatchTouchEvent", {"type": f"touch{event}", "touchPoints": fingers}
        )

    def drag(self, *points, steps=5):
        self.gestures += 1
        self.touch("Start", points[0])
        for start, end in pairwise(points):
            for n in range(1, steps + 1):
                self.touch(
                    "Move", [a + (b - a) * n / steps for a, b in zip(start, end, strict=True)]
                )
        self.touch("End")
        self._rest()

    def pinch(self, centre, start, end, steps=5):
        """Two fingers, from one distance apart to another."""
        self.gestures += 1
        x, y = centre
        for n in range(steps + 1):
            half = (start + (end - start) * n / steps) / 2
            self.touch("Move" if n else "Start", (x - half, y), (x + half, y))
        self.touch("End")

    def _rest(self):
        self.settle()
        # A game takes a second tap on the same spot within this time for a bounce.
        self.page.wait_for_timeout(360)

    def faults(self, only=None):
        """Sideways scrolling, and axe's serious findings by all its rules or `only` one."""
        options = {"resultTypes": ["violations"]} | ({"runOnly": [only]} if only else {})
        found = Axe().run(self.page, options=options).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        named = [(each["id"], each["nodes"][0]["html"]) for each in serious]
        return named + ["scrolls sideways"] * self.scrolls_sideways()

    def scrolls_sideways(self):
        return self.page.evaluate(
            """() => [document.documentElement, document.querySelector("#panel")]
                .some((box) => box && box.scrollWidth > box.clientWidth)"""
        )
