"""One whole game in a second browser engine. Playwright drives a stock Firefox through WebDriver BiDi."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness.api import ok
from tests.page import firefox

pytestmark = pytest.mark.firefox


@pytest.fixture(scope="module")
def browser():
    program = firefox.find() or pytest.fail(firefox.MISSING)
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(channel="moz-firefox", executable_path=program)
        yield browser
        browser.close()


def test_a_game_is_set_up_played_to_its_end_and_replayed(api, new_visitor):
    visitor = new_visitor(reduced_motion=None)
    page = visitor.opens_setup("Photosynthesis")
    assert "Firefox" in page.evaluate("navigator.userAgent")
    page.get_by_label("Computers’ pace").select_option(label="Instant")
    page.get_by_label("Clock").select_option(index=5)
    game = visitor.starts()
    expect(page.get_by_role("timer")).to_be_visible()

    for _ in range(2):
        assert visitor.awaits_turn()
        with visitor.moving():
            page.locator(".hex.target").last.click()
    while visitor.awaits_turn():
        with visitor.moving():
            visitor.button("End turn").click()

    result = ok(api.get(f"/v1/games/{game}"))["result"]
    expect(page.locator(".ranking b")).to_have_text([str(n) for n in sorted(result["scores"], reverse=True)])
    visitor.button("Watch the replay").click()
    visitor.button("End").click()
    expect(page.locator(".chart b")).to_have_text([str(score) for score in result["scores"]])
