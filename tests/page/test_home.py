import json
import re

import pytest
from playwright.sync_api import expect

from tests.harness.api import HUMAN, OPEN, ok
from tests.harness.processes import Web
from tests.page.visitor import PHONE
from treering.games import KINDS


def open_setup(visitor, title):
    visitor.page.goto("/")
    visitor.button(re.compile(f"^{title}")).click()
    return visitor.page


def start(visitor, api):
    """Press Start, and return the document of the game that opens."""
    visitor.button("Start").click()
    expect(visitor.page.locator(".stage")).to_be_visible()
    return ok(api.get(f"/v1/games/{visitor.page.url.rpartition('/')[2]}"))


@pytest.mark.parametrize("kind", KINDS)
def test_two_clicks_start_a_game_that_fits_a_phone(kind, api, new_visitor):
    visitor = new_visitor(**PHONE)
    open_setup(visitor, KINDS[kind].title)
    assert visitor.fits_its_window()

    game = start(visitor, api)

    assert (game["kind"], game["status"], game["seats"][0]["type"]) == (kind, "running", "human")
    assert game["ai_delay_ms"] > 0
    assert visitor.fits_its_window()


def test_the_form_makes_the_game_that_waits_after_the_browser_is_closed(api, visitor, new_visitor):
    page = open_setup(visitor, "Solstice")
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


def test_a_game_in_progress_is_listed_before_those_that_are_over(api, visitor):
    running, over = (api.create(seats=[HUMAN | {"name": name}, HUMAN]) for name in ("Running", "Over"))
    ok(over.post("/resign", 0, {}))
    visitor.sit(running)
    page = visitor.sit(over)

    page.goto("/")

    expect(page.get_by_role("region", name="Your games").locator("em")).to_have_text(
        ["Your turn", "Finished"]
    )


def test_a_pack_is_read_from_a_file(api, visitor, tmp_path):
    pack = ok(api.get("/v1/kinds/mariposas/packs/monarch-1"))
    (file := tmp_path / "pack.json").write_text(json.dumps(pack), encoding="utf-8-sig")
    page = open_setup(visitor, "Mariposas")

    page.get_by_label("Content pack").select_option(label="From a file…")
    page.get_by_label("Pack file").set_input_files(file)
    expect(page.locator("form:valid")).to_be_visible()

    assert start(visitor, api)["options"]["pack"] == pack


def test_an_invite_link_seats_a_friend_and_holds_no_token(api, visitor, new_visitor):
    page = open_setup(visitor, "Photosynthesis")
    page.get_by_label("Player 2", exact=True).select_option(label="A friend, by invite link")
    game = start(visitor, api)
    link = page.get_by_label("Invite link").input_value()
    expect(page.locator(".waiting .nameplate bdi")).to_have_text(["Player 1", "Open seat"])
    saved = page.evaluate("id => JSON.parse(localStorage[`treering.game.${id}`])", game["id"])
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
    page = open_setup(visitor, "Photosynthesis")
    page.get_by_label("Player 2", exact=True).select_option(label="Someone at this screen")
    start(visitor, api)

    page.locator(".hex.target").first.click()

    expect(page.locator(".grove.own")).to_contain_text("Player 2")
    expect(page.locator(".hex.target")).to_have_count(17)


def test_outside_local_mode_the_page_asks_for_the_operators_key(api, server, new_visitor):
    key = "a key that is long enough"
    with Web(server.redis_url, local=False, api_keys=[key]) as web:
        visitor = new_visitor(base_url=web.url)
        visitor.tolerate("status of 401")
        page = open_setup(visitor, "Solstice")
        visitor.button("Start").click()
        page.get_by_label("Operator’s key").fill(key)
        visitor.button("Continue").click()

        expect(page.get_by_role("listbox", name="Your hand")).to_be_visible()
        page.close()
