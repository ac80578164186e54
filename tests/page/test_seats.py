"""Which seats a browser holds: through invites, rematches and moves to another device."""

import pytest
from playwright.sync_api import expect

from tests.harness.api import HUMAN, ok
from tests.harness.processes import Web
from tests.page.people import player_of, plays_as
from tests.page.visitor import PHONE

KEY = "a key that is long enough"
SEATS = [HUMAN | {"name": "North"}, HUMAN | {"name": "South"}]


@pytest.fixture(scope="module")
def guarded_web(server):
    with Web(server.redis_url, local=False, api_keys=[KEY]) as web:
        yield web


def rematch_of(game):
    """End a game, and return its rematch as a game of the harness."""
    ok(game.post("/resign", 0, {}))
    made = game.post("/rematch", 0, {}).json()
    return type(game)(game.api, game.created | made)


def test_outside_local_mode_only_the_host_needs_a_key_and_an_invite_opens_a_private_game(
    guarded_web, new_visitor, language
):
    host, friend, stranger = (new_visitor(base_url=guarded_web.url, locale=language) for _ in range(3))
    for refused_a_player in (host, friend):
        refused_a_player.tolerate("status of 401")
    stranger.tolerate("status of 404")
    page, say = host.opens_setup("Photosynthesis"), host.say
    page.get_by_label(say("Player 2", "Joueur 2"), exact=True).select_option(index=1)
    page.get_by_label(say("Who may watch", "Qui peut regarder")).select_option(index=2)
    host.button(say("Start", "Commencer")).click()
    page.get_by_label(say("Operator’s key", "Clé de l’opérateur")).fill(KEY)
    host.button(say("Continue", "Continuer")).click()
    link = page.get_by_label(say("Invite link", "Lien d’invitation")).input_value()

    stranger.page.goto(link.partition("#")[0])
    expect(stranger.page.locator(".trouble")).to_be_visible()
    friend.page.goto(link)
    friend.page.get_by_label(say("Your name", "Votre nom")).fill("South")
    friend.button(say("Take a seat", "Prendre place")).click()

    for player in (host, friend):
        assert player.awaits_turn()
        with player.moving():
            player.page.locator(".hex.target").first.click(force=True)
    friend.page.reload()
    plays_as(friend, "South")
    assert KEY not in link + str(host.context.storage_state())
    assert [player_of(host), player_of(friend)] == [None, None]


def test_a_server_that_is_open_to_players_asks_nobody_for_a_key(server, new_visitor):
    with Web(server.redis_url, local=False, api_keys=[KEY], open=["players"]) as web:
        visitor = new_visitor(base_url=web.url)
        page = visitor.opens_setup("Photosynthesis")
        page.get_by_label("Your name").fill("North")

        visitor.starts()

        plays_as(visitor, "North")
        page.goto("about:blank")


def test_a_seat_is_moved_to_another_device(api, speaker, new_visitor):
    game, phone, say = api.create(seats=SEATS, visibility="private"), new_visitor(**PHONE), speaker.say
    page = speaker.sit(game)
    speaker.button(say("Share", "Partager")).click()
    expect(page.get_by_role("dialog").locator("input")).to_have_count(0)

    speaker.button(say("Move my seat to another device", "Passer ma place sur un autre appareil")).click()
    phone.page.goto(page.get_by_label(say("Open this link", "Ouvrez ce lien")).input_value())
    plays_as(phone, "North")

    remove = say("Remove the seat from this device", "Retirer la place de cet appareil")
    speaker.button(remove).click()
    page.get_by_role("dialog").last.get_by_role("button", name=remove).click()
    page.wait_for_url("/")
    assert game.tokens[0] not in str(speaker.context.storage_state())


def test_going_to_the_rematch_keeps_a_seat_that_the_browser_holds_there(api, speaker):
    game = api.create(seats=SEATS)
    rematch = rematch_of(game)
    speaker.sit(rematch, 1)

    page = speaker.sit(game, None)
    speaker.button(speaker.say("Go to the rematch", "Aller à la revanche")).click()

    page.wait_for_url(f"/play/{rematch.id}")
    plays_as(speaker, "South")


@pytest.mark.parametrize(("visibility", "rematches"), [("unlisted", 2), ("private", 1)])
def test_a_rematch_opened_by_its_link_seats_a_player_of_the_game_before(visibility, rematches, api, speaker):
    game = api.create(seats=SEATS, visibility=visibility)
    speaker.tolerate("status of 404")
    speaker.sit(game, 1)
    for _ in range(rematches):
        game = rematch_of(game)

    speaker.sit(game, None)

    plays_as(speaker, "South")
