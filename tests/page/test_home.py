import pytest
from playwright.sync_api import expect

from tests.harness.api import HUMAN, OPEN, ok
from tests.page.visitor import PHONE
from treering.games import KINDS


def start(visitor, api):
    """Press Start, and return the document of the game that opens."""
    game = visitor.starts()
    expect(visitor.page.locator(".stage")).to_be_visible()
    return ok(api.get(f"/v1/games/{game}", visitor.saved(game)["host"]))


@pytest.mark.parametrize("kind", KINDS)
def test_two_clicks_start_a_game_that_fits_a_phone(kind, api, new_visitor):
    visitor = new_visitor(**PHONE)
    visitor.opens_setup(KINDS[kind].title)
    assert visitor.fits_its_window()

    game = start(visitor, api)

    assert (game["kind"], game["status"], game["seats"][0]["type"]) == (kind, "running", "human")
    assert game["ai_delay_ms"] > 0
    assert visitor.fits_its_window()


def test_the_form_makes_the_game_that_waits_after_the_browser_is_closed(api, visitor, new_visitor):
    page = visitor.opens_setup("Solstice")
    page.get_by_label("Your name").fill("North")
    page.get_by_label("Player 2", exact=True).select_option(label="Computer · Hard")
    visitor.button("Remove Player 3").click()
    page.get_by_label("Points to win").fill("120")
    page.get_by_role("checkbox", name="Stacking").check()
    game = start(visitor, api)

    assert [(seat["name"], seat["level"]) for seat in game["seats"]] == [("North", None), ("Fox", "hard")]
    assert game["options"] == {"target": 120, "stacking": True, "auto_call": False}

    later = new_visitor(storage_state=visitor.context.storage_state()).page
    later.goto("/")
    later.get_by_role("region", name="Your games").get_by_role("link", name="North, Fox").click()
    expect(later.get_by_role("listbox", name="Your hand")).to_be_visible()


def test_a_game_in_progress_is_listed_apart_from_those_that_are_over(api, visitor):
    running, over = (api.create(seats=[HUMAN | {"name": name}, HUMAN]) for name in ("Running", "Over"))
    ok(over.post("/resign", 0, {}))
    visitor.sit(running)
    page = visitor.sit(over)

    page.goto("/")

    expect(page.get_by_role("region", name="Your games").locator("em")).to_have_text("Your turn")
    expect(page.get_by_role("region", name="History").locator("em")).to_have_text("You lost")


def test_an_invite_link_seats_a_friend_and_holds_no_token(api, visitor, new_visitor):
    page = visitor.opens_setup("Photosynthesis")
    page.get_by_label("Player 2", exact=True).select_option(label="A friend, by invite link")
    game = start(visitor, api)
    link = page.get_by_label("Invite link").input_value()
    expect(page.locator(".waiting .nameplate bdi")).to_have_text(["Player 1", "Open seat"])
    saved = visitor.saved(game["id"])
    assert saved["host"] not in link
    assert saved["tokens"]["0"] not in link

    friend = new_visitor()
    friend.page.goto(link)
    friend.page.get_by_label("Your name").fill("South")
    friend.button("Take a seat").click()

    expect(friend.page.get_by_role("status")).to_have_text("Waiting for Player 1")
    expect(page.get_by_role("status")).to_contain_text("Your turn")
    expect(page.get_by_role("region", name="South")).to_be_visible()
    assert "#" not in friend.page.url


def test_a_public_game_is_joined_from_the_lobby(api, visitor):
    game = api.create(seats=[HUMAN | {"name": "Lobbyist"}, OPEN], visibility="public")
    visitor.page.goto("/")

    visitor.page.get_by_role("region", name="Lobby").get_by_role("link", name="Lobbyist").click()
    with visitor.moving():
        visitor.button("Take a seat").click()

    assert game.read()["status"] == "running"


def test_two_people_at_one_screen_take_turns(api, visitor):
    page = visitor.opens_setup("Photosynthesis")
    page.get_by_label("Player 2", exact=True).select_option(label="Someone at this screen")
    start(visitor, api)

    page.locator(".hex.target").first.click()

    expect(page.locator(".grove.own")).to_contain_text("Player 2")
    expect(page.locator(".hex.target")).to_have_count(17)


def test_the_form_sets_a_clock_a_private_game_and_who_starts(api, speaker):
    page, say = speaker.opens_setup("Solstice"), speaker.say
    page.get_by_label(say("Who starts", "Qui commence")).select_option(label=say("Player 3", "Joueur 3"))
    speaker.button(say("Remove Player 2", "Retirer Joueur 2")).click()
    page.get_by_label(say("Clock", "Pendule")).select_option(index=5)
    page.get_by_label(say("When time runs out", "Si le temps")).select_option(index=1)
    page.get_by_label(say("Who may watch", "Qui peut regarder")).select_option(index=2)

    game = start(speaker, api)

    terms = {name: game[name] for name in ("first_seat", "move_seconds", "on_timeout", "visibility")}
    assert terms == {"first_seat": 1, "move_seconds": 300, "on_timeout": "resign", "visibility": "private"}


def test_the_first_player_of_mariposas_is_drawn_at_random(speaker):
    page = speaker.opens_setup("Mariposas")

    with page.expect_request(
        lambda request: request.method == "POST" and "/v1/games" in request.url
    ) as creation:
        speaker.starts()

    assert creation.value.post_data_json["first_seat"] == "random"


def test_the_lobby_and_the_waiting_room_show_a_games_clock(api, speaker):
    name = f"Timed in {speaker.language}"
    api.create(seats=[HUMAN | {"name": name}, HUMAN, OPEN], visibility="public", move_seconds=120)
    page, clock = speaker.page, speaker.say("2 minutes a move", "2 minutes par coup")
    page.goto("/")

    row = page.get_by_role("region", name=speaker.say("Lobby", "Salon")).get_by_role("link", name=name)
    expect(row).to_contain_text(clock)
    expect(row).to_contain_text(speaker.say("Seat 1, Open seat", "Place 1, Place libre"))
    row.click()
    expect(page.locator(".waiting")).to_contain_text(clock)


def test_your_games_says_whose_turn_it_is_now(api, speaker):
    seats = [HUMAN | {"name": "North"}, HUMAN | {"name": "South"}]
    game, newer, say = api.create(seats=seats), api.create(seats=seats), speaker.say
    speaker.sit(game, 1)
    page = speaker.sit(newer, 1)
    page.goto("/")
    standings = page.get_by_role("region", name=say("Your games", "Vos parties")).locator("em")
    waiting = say("Waiting for North", "On attend North")
    expect(standings).to_have_text([waiting, waiting])

    game.play(1)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(standings).to_have_text([say("Your turn", "À vous"), waiting])

    speaker.tolerate("status of 404")
    page.goto("about:blank")
    ok(game.post("/resign", 0, {}))
    ok(newer.post("/abort", "host", {}))
    ok(newer.delete(), 204)
    page.goto("/")
    expect(standings).to_have_text([say("No longer available", "N’est plus disponible")])
    history = page.get_by_role("region", name=say("History", "Historique"))
    expect(history.locator("em")).to_have_text(say("You won", "Victoire"))


def test_calling_a_game_off_asks_first(api, speaker):
    game, page, say = api.create(seats=[HUMAN, OPEN]), speaker.page, speaker.say
    speaker.sit(game, "host")
    call_off = say("Call the game off", "Annuler la partie")

    speaker.button(call_off).click()
    speaker.button(say("Cancel", "Non")).click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert game.read()["status"] == "waiting"

    speaker.button(call_off).click()
    with speaker.moving():
        page.get_by_role("dialog").get_by_role("button", name=call_off).click()
    assert game.read()["status"] == "aborted"


def test_the_page_leaves_no_seat_to_be_called_by_a_number_from_zero(api, speaker, new_visitor):
    page, say = speaker.opens_setup("Mariposas"), speaker.say
    for number in (3, 4):
        speaker.button(say("Add a player", "Ajouter un joueur")).click()
        page.get_by_label(say(f"Player {number}", f"Joueur {number}"), exact=True).select_option(index=1)
    start(speaker, api)
    friend = new_visitor(locale=speaker.language)
    friend.page.goto(page.get_by_label(say("Invite link", "Lien d’invitation")).first.input_value())

    with speaker.moving():
        friend.button(say("Take a seat", "Prendre place")).click()
    with speaker.moving():
        speaker.button(say("Seat a computer", "Placer un ordinateur")).click()

    labels = say("Player 1, Computer, Guest, Computer (2)", "Joueur 1, Ordinateur, Invité, Ordinateur (2)")
    page.goto("/")
    expect(page.get_by_role("region", name=say("Your games", "Vos parties"))).to_contain_text(labels)
