"""What the shell offers to a game's module, shown with a small module in place of Photosynthesis's."""

import pytest
from playwright.sync_api import expect

from tests.page.test_photosynthesis import forest_in_round_one
from tests.page.visitor import PHONE

MODULE = """
import { h } from "../../kit/dom.js";

export default {
  rules: ({ game }) => [`${game.seats.length} play.`, false, h("ul", h("li", "A legend"))],
  board: () => ({
    canShow: (event) => Boolean(event.move),
    view: ({ pointed }) => h("output", pointed ? pointed.move.cell.join() : "nothing"),
  }),
};
"""


@pytest.fixture
def page(api, new_visitor):
    visitor = new_visitor(**PHONE)
    visitor.page.route(
        "**/photosynthesis/game.js", lambda route: route.fulfill(body=MODULE, content_type="text/javascript")
    )
    return visitor.sit(forest_in_round_one(api))


def test_a_board_is_told_which_line_of_the_log_is_pointed_at_tapped_or_focused(page):
    lines, lit = page.locator(".log .pointable"), page.locator(".stage output")
    expect(lines).to_have_count(4)

    lines.nth(1).hover()
    expect(lit).to_have_text("-2,-1")
    page.mouse.move(0, 0)
    expect(lit).to_have_text("nothing")

    page.get_by_role("log").press("ArrowUp")
    expect(lit).to_have_text("3,-3")
    page.keyboard.press("ArrowUp")
    expect(lit).to_have_text("0,3")
    page.keyboard.press("Tab")
    expect(lit).to_have_text("nothing")

    lines.first.tap()
    expect(lit).to_have_text("-3,0")


def test_a_module_puts_this_games_rules_before_the_standard_ones(page):
    page.get_by_role("button", name="Rules").click()

    expect(page.locator(".rules > :nth-child(-n + 4)")).to_have_text(
        ["In this game", "2 play.", "A legend", "The standard rules"]
    )
