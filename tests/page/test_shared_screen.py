import pytest
from playwright.sync_api import expect

from tests.harness.api import Game, ok


def at_one_screen(visitor, api, title):
    """Start a game of two people at this screen, and return it as a game of the harness."""
    page, say = visitor.opens_setup(title), visitor.say
    if title == "Solstice":
        visitor.button(say("Remove Player 3", "Retirer Joueur 3")).click()
    page.get_by_label(say("Player 2", "Joueur 2"), exact=True).select_option(index=0)
    saved = visitor.saved(visitor.starts())
    secrets = {"seat_tokens": saved["tokens"], "host_token": saved["host"], "invites": {}}
    return Game(api, {"game": saved["summary"], **secrets})


def claim(visitor, seat):
    visitor.button(visitor.say(f"I am Player {seat + 1}", f"Je suis Joueur {seat + 1}")).click()
    expect(visitor.page.locator(".stage")).to_be_visible()


def is_covered_for(visitor, seat):
    page = visitor.page
    title = visitor.say(f"Pass the screen to Player {seat + 1}", f"Passez l’écran à Joueur {seat + 1}")
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    expect(page.locator(".stage, .log, .in-words, .advice, dialog")).to_have_count(0)


def play_out_the_turn(game, seat):
    while (document := game.read(seat))["to_move"] == [seat]:
        ok(game.move(seat, document["you"]["legal_moves"][-1]))


@pytest.mark.parametrize("title", ["Solstice", "Mariposas"])
def test_the_table_and_the_log_are_covered_between_players(title, api, speaker):
    game, page = at_one_screen(speaker, api, title), speaker.page
    [first] = game.read()["to_move"]
    second = 1 - first
    is_covered_for(speaker, first)
    claim(speaker, first)

    play_out_the_turn(game, first)
    is_covered_for(speaker, second)
    claim(speaker, second)
    told = [event["text"] for event in game.events(second, text=speaker.language)]
    expect(page.locator(".log li")).to_have_text(told)
    assert told != [event["text"] for event in game.events(first, text=speaker.language)]

    page.reload()
    is_covered_for(speaker, second)


def test_the_last_player_may_look_again_and_no_key_plays_under_the_cover(api, visitor):
    game, page = at_one_screen(visitor, api, "Solstice"), visitor.page
    [first] = game.read()["to_move"]
    claim(visitor, first)
    page.reload()
    is_covered_for(visitor, first)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    for key in ("d", "Enter", "Space"):
        page.keyboard.press(key)

    play_out_the_turn(game, first)
    is_covered_for(visitor, 1 - first)
    claim(visitor, first)
    visitor.button("Pass the screen").click()

    is_covered_for(visitor, 1 - first)
    assert sent == []


def test_the_replay_of_a_shared_game_in_progress_shows_nobodys_hand(api, visitor):
    game, page = at_one_screen(visitor, api, "Solstice"), visitor.page

    page.goto(f"/replay/{game.id}?at={game.read()['version']}")

    expect(page.locator(".log li")).to_have_text([event["text"] for event in game.events(text="en")])
    expect(page.locator(".hand, .held.open")).to_have_count(0)
