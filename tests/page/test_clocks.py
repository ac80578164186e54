import re
import time

import pytest
from playwright.sync_api import expect

from tests.harness.api import HUMAN, ok

NORTH = HUMAN | {"name": "North"}


def others_move(game, seat):
    """Wait until `seat` is to move, and make its move."""
    document = game.wait_for(lambda document: document["to_move"] == [seat], seat)
    ok(game.move(seat, document["you"]["legal_moves"][0]))


def test_a_player_is_told_what_the_computer_played_and_warned_before_the_third_miss(api, speaker):
    game, say = api.create(seats=[NORTH | {"move_seconds": 0.2}, HUMAN, HUMAN]), speaker.say
    page = speaker.sit(game)
    notice = page.locator(".stand-in")

    def played(by):
        return [event["text"] for event in game.events(text=speaker.language) if event.get("by") == by]

    game.wait_for(lambda document: document["to_move"] == [1])
    expect(notice).to_contain_text(say("the computer played for you", "l’ordinateur a joué pour vous"))
    expect(notice.locator("li")).to_have_text(played("timeout"))
    expect(notice).to_contain_text(say("three times in a row", "troisième fois de suite"))
    expect(page.locator(".log li:has(.played-by)")).to_have_text(
        [f"{say('Computer, as time ran out', 'L’ordinateur, temps écoulé')} {played('timeout')[0]}"]
    )

    others_move(game, 1)
    others_move(game, 2)
    game.wait_for(lambda document: document["to_move"] == [1])
    page.reload()
    expect(notice).to_contain_text(say("once more, you resign", "À la prochaine, vous abandonnez"))
    expect(notice.locator("li")).to_have_text(played("timeout")[1:])

    others_move(game, 1)
    others_move(game, 2)
    expect(notice).to_contain_text(say("you have resigned", "vous avez abandonné"))
    game.wait_for(lambda document: document["to_move"] == [1])
    mark = say("Computer, after resignation", "L’ordinateur, après abandon")
    expect(page.locator(".log li", has_text=mark)).to_have_text([f"{mark} {it}" for it in played("takeover")])


def test_it_is_not_your_turn_while_the_computer_has_it_and_your_own_move_clears_the_notice(api, speaker):
    game = api.create(seats=[NORTH | {"move_seconds": 0.05}, HUMAN], ai_delay_ms=60_000)
    page, say = speaker.sit(game), speaker.say

    expect(page.get_by_role("status")).to_have_text(
        say("The computer is playing for you", "L’ordinateur joue pour vous")
    )
    expect(page.locator(".stand-in")).to_be_visible()
    with speaker.moving():
        page.locator(".hex.target").first.click(force=True)
    expect(page.locator(".stand-in")).to_have_count(0)


def test_a_seat_that_resigned_is_not_asked_to_move(api, speaker):
    game, say = api.create(seats=[NORTH, HUMAN, HUMAN], ai_delay_ms=60_000), speaker.say
    ok(game.post("/resign", 0, {}))

    page = speaker.sit(game)

    expect(page.locator(".stand-in")).to_contain_text(say("You have resigned", "Vous avez abandonné"))
    expect(page.get_by_role("status")).to_contain_text(say("Waiting for North", "On attend North"))
    expect(page.locator(".hex.target")).to_have_count(0)


@pytest.mark.parametrize("minutes_fast", [7, -7])
def test_the_time_left_is_the_servers_whatever_the_devices_clock_says(minutes_fast, api, speaker):
    speaker.page.clock.set_system_time(time.time() + minutes_fast * 60)

    page = speaker.sit(api.create(move_seconds=600))

    expect(page.get_by_role("timer")).to_have_attribute("data-left", re.compile(r"^(10:0[01]|9:\d\d)$"))
