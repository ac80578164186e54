"""The end of a round of Daybreak, as the page tells it."""

from playwright.sync_api import expect

from tests.harness.api import HUMAN, ai, ok
from tests.page.test_daybreak import DONE, in_local_phase, read_round_end, workshop
from tests.page.visitor import PHONE


def last_of(game, kind):
    return [event for event in game.events(text="en") if event["type"] == kind][-1]


def expect_real_emissions(page, game):
    settled, forecast = last_of(game, "emissions_settled")["data"], game.read()["state"]["forecast"]
    real = [str(settled["emitted"]), str(settled["capacity"])]
    assert real != [str(forecast["emitted"]), str(forecast["capacity"])]
    expect(page.locator(".forecast strong")).to_have_text(real)


def test_a_player_is_walked_through_emissions_the_die_every_crisis_and_growth(api, visitor):
    game = in_local_phase(api)
    ok(game.move(1, DONE))
    page, version = visitor.sit(game), game.read()["version"]
    ok(game.move(0, DONE))
    events = game.events(after=version, text="en")
    sheet = page.get_by_role("region", name="End of round 1")

    settled = last_of(game, "emissions_settled")["data"]
    figures = [str(settled["emitted"]), str(settled["capacity"]), f"+{settled['thermometer']}"]
    expect(sheet.locator(".balance strong")).to_have_text(figures)
    visitor.button("Next: The planetary die").click()
    page.reload()

    # The first crisis fills a band, which adds a roll.
    told = []
    for step in ("The planetary die", "Crises", "The planetary die", "Crises", "Growth"):
        expect(sheet.locator("h3")).to_have_text(step)
        for line in sheet.locator(".entry > p, .entry header i").all_inner_texts():
            text, _, times = line.partition(" ×")
            told += [text] * int(times or 1)
        page.keyboard.press("Enter")

    expect(sheet).to_be_hidden()
    kinds = ("die_rolled", "crisis_resolved", "board_changed", "planet_changed", "demand_grew")
    happened = [event["text"] for event in events if event["type"] in kinds]
    assert [line for line in told if line in happened] == happened
    assert "(2)" not in " ".join(told + page.locator(".log li").all_inner_texts())
    assert told.count("was face down") == sum(event["type"] == "crisis_resolved" for event in events) - 1


def test_on_a_phone_the_rounds_end_comes_into_sight_and_more_taps_give_up_nothing(api, new_visitor):
    game, visitor = in_local_phase(api, seats=[HUMAN, ai("easy")]), new_visitor(locale="fr", **PHONE)
    game.wait_for(lambda game: game["to_move"] == [0])
    page = visitor.sit(game)
    done = visitor.button("Terminé")
    done.scroll_into_view_if_needed()
    spot = done.bounding_box()

    done.tap()
    visitor.button("Finir la manche").tap()
    version = game.wait_for(lambda game: game["state"]["round"] == 2 and game["to_move"] == [0])["version"]
    visitor.sees_beyond(version - 1)
    expect(page.get_by_role("region", name="Fin de la manche 1")).to_be_in_viewport(ratio=1)
    page.touchscreen.tap(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
    read_round_end(page)
    done.tap()

    expect(page.get_by_role("dialog", name="Finir la manche 2 sans rien jouer")).to_be_visible()
    assert game.read()["version"] == version


def test_a_crisis_that_asks_a_question_shows_the_emissions_once_and_then_the_rest(api, visitor):
    pack = workshop()
    for crisis in pack["crises"]:
        crisis["effects"] = [{"type": "remove", "what": "trees"}, *crisis["effects"]]
    game = in_local_phase(api, options={"pack": pack, "powers": ["europe", "china"]})
    for seat in (0, 1):
        ok(game.move(seat, DONE))
    page = visitor.sit(game)
    assert game.read()["state"]["phase"] == "crisis"

    expect_real_emissions(page, game)
    assert page.locator(".coming").bounding_box() == page.locator("rect.mercury").bounding_box()

    visitor.button("Skip").click()
    with visitor.moving():
        page.locator(".token.target").first.click()
    while game.read()["to_move"] == [1]:
        game.play(1)
    expect(page.locator(".recap h3")).to_have_text(["Crises"])
    expect(page.locator(".recap .entry")).to_have_count(1)


def test_a_win_shows_the_figures_that_won_it(api, visitor):
    pack = workshop()
    for sinks in pack["sinks"]:
        sinks["trees"] = 60
    for crisis in pack["crises"]:
        crisis["effects"] = [{"type": "remove", "what": "trees", "amount": 10}]
    game = in_local_phase(api, options={"pack": pack})
    page = visitor.sit(game)
    for seat in (0, 1):
        ok(game.move(seat, DONE))
    assert game.read()["result"]["reason"] == "drawdown"
    assert not game.read()["state"]["forecast"]["drawdown"]

    expect_real_emissions(page, game)
    expect(page.locator(".outlook")).to_contain_text("Drawdown!")
    expect(page.locator(".recap h3")).to_have_text(["Emissions", "Crises"])


def test_a_question_left_open_from_one_round_does_not_give_up_the_next(api, visitor):
    game = in_local_phase(api)
    page = visitor.sit(game)
    expect(page.locator(".log li").first).to_be_attached()
    visitor.button("Done").click()
    version = game.play(3, choose=lambda moves: moves[-1])["version"]
    visitor.sees_beyond(version - 1)
    assert DONE in game.read(0)["you"]["legal_moves"]

    visitor.button("End the round").click()

    visitor.sees_beyond(version - 1)
    assert game.read()["version"] == version
