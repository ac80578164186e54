"""What Daybreak's table tells a player who does not know the game."""

import pytest
from playwright.sync_api import expect

from tests.harness.api import HUMAN, ok
from tests.page.test_daybreak import DONE, in_local_phase, with_first_action, workshop
from tests.page.visitor import PHONE
from treering.games.daybreak.pack.format import PACKS
from treering.games.records import plain

_LINES = """names => names.map(name => {
    const range = document.createRange();
    range.selectNode(document.createTreeWalker(name, NodeFilter.SHOW_TEXT).nextNode());
    return range.getClientRects().length;
})"""


@pytest.mark.parametrize("part", [".held .project", ".stack .project"])
def test_done_is_off_while_a_move_is_half_made(api, visitor, part):
    page = visitor.sit(with_first_action(api, limit=1, effects=[{"type": "remove", "what": "any_emission"}]))

    page.locator(part).first.click()
    expect(visitor.button("Done")).to_be_disabled()

    visitor.button("Cancel").click()
    expect(visitor.button("Done")).to_be_enabled()


@pytest.mark.parametrize(
    ("effect", "en", "fr"),
    [
        ({"type": "remove", "what": "any_emission"}, "an emission", "une émission"),
        ({"type": "add", "what": "any_resilience"}, "a resilience", "une résilience"),
    ],
)
def test_the_prompt_says_what_is_to_be_chosen_on_the_board(api, speaker, effect, en, fr):
    page = speaker.sit(with_first_action(api, limit=1, effects=[effect]))

    page.locator(".stack .project").first.click()

    expect(page.get_by_role("status")).to_contain_text(speaker.say(en, fr))


def test_the_rules_and_the_rounds_end_turn_cubes_into_degrees(api, speaker):
    pack = workshop() | {"thermometer": {"start": 1, "step": 0.25, "bands": 8}}
    game = in_local_phase(api, options={"pack": pack})
    page = speaker.sit(game)
    band = speaker.say("10 cubes, and adds 0.25 °C", "10 cubes, et ajoute 0,25 °C")

    speaker.button(speaker.say("Rules", "Règles")).click()
    expect(page.get_by_role("dialog")).to_contain_text(band)
    page.keyboard.press("Escape")

    for seat in (1, 0):
        ok(game.move(seat, DONE))
    expect(page.locator(".recap")).to_contain_text(band)


@pytest.mark.parametrize(("name", "whole"), [("Disinformation", True), ("W" * 40, False)])
def test_a_shared_cards_name_is_broken_only_if_no_card_could_hold_it(api, new_visitor, name, whole):
    pack = plain(PACKS["earth"]())
    for card in pack["crises"] + pack["global_projects"]:
        card["name"] = {"en": name}
    game = api.create("daybreak", [HUMAN] * 3, seed=4, options={"pack": pack})
    while len(game.read()["state"]["global_projects"]) < 2:
        game.play(moves=1, choose=lambda moves: moves[-1])
    visitor = new_visitor(**PHONE)
    headers = visitor.sit(game).locator(".world .tile header")

    assert [lines == 1 for lines in headers.evaluate_all(_LINES)] == [whole] * 3
    assert headers.evaluate_all("all => all.map(each => each.scrollWidth - each.clientWidth)") == [0] * 3
    assert visitor.fits_its_window()
