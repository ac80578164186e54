import re

import pytest
from playwright.sync_api import expect

from tests.harness.api import HUMAN, ai, ok
from tests.page.visitor import PHONE

SET_UP = [(0, [-3, 0]), (1, [-2, -1]), (0, [0, 3]), (1, [3, -3])]


def forest_in_round_one(api):
    game = api.create()
    for seat, cell in SET_UP:
        ok(game.move(seat, {"type": "place", "cell": cell}))
    return game


def hex_at(page, q, r):
    return page.locator(f'.hex[data-cell="{q},{r}"]')


def click_on(hexagon):
    """A tree may stand between the pointer and its hex, and then takes the click for it."""
    hexagon.click(force=True)


def cells(page, selector):
    return {tuple(cell) for cell in page.locator(selector).evaluate_all(_CELLS)}


_CELLS = "hexes => hexes.map(hex => hex.dataset.cell.split(',').map(Number))"


def test_a_game_is_played_to_its_end_by_clicking(api, visitor):
    game = api.create(seats=[HUMAN, ai()])
    page = visitor.sit(game)

    def tend(cell, verb):
        click_on(hex_at(page, *cell))
        with visitor.moving():
            visitor.button(re.compile(f"^{verb} ")).click()

    while visitor.awaits_turn():
        document = game.read(0)
        moves = {move["type"]: move for move in document["you"]["legal_moves"]}
        felled = document["state"]["players"][0]["tokens"]
        large = {"type": "buy", "piece": "large"} in document["you"]["legal_moves"]
        if "place" in moves:
            with visitor.moving():
                page.locator(".hex.target").first.click()
        elif "collect" in moves:
            tend(moves["collect"]["cell"], "Collect")
        elif "grow" in moves and not felled:
            tend(moves["grow"]["cell"], "Grow")
        else:
            with visitor.moving():
                visitor.button(re.compile("^Buy, large" if large and not felled else "^End turn")).click()

    final = game.read()
    assert final["state"]["round"] == 18
    by_rank = sorted(final["result"]["scores"], reverse=True)
    expect(page.locator(".ranking b")).to_have_text([str(score) for score in by_rank])
    player = final["state"]["players"][0]
    expect(page.locator(".grove.seat-0 .sum")).to_have_text(
        f"{player['score']} from 1 token + {player['light'] // 3} for {player['light']} light left"
    )


def test_a_chosen_tree_shows_where_it_can_plant(api, visitor):
    game = forest_in_round_one(api)
    page = visitor.sit(game)

    click_on(hex_at(page, -3, 0))
    assert cells(page, ".hex.target") == {(-2, 0), (-3, 1)}

    with visitor.moving():
        click_on(hex_at(page, -2, 0))
    assert game.events()[-1]["move"] == {"type": "plant", "from": [-3, 0], "to": [-2, 0]}
    assert cells(page, ".hex.used") == {(-3, 0), (-2, 0)}


def test_shadows_are_shown_for_this_round_and_the_next(api, visitor):
    page = visitor.sit(forest_in_round_one(api))
    assert cells(page, ".hex.shaded") == {(-2, 0), (-1, -1)}

    visitor.button("Next round").click()
    assert cells(page, ".hex.shaded") == {(-3, 1), (-2, 0), (3, -2)}


def test_the_forest_is_played_by_keyboard(api, visitor):
    game = forest_in_round_one(api)
    page = visitor.sit(game)

    hex_at(page, -3, 0).focus()
    with visitor.moving():
        for key in ("Enter", "ArrowRight", "Enter"):
            page.keyboard.press(key)

    assert game.events()[-1]["move"] == {"type": "plant", "from": [-3, 0], "to": [-2, 0]}


def test_a_click_on_a_crown_hits_that_tree_and_not_the_hex_behind_it(api, visitor):
    game = forest_in_round_one(api)
    wanted = [{"type": "grow", "cell": [0, 3]}, {"type": "buy", "piece": "large"}, {"type": "end_turn"}]
    while not any(move["type"] == "collect" for move in game.read(0)["you"]["legal_moves"]):
        game.play(1, choose=lambda moves: next(move for move in wanted if move in moves))
    page, version = visitor.sit(game), game.read()["version"]
    click_on(hex_at(page, 0, 3))
    assert (1, 2) in cells(page, ".hex.target")

    tree = page.locator('[data-piece="0,3"] .figure').bounding_box()
    crown = {"x": tree["x"] + tree["width"] * 0.72, "y": tree["y"] + tree["height"] * 0.22}
    behind = "({ x, y }) => document.elementsFromPoint(x, y).map(part => part.closest('.hex')?.dataset.cell)"
    assert "1,2" in page.evaluate(behind, crown)
    page.mouse.click(**crown)

    expect(page.locator(".hex.chosen")).to_have_count(0)
    assert game.read()["version"] == version


def test_a_line_of_the_log_lights_its_hexes_and_on_a_phone_brings_them_into_sight(api, new_visitor):
    game = forest_in_round_one(api)
    ok(game.move(0, {"type": "plant", "from": [-3, 0], "to": [-2, 0]}))
    page = new_visitor(**PHONE).sit(game)

    page.locator(".log .pointable").last.tap()

    expect(hex_at(page, -2, 0)).to_be_in_viewport()
    assert cells(page, ".hex.pointed") == {(-3, 0), (-2, 0)}


def test_the_panel_knows_the_cap_on_light_and_adds_up_the_final_score(api, visitor):
    game = forest_in_round_one(api)
    page, panel = visitor.sit(game), visitor.page.locator(".grove.seat-0")

    def pass_turns(turns):
        return game.play(turns, choose=lambda _: {"type": "end_turn"})

    assert pass_turns(22)["state"]["players"][0]["light"] == 20
    expect(panel.locator(".coming")).to_have_text(re.compile(r"^\+0 next round \(\d lost: 20 at most\)"))

    assert pass_turns(None)["result"]["scores"][0] == 6
    expect(panel.locator(".points")).to_have_text("6 pts")
    expect(panel.locator(".sum")).to_have_text("6 for 20 light left")
    expect(page.locator(".coming")).to_have_count(0)


def test_the_prompt_names_all_that_the_chosen_piece_can_do(api, speaker):
    game = forest_in_round_one(api)
    page = speaker.sit(game)

    def expect_prompt(cell, en, fr):
        speaker.sees_beyond(game.read()["version"] - 1)
        page.keyboard.press("Escape")
        click_on(hex_at(page, *cell))
        expect(page.get_by_role("status")).to_contain_text(speaker.say(en, fr))

    expect_prompt((-3, 0), "Grow it, or plant", "Faites-la grandir, ou semez")
    ok(game.move(0, {"type": "plant", "from": [-3, 0], "to": [-2, 0]}))
    expect_prompt((0, 3), "Click a marked hex", "Cliquez une case marquée")
    expect_prompt((-2, 0), "can do nothing now", "ne peut rien faire")

    game.play(3, choose=lambda _: {"type": "end_turn"})
    expect_prompt((-2, 0), "Grow it, or choose another", "Faites-la grandir, ou choisissez")
    ok(game.move(0, {"type": "plant", "from": [0, 3], "to": [0, 2]}))
    game.play(1, choose=lambda _: {"type": "end_turn"})
    expect_prompt((0, 3), "Grow it, or buy a seed", "Faites-la grandir, ou achetez")


def test_on_a_phone_the_switch_says_that_it_is_for_shadows(api, new_visitor):
    page = new_visitor(**PHONE).sit(forest_in_round_one(api))

    expect(page.get_by_role("group", name="Shadows").get_by_text("Shadows")).to_be_visible()


@pytest.mark.parametrize("seats", [2, 3])
def test_the_rules_explain_an_empty_pile_of_four_leaves(api, speaker, seats):
    game = api.create(seats=[HUMAN] * seats)
    page = speaker.sit(game)

    speaker.button(speaker.say("Rules", "Règles")).click()

    rules = page.get_by_role("dialog")
    expect(rules).to_contain_text(speaker.say("next pile down", "pile inférieure"))
    explained = speaker.say("no 4-leaf tokens", "pas de jetons à 4 feuilles") in rules.inner_text()
    assert explained == (not game.read()["state"]["piles"][-1]["tokens"])
