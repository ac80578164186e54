"""One whole game in a second browser engine.

Playwright needs a Firefox of its own, so Marionette drives the stock one.
"""

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.marionette import Marionette

from tests.harness.api import ok
from tests.page import firefox
from tests.page.visitor import PATIENCE_MS

pytestmark = pytest.mark.firefox

_NOTE_ERRORS = "window.errors = []; addEventListener('error', ({ message }) => window.errors.push(message))"


class Window:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        passing = [NoSuchElementException, StaleElementException]
        return Wait(self.driver, PATIENCE_MS / 1000, ignored_exceptions=passing).until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def texts(self, selector):
        return [element.text for element in self.driver.find_elements(By.CSS_SELECTOR, selector)]

    def press(self, words):
        path = f"//*[self::button or self::option][contains(., '{words}') or @aria-label='{words}']"
        self.until(lambda: self.driver.find_element(By.XPATH, path)).click()

    def click_on(self, selector):
        """With the mouse, since an element's own `click` cannot reach a group in a drawing."""
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.click(self.find(selector)).perform()

    def run(self, script):
        return self.driver.execute_script(script, sandbox=None)

    def awaits_turn(self, beyond):
        """Wait for a version after `beyond` with a turn or the result. Return it, or None at the end."""
        self.find(f".table[aria-busy=false]:not([data-version='{beyond}']) :is(.status.yours, .result)")
        table = self.find(".table")
        return table.get_attribute("data-version") if self.texts(".status.yours") else None


@pytest.fixture
def window(tmp_path):
    driver = Marionette(
        bin=firefox.find() or pytest.fail(firefox.MISSING),
        port=0,
        headless=True,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "firefox.log"),
        prefs={"intl.accept_languages": "en"},
    )
    try:
        driver.start_session()
        yield Window(driver)
    finally:
        driver.cleanup()


def test_a_game_is_set_up_played_to_its_end_and_replayed(api, window):
    window.driver.navigate(api.url)
    for words in ("Photosynthesis", "Instant", "5 minutes a move", "Start"):
        window.press(words)
    assert window.find(".clock").get_attribute("data-left").startswith(("5:00", "4:"))
    window.run(_NOTE_ERRORS)

    version = None
    for _ in range(2):
        version = window.awaits_turn(version)
        window.click_on(".hex.target")
    while version := window.awaits_turn(version):
        window.press("End turn")

    game = ok(api.get(f"/v1/games/{window.driver.get_url().rpartition('/')[2]}"))
    scores = [str(score) for score in game["result"]["scores"]]
    assert game["result"]["reason"] not in ("resignation", "timeout")
    assert window.texts(".ranking b") == sorted(scores, key=int, reverse=True)
    assert window.run("return window.errors") == []

    window.press("Watch the replay")
    window.find(".scrubber [aria-label=End]").click()
    window.find(f".replay[data-version='{game['version']}']")
    assert window.texts(".chart b") == scores
