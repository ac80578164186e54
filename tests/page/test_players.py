"""The player that a browser becomes, and their games on the first screen."""

import re

from playwright.sync_api import expect

from tests.harness.api import HUMAN, OPEN, Api, ok
from tests.harness.players import Person
from tests.harness.processes import Web
from tests.page.people import await_listed, person_at, player_of, plays_as, refreshes, region
from tests.page.visitor import MARKUP, PHONE

SOUTH = HUMAN | {"name": "South"}


def test_a_first_game_makes_a_player_unasked_and_the_next_one_renames_them(api, visitor):
    page = visitor.opens_setup("Photosynthesis")
    expect(page.get_by_role("region")).to_have_count(2)
    expect(page.get_by_label("Rated game")).to_have_count(0)
    assert player_of(visitor) is None
    first = visitor.starts()

    visitor.opens_setup("Photosynthesis").get_by_label("Your name", exact=True).fill("North")
    second = visitor.starts()

    player = ok(api.get(f"/v1/players/{player_of(visitor)['id']}"))
    seats = [ok(api.get(f"/v1/games/{game}"))["seats"][0] for game in (first, second)]
    assert [(one["player"], one["name"]) for one in seats] == [
        (player["id"], "Player 1"),
        (player["id"], "North"),
    ]
    assert player["name"] == "North"


def test_your_games_come_from_the_server_with_your_turn_first_beside_seats_held_before(api, speaker):
    say, held = speaker.say, api.create(seats=[HUMAN | {"name": "Earlier"}, SOUTH], first_seat=1)
    page = speaker.sit(held)
    north = person_at(speaker, api)
    north.create(HUMAN | {"name": "Urgent"}, visibility="private", tags=[MARKUP])
    north.create(HUMAN | {"name": "West"}, first_seat=1)
    north.create(OPEN)
    await_listed(north, 3)

    page.goto("/")

    games = region(speaker, "Your games", "Vos parties")
    waiting = [say(f"Waiting for {name}", f"On attend {name}") for name in ("South", "West")]
    expect(games.locator("em")).to_have_text(
        [say("Your turn", "À vous"), *waiting, say("Waiting for players", "En attente de joueurs")]
    )
    expect(games.locator(".tags")).to_have_text(MARKUP)
    speaker.tolerate("status of 404")
    games.get_by_role("link", name="Urgent").click()
    plays_as(speaker, "North")
    expect(page.locator(".about .tags")).to_have_text(MARKUP)
    speaker.sit(held, None)
    plays_as(speaker, "Earlier")


def test_history_gives_results_dates_and_tags_and_pages_back_to_the_first_game(api, new_visitor):
    visitor = new_visitor(**PHONE)
    north, page = person_at(visitor, api), visitor.page
    for number in range(32):
        ok(north.create(SOUTH, tags=[f"round-{number}", "x" * 128]).post("/resign", number % 2, {}))
    await_listed(north, 32, status="finished")

    page.goto("/")

    history = region(visitor, "History")
    rows = history.get_by_role("listitem")
    expect(rows.locator("em")).to_have_text(["You won", "You lost"] * 3)
    expect(rows.first.locator(".facts")).to_have_text(re.compile(r"^\d+ – \d+ · \w+ \d+, \d{4}"))
    for shown in (12, 24, 32):
        history.get_by_role("button", name="More").click()
        expect(rows).to_have_count(shown)
    expect(rows.locator(".tags bdi:first-child")).to_have_text([f"round-{n}" for n in reversed(range(32))])
    expect(history.get_by_role("button")).to_have_count(0)
    assert visitor.fits_its_window()


def test_the_lobby_names_the_winner_and_the_date(api, speaker):
    name = f"Victor in {speaker.language}"
    ok(api.create(seats=[HUMAN | {"name": name}, SOUTH], visibility="public").post("/resign", 1, {}))
    speaker.page.goto("/")

    row = speaker.finds_in_lobby(name)

    expect(row.locator("em")).to_have_text(speaker.say(f"{name} won", f"Victoire de {name}"))
    expect(row.locator(".facts")).to_contain_text(re.compile(r"\d{4}"))


def test_a_player_keeps_their_seat_in_a_rematch_and_gets_one_in_a_fork(api, visitor):
    north = person_at(visitor, api)
    game = north.create(SOUTH)
    game.play(2)
    ok(game.post("/resign", 1, {}))
    page = visitor.sit(game, None)

    visitor.button("Rematch").click()
    expect(page.get_by_role("status")).to_have_text("Waiting for South")
    plays_as(visitor, "North")

    page.goto(f"/replay/{game.id}?at=3")
    visitor.button("Fork from here").click()
    assert ok(api.get(f"/v1/games/{visitor.starts()}"))["seats"][0]["player"] == north.id
    plays_as(visitor, "North")


def test_watching_and_sharing_never_give_the_players_token_away(api, visitor):
    north, other = person_at(visitor, api), Person(api, "South").create(HUMAN)
    page = visitor.sit(other, None)
    expect(page.get_by_text("You are watching")).to_be_visible()

    visitor.sit(north.create(SOUTH), None)
    visitor.button("Share").click()

    expect(page.get_by_role("dialog").get_by_role("button")).to_have_text(["", "Copy", "Add a device"])


def test_without_a_database_the_lists_hold_your_turns_and_the_games_opened_here(redis_url, new_visitor):
    with Web(redis_url) as web:
        visitor = new_visitor(base_url=web.url)
        visitor.tolerate("status of 501")
        north = person_at(visitor, Api(web.url))
        opened = north.create(SOUTH, first_seat=1)
        north.create(HUMAN | {"name": "Elsewhere"})
        page = visitor.sit(opened, None)

        with page.expect_response(lambda response: response.status == 501):
            page.goto("/")

        expect(region(visitor, "Your games").locator("em")).to_have_text(["Your turn", "Waiting for South"])
        ok(opened.post("/resign", 1, {}))
        refreshes(visitor)
        expect(region(visitor, "History").locator("em")).to_have_text("You won")
        refreshes(visitor)
        expect(region(visitor, "History").locator(".facts")).to_contain_text(re.compile(r"\d{4}"))
        page.goto("about:blank")
