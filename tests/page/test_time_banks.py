"""Setting a time bank, and seeing what is left of it."""

import re
import time

from playwright.sync_api import expect

from tests.harness.api import HUMAN, OPEN, ai, ok
from tests.page.visitor import PHONE

BANK = {"seconds": 600, "increment": 5}


def test_the_form_sets_a_time_bank_and_opens_with_it_next_time(api, speaker):
    page, say = speaker.opens_setup("Photosynthesis"), speaker.say
    words = say("10 minutes each, plus 5 seconds a turn", "10\xa0minutes chacun, plus 5\xa0secondes par tour")
    choice = page.get_by_label(say("Time bank", "Réserve de temps"))
    choice.select_option(index=2)

    game_id = speaker.starts()

    assert ok(api.get(f"/v1/games/{game_id}"))["time_bank"] == BANK
    speaker.button(say("Rules", "Règles")).click()
    expect(page.get_by_role("dialog")).to_contain_text(words)
    speaker.opens_setup("Photosynthesis")
    expect(choice.locator("option:checked")).to_have_text(words)


def test_each_seat_shows_its_time_left_and_only_the_running_one_counts_down(api, new_visitor):
    game = api.create(seats=[HUMAN, HUMAN | {"time_bank": {"seconds": 90}}, HUMAN, ai()], time_bank=BANK)
    visitor = new_visitor(**PHONE)
    visitor.page.clock.set_system_time(time.time() + 420)
    page = visitor.sit(game)
    clocks = page.get_by_role("list", name="Time banks").locator(".clock")

    expect(clocks).to_have_count(3)
    expect(clocks.nth(0)).to_have_attribute("data-left", re.compile(r"^9:[0-5][0-8]$"))
    assert [clock.get_attribute("data-left") for clock in clocks.all()[1:]] == ["1:30", "10:00"]
    assert visitor.fits_its_window()
    expect(visitor.button("Undo")).to_have_attribute("title", re.compile("with a clock"))

    left = -int(-game.play(1)["seats"][0]["time_left"] // 1)
    expect(clocks.nth(0)).to_have_attribute("data-left", f"{left // 60}:{left % 60:02}")
    expect(clocks.nth(1)).not_to_have_attribute("data-left", "1:30")

    page.goto(f"/replay/{game.id}?at=1")
    expect(clocks.nth(0)).to_have_attribute("data-left", "10:00")
    expect(page.get_by_role("timer")).to_have_count(0)


def test_the_lobby_shows_a_games_bank_and_your_games_the_time_left_on_your_turn(api, visitor):
    api.create(seats=[HUMAN | {"name": "Banker"}, OPEN], visibility="public", time_bank=BANK)
    page = visitor.sit(api.create(time_bank=BANK))

    page.goto("/")

    listed = visitor.finds_in_lobby("Banker")
    expect(listed).to_contain_text("10 minutes each, plus 5 seconds a turn")
    timer = page.get_by_role("region", name="Your games").get_by_role("timer")
    expect(timer).to_have_attribute("data-left", re.compile(r"^9:\d\d$"))
