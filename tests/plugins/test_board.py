"""A plugin's own board, on the page."""

import pytest
from playwright.sync_api import expect

from tests.harness.api import HUMAN, Api, ai
from tests.harness.plugins import example
from tests.harness.processes import Server
from tests.page.visitor import Visitor

pytestmark = pytest.mark.plugins


def test_connect_four_is_played_on_its_board(browser):
    with Server(rules=example("connect_four")) as server:
        visitor, game = Visitor(browser, server.url), Api(server.url).create("connect_four", [HUMAN, ai()])
        page = visitor.sit(game)
        while visitor.awaits_turn():
            with visitor.moving():
                page.locator(".connect-four .column:enabled").first.click()
        expect(page.locator(".result")).to_be_visible()
        discs = sum(map(len, game.read()["state"]["columns"]))
        expect(page.locator(".connect-four .disc")).to_have_count(discs)
        assert visitor.faults == []
