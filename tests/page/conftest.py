"""A real Chromium. A test fails if any of its pages logs an error or asks another host for anything."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.page import chromium
from tests.page.visitor import PATIENCE_MS, Visitor

# Even without a screen, Chromium would load its address bar's pop-ups for each new profile.
_UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
_FLAGS = ["--disable-gpu", "--disable-quic", f"--disable-features={_UNUSED}"]

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    program = chromium.find()
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.MISSING)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def new_visitor(browser, server):
    """Each visitor has a browser profile of their own. Keywords go to Playwright's `new_context`."""
    visitors = []

    def arrive(**settings):
        visitors.append(Visitor(browser, **{"base_url": server.url} | settings))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()


@pytest.fixture(params=["en", "fr"])
def language(request):
    return request.param


@pytest.fixture
def speaker(new_visitor, language):
    """A visitor in each of the page's languages. `speaker.say(en, fr)` gives the words that they read."""
    return new_visitor(locale=language)
