import random
import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.harness.api import HUMAN, ai, ok
from tests.harness.waiting import wait_until

SEASONS = ("spring", "summer", "autumn", "winter")


def played_until(api, condition, ai_delay_ms=0, saved=(), **options):
    """A game between two people who never call, at the first point where seat 0's document fits."""
    game = api.create("solstice", seed=5, options=options, ai_delay_ms=ai_delay_ms)
    rng = random.Random(5)

    def card_if_any(moves):
        cards = [move for move in moves if move["type"] == "play" and move["card"] not in saved]
        return rng.choice(cards or [move for move in moves if move["type"] not in ("play", "call", "catch")])

    while not condition(document := game.read(0)):
        assert document["status"] == "running"
        game.play(1, choose=card_if_any)
    return game, document


def may(document, **fields):
    return [move for move in document["you"]["legal_moves"] if fields.items() <= move.items()]


def press_keys_for(move, page):
    if move["type"] == "play":
        chosen = page.locator(".hand [aria-selected=true]")
        while chosen.get_attribute("data-card") != move["card"]:
            page.keyboard.press("ArrowRight")
    if key := {"play": "Enter", "draw": "p", "keep": "g", "call": "s", "catch": "c"}.get(move["type"]):
        page.keyboard.press(key)
    if move.get("season"):
        page.keyboard.press(str(SEASONS.index(move["season"]) + 1))


def test_a_game_is_played_by_keys_alone_with_a_reload_halfway(api, visitor):
    game = api.create("solstice", seed=3, options={"target": 1})
    page, rng, made = visitor.sit(game), random.Random(1), []

    while (document := game.read(0))["status"] == "running":
        if document["to_move"] == [1]:
            game.play(1, choose=lambda moves: next(m for m in moves if m["type"] != "catch"))
            continue
        if len(made) == 6:
            page.reload()
        visitor.sees_beyond(document["version"] - 1)
        wanted = ("catch", "call", "choose_season", "play", "keep", "draw")
        # Drawing first makes sure that the keys for drawing and keeping are used.
        order = ("keep", "draw") if len(made) < 2 else wanted
        made.append(rng.choice(next(moves for kind in order if (moves := may(document, type=kind)))))
        with visitor.moving():
            press_keys_for(made[-1], page)

    assert [event["move"] for event in game.events() if event.get("move") and event["seat"] == 0] == made
    assert {move["type"] for move in made} >= {"play", "draw", "keep", "call"}
    assert any(move.get("season") for move in made)
    expect(page.get_by_role("region", name="Final score")).to_be_visible()


def test_a_game_against_the_computer_is_played_to_its_end_by_clicking(api, visitor):
    game = api.create("solstice", [HUMAN, ai("medium")], seed=2, options={"target": 1, "auto_call": True})
    page = visitor.sit(game)

    while visitor.awaits_turn():
        with visitor.moving():
            page.locator(".hand .fits, .pile.urged").last.click(position={"x": 12, "y": 30})
            if page.locator(".seasons").count():
                visitor.button("Winter").click()

    scores = sorted(game.read()["result"]["scores"], reverse=True)
    expect(page.locator(".ranking b")).to_have_text([str(score) for score in scores])
    (ended,) = (event for event in game.events() if event["type"] == "deal_ended")
    expect(page.locator(f".recap tr.seat-{ended['seat']} td")).to_have_text(
        ["–", f"+{ended['data']['points']}", str(scores[0])]
    )


def test_cards_that_cannot_be_played_are_dimmed_and_named_in_french(api, new_visitor):
    def has_a_choice(document):
        hand = document["state"]["players"][0]["hand"]
        return "storm" in hand and 1 < len({move["card"] for move in may(document, type="play")}) < len(
            set(hand)
        )

    game, document = played_until(api, has_a_choice)
    page = new_visitor(locale="fr-CA").sit(game)

    dimmed = page.locator(".hand .dimmed").evaluate_all("cards => cards.map(card => card.dataset.card)")
    hand = document["state"]["players"][0]["hand"]
    assert dimmed == [card for card in hand if not may(document, card=card)]
    expect(page.get_by_role("option", name="Tempête +4").first).to_be_visible()
    expect(page.get_by_role("log")).to_contain_text(game.events(0, text="fr")[-1]["text"])


def test_a_portrait_catches_and_the_button_calls(api, visitor):
    for kind, name in (("catch", "Catch Seat 1"), ("call", "Solstice!")):
        game, _ = played_until(api, lambda document, kind=kind: may(document, type=kind))
        visitor.sit(game)
        with visitor.moving():
            visitor.button(name).click()
        assert [event["move"]["type"] for event in game.events() if event.get("move")][-1] == kind


def test_a_deals_score_stays_up_through_moves_and_reloads_until_it_is_put_away(api, visitor):
    game, document = played_until(api, lambda document: document["state"]["deal"] == 2)
    (ended,) = (event for event in game.events() if event["type"] == "deal_ended")
    page = visitor.sit(game)
    score = page.get_by_role("region", name=re.compile("the deal"))

    assert document["to_move"] == [1]
    with visitor.moving():
        ok(game.move(1, {"type": "draw"}))
    expect(score).to_contain_text(f"+{ended['data']['points']}")
    page.reload()
    expect(score).to_be_visible()

    wait_until(lambda: page.keyboard.press("Escape") or score.is_hidden())
    expect(page.get_by_role("listbox", name="Your hand")).to_be_focused()
    page.reload()
    expect(page.get_by_role("log")).to_contain_text("Deal 2 begins.")
    expect(score).to_be_hidden()


def test_the_next_deal_stands_still_until_the_score_is_read_and_then_shows_what_was_missed(api, visitor):
    game, _ = played_until(api, lambda document: document["state"]["deal"] == 2, ai_delay_ms=1000)
    visitor.page.clock.install()
    page = visitor.sit(game)
    held, newest = page.locator(".opponents .held b"), page.locator(".log li").last
    expect(page.locator(".recap")).to_be_visible()
    dealt, line = int(held.inner_text()), newest.inner_text()

    for move in ("draw", "keep"):
        with visitor.moving():
            ok(game.move(1, {"type": move}))
    expect(held).to_have_text(str(dealt))
    expect(newest).to_have_text(line)

    page.clock.pause_at(datetime.now().astimezone() + timedelta(seconds=5))
    visitor.button("Next deal").click()
    page.clock.run_for(1000)
    expect(held).to_have_text(str(dealt + 1))
    expect(page.locator(".pile")).to_be_disabled()
    page.clock.run_for(1000)
    expect(page.locator(".pile")).to_be_enabled()
    expect(newest).to_have_text(game.events(0, text="en")[-1]["text"])


def test_a_call_neither_replaces_the_prompt_nor_closes_the_choice_of_season(api, visitor):
    def may_call_before_a_wild_card(document):
        wild = may(document, type="play", season="winter")
        return wild and may(document, type="call") and document["state"]["players"][0]["cards"] == 2

    game, document = played_until(api, may_call_before_a_wild_card, saved=["rainbow"])
    page, (move, *_) = visitor.sit(game), may(document, type="play", season="winter")
    expect(page.get_by_role("status")).to_contain_text(re.compile("Call “Solstice!” first. Play"))

    page.locator(f'.hand [data-card="{move["card"]}"]').last.click()
    with visitor.moving():
        visitor.button("Solstice!").click()
    visitor.makes(game, move, lambda *_: visitor.button("Winter").click())
