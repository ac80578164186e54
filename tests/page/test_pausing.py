"""Pausing a game, and resuming it."""

import pytest
from playwright.sync_api import expect

from tests.harness.api import HUMAN, ok
from tests.page.visitor import PHONE
from treering.games import KINDS


def test_the_host_pauses_and_resumes_and_the_others_see_it(api, new_visitor, language):
    name = f"Paused in {language}"
    game = api.create(seats=[HUMAN | {"name": name}, HUMAN], move_seconds=600, visibility="public")
    host, player = new_visitor(locale=language, **PHONE), new_visitor(locale=language)
    say, page = host.say, player.sit(game)
    host.sit(game, "host")
    expect(player.button("Pause")).to_have_count(0)

    host.button("Pause").click()

    expect(page.locator(".status")).to_have_text(say("Paused", "En pause"))
    expect(page.locator(".hex.target, [role=timer]")).to_have_count(0)
    assert host.fits_its_window()
    page.goto("/")
    own = page.get_by_role("region", name=say("Your games", "Vos parties")).get_by_role("link", name=name)
    for row in (own, player.finds_in_lobby(name)):
        expect(row.locator("em")).to_have_text(say("Paused", "En pause"))
    row.click()

    host.button(say("Resume", "Continuer")).click()

    expect(page.locator(".status.yours")).to_be_visible()
    with player.moving():
        page.locator(".hex.target").first.click()


@pytest.mark.parametrize("kind", KINDS)
def test_every_board_takes_a_pause_in_its_players_turn(api, visitor, kind):
    game = api.create(kind, seed=1, time_bank={"seconds": 600})
    page = visitor.sit(game, game.play(5)["to_move"][0])

    ok(game.post("/pause", "host"))
    expect(page.locator(".status")).to_have_text("Paused")
    ok(game.post("/resume", "host"))
    expect(page.locator(".status.yours")).to_be_visible()
