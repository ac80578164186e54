"""Someone at a browser, with the steps that every game's tests take."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

PATIENCE_MS = 60_000
MARKUP = '<img src=x onerror="document.title=1"><b>$&'
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True}

_SETTLED = """(version) => {
    const table = document.querySelector(".table[aria-busy=false]");
    return table !== null && Number(table.dataset.version) > version;
}"""
_AWAITED = ".table[aria-busy=false] :is(.status.yours, .result)"


class Visitor:
    def __init__(self, browser, base_url, **settings):
        defaults = {"viewport": {"width": 1280, "height": 800}, "locale": "en", "reduced_motion": "reduce"}
        self.context = browser.new_context(base_url=base_url, **defaults | settings)
        self.context.set_default_timeout(PATIENCE_MS)
        self.language = (defaults | settings)["locale"]
        self.faults = []
        self._base_url = base_url
        self._tolerated = None
        self.context.on("weberror", lambda failure: self.faults.append(failure.error.stack))
        self.context.on("console", self._note_message)
        self.context.on("request", self._note_request)
        self.page = self.context.new_page()

    def _note_message(self, message):
        if message.type == "error" and not (self._tolerated and re.search(self._tolerated, message.text)):
            self.faults.append(f"{message.text} ({message.location['url']})")

    def _note_request(self, request):
        if not request.url.startswith((self._base_url, "data:", "blob:")):
            self.faults.append(f"a request left for {request.url}")

    def tolerate(self, pattern):
        """Chromium itself logs each refused or failed request, so a test that provokes one says so."""
        self._tolerated = pattern

    def sit(self, game, seat=0):
        """Open a game of the harness by a seat's link, or with `seat=None` to watch."""
        self.page.goto(f"/play/{game.id}" + ("" if seat is None else f"#token={game.tokens[seat]}"))
        expect(self.page.locator(".stage")).to_be_visible()
        return self.page

    def say(self, en, fr):
        return fr if self.language == "fr" else en

    def opens_setup(self, title):
        self.page.goto("/")
        self.button(re.compile(f"^{title}")).click()
        return self.page

    def starts(self):
        """Press Start, and return the id of the game that opens."""
        address = self.page.url
        start = self.button(self.say("Start", "Commencer"))
        self.page.get_by_role("dialog").locator(start).click()
        self.page.wait_for_url(lambda url: "/play/" in url and url != address)
        expect(self.page.locator(".table")).to_be_visible()
        return self.page.url.rpartition("/")[2]

    def finds_in_lobby(self, name):
        """Return a game's link, after as many presses of More as the games of other tests make necessary."""
        lobby = self.page.get_by_role("region", name=self.say("Lobby", "Salon"))
        rows, link = lobby.get_by_role("listitem"), lobby.get_by_role("link", name=name)
        expect(rows.first).to_be_visible()
        while not link.count():
            shown = rows.count()
            lobby.get_by_role("button", name=self.say("More", "Plus"), exact=True).click()
            expect(rows).not_to_have_count(shown)
        return link

    def saved(self, game_id):
        """What this browser keeps of a game."""
        return self.page.evaluate("id => JSON.parse(localStorage[`treering.game.${id}`])", game_id)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    @property
    def version(self):
        """The version of the game on screen."""
        return int(self.page.locator(".table").get_attribute("data-version"))

    def sees_beyond(self, version):
        self.page.wait_for_function(_SETTLED, arg=version)

    @contextmanager
    def moving(self):
        """What is done inside must make a move. It ends once the page shows that move."""
        version = self.version
        yield
        self.sees_beyond(version)

    def makes(self, game, move, point):
        """`point(page, move, document)` must make just this move for seat 0, on a page that is up to date."""
        document = game.read(0)
        self.sees_beyond(document["version"] - 1)
        with self.moving():
            point(self.page, move, document)
        made = [
            event.get("move") for event in game.events(0, after=document["version"]) if event["seat"] == 0
        ]
        assert next(filter(None, made)) == move

    def awaits_turn(self):
        """Wait for this seat's turn and return True, or for the end of the game and return False."""
        return "yours" in self.page.locator(_AWAITED).get_attribute("class")

    def fits_its_window(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
