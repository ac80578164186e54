"""Challenges, rated games and ratings."""

import pytest
from playwright.sync_api import expect

from tests.harness.api import Game, ai, ok
from tests.harness.hooks import Registered
from tests.harness.players import Person
from tests.harness.waiting import wait_until
from tests.page.people import await_listed, person_at, player_of, plays_as, region
from tests.page.visitor import MARKUP, PHONE


def test_a_newcomer_challenges_a_player_to_a_rated_game_which_they_accept(api, speaker, new_visitor):
    page, say = speaker.page, speaker.say
    friend = new_visitor(locale=speaker.language, **PHONE)
    south = person_at(friend, api, MARKUP)
    friend.page.goto(f"/players/{south.id}")
    page.goto(friend.page.get_by_label(say("can challenge you", "vous défier")).input_value())
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)

    page.get_by_role("button", name="Photosynthesis").click()
    page.get_by_label(say("Your name", "Votre nom")).fill("North")
    page.get_by_label(say("Rated game", "Partie classée")).check()
    game_id = speaker.starts()
    expect(page.locator(".waiting li").last).to_have_text(MARKUP + say("challenged", "défi reçu"))
    expect(page.locator(".waiting")).to_contain_text(say("Rated game.", "Partie classée."))

    friend.page.goto("/")
    challenges = region(friend, "Challenges", "Défis")
    expect(challenges.locator(".tags")).to_have_text(say("Rated", "Classée"))
    expect(friend.page).to_have_title(say("● Challenge · Treering", "● Défi · Treering"))
    assert friend.fits_its_window()
    challenges.get_by_role("button", name=say("Accept", "Accepter")).click()

    plays_as(friend, MARKUP)
    expect(page.locator(".table")).to_have_attribute("data-status", "running")
    game = ok(api.get(f"/v1/games/{game_id}"))
    assert (game["rated"], game["move_seconds"]) == (True, 86_400)
    assert [seat["player"] for seat in game["seats"]] == [player_of(speaker)["id"], south.id]


def test_a_past_opponent_is_challenged_from_the_form_and_declines_at_a_private_table(
    api, visitor, new_visitor
):
    friend = new_visitor()
    friend.tolerate("status of 40[14]")
    north, south = person_at(visitor, api), person_at(friend, api, "South")
    south.join(north.create(south.challenge))
    await_listed(north, 1)
    page = visitor.page
    page.goto("/")
    expect(region(visitor, "Your games")).to_contain_text("South")
    page.locator(".box", has_text="Photosynthesis").click()
    page.get_by_label("Player 2", exact=True).select_option(label="Challenge South")
    page.get_by_label("Who may watch").select_option(index=2)

    friend.page.goto(f"/play/{visitor.starts()}")
    friend.button("Decline").click()

    expect(page.locator(".result")).to_contain_text("The challenge was declined")
    friend.page.wait_for_url(f"{api.url}/")
    visitor.opens_setup("Photosynthesis")
    expect(page.get_by_label("Player 2", exact=True).locator(":checked")).to_have_text(
        "A friend, by invite link"
    )


def test_the_form_says_why_a_game_cannot_be_rated_and_then_rates_one_against_hard(api, speaker):
    person_at(speaker, api)
    page, say = speaker.opens_setup("Photosynthesis"), speaker.say
    opponent = page.get_by_label(say("Player 2", "Joueur 2"), exact=True)
    page.get_by_label(say("Rated game", "Partie classée")).check()
    opponent.select_option(index=1)
    speaker.button(say("Start", "Commencer")).click()
    expect(page.locator(".refusal")).to_contain_text(say("In a rated game", "Une partie classée"))

    opponent.select_option(label=say("Computer · Hard", "Ordinateur · Difficile"))

    game = ok(api.get(f"/v1/games/{speaker.starts()}"))
    assert (game["rated"], game["seats"][1]["level"]) == (True, "hard")


@pytest.fixture(scope="module")
def hard(api):
    """The rating of `hard`, once it has won a rated game."""
    bot = Registered(api)
    request = {"kind": "photosynthesis", "seats": [bot.seat(None), ai("hard")], "rated": True}
    game = Game(api, ok(api.post("/v1/games", request), 201))
    game.tokens[0] = bot.token
    game.play(2)
    ok(game.post("/resign", 0, {}))

    def ratings():
        rows = ok(api.get("/v1/kinds/photosynthesis/leaderboard", limit=1000))["ratings"]
        return {row["id"]: row["rating"] for row in rows}

    wait_until(lambda: bot.id in ratings())
    return ratings()["hard"]


def test_a_rating_is_shown_beside_that_of_hard(api, speaker, hard):
    north, south, say = person_at(speaker, api), Person(api, "South"), speaker.say
    game = north.create(south.challenge, rated=True, move_seconds=600)
    south.join(game)
    game.play(2)
    ok(game.post("/resign", 0, {}))
    wait_until(north.ratings)
    own = north.ratings()[0]["rating"]

    speaker.page.goto("/")

    gap, other = (f"{figure:.1f}".replace(".", say(".", ",")) for figure in (hard - own, hard))
    ratings = region(speaker, "Ratings", "Cotes")
    expect(ratings).to_contain_text(say("1 game, 0 wins", "1 partie, 0 victoire"))
    expect(ratings).to_contain_text(
        say(f"{gap} below Hard ({other})", f"{gap} de moins que Difficile ({other})")
    )
