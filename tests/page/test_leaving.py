"""Getting up from a waiting game, and freeing a seat of one."""

import pytest
from playwright.sync_api import expect

from tests.harness.api import HUMAN, OPEN, ok

NORTH = HUMAN | {"name": "North"}


def joins(visitor, link, name):
    visitor.page.goto(link)
    visitor.page.get_by_label(visitor.say("Your name", "Votre nom")).fill(name)
    visitor.button(visitor.say("Take a seat", "Prendre place")).click()
    expect(visitor.button(visitor.say("Leave the table", "Quitter la table"))).to_be_visible()


def confirms(visitor, label, within):
    within.locator(visitor.button(label)).click()
    visitor.page.get_by_role("dialog").locator(visitor.button(label)).click()


def test_a_player_leaves_a_waiting_game_and_can_come_back_by_the_same_link(api, speaker):
    game = api.create(seats=[NORTH, OPEN, OPEN], visibility="private")
    link, page = f"/play/{game.id}#invite={game.invites[1]}", speaker.page
    speaker.tolerate("status of 404")
    joins(speaker, link, "South")

    confirms(speaker, speaker.say("Leave the table", "Quitter la table"), page.locator(".waiting"))

    page.wait_for_url(f"{api.url}/")
    assert (game.read(0)["seats"][1]["type"], speaker.saved(game.id)["tokens"]) == ("open", {})
    joins(speaker, link, "South")


@pytest.mark.parametrize("visibility", ["unlisted", "private"])
def test_the_host_frees_a_seat_whose_player_is_told_and_gets_a_new_link(api, new_visitor, visibility):
    game, host, guest = (
        api.create(seats=[NORTH, OPEN, OPEN], visibility=visibility),
        new_visitor(),
        new_visitor(),
    )
    guest.tolerate("status of 40[14]")
    joins(guest, f"/play/{game.id}#invite={game.invites[1]}", "South")
    row = host.sit(game, "host").locator(".waiting li").nth(1)

    confirms(host, "Free this seat", row)

    expect(guest.page.get_by_role("alert").get_by_text("no longer have a seat")).to_be_visible()
    expect(guest.button("Leave the table")).to_have_count(0)
    joins(guest, row.get_by_label("Invite link").input_value(), "Again")
    expect(row).to_contain_text("Again")


def test_a_host_who_frees_their_own_seat_stays_the_host(visitor):
    page = visitor.opens_setup("Photosynthesis")
    visitor.tolerate("status of 401")
    page.get_by_label("Player 2", exact=True).select_option(index=1)
    game_id = visitor.starts()
    first, second = page.locator(".waiting li").all()
    old = second.get_by_label("Invite link").input_value()

    confirms(visitor, "Free this seat", first)
    expect(first.get_by_label("Invite link")).to_be_visible()
    confirms(visitor, "New link", second)

    expect(second.get_by_label("Invite link")).not_to_have_value(old)
    expect(page.get_by_text("You are watching")).to_be_visible()
    assert visitor.saved(game_id)["tokens"] == {}


def test_a_new_link_opens_a_private_game_to_one_whose_seat_was_freed_while_they_were_away(api, visitor):
    game = api.create(seats=[NORTH, OPEN, OPEN], visibility="private")
    visitor.tolerate("status of 404")
    joins(visitor, f"/play/{game.id}#invite={game.invites[1]}", "South")
    visitor.page.goto("about:blank")

    freed = ok(api.request("DELETE", f"{game.path}/seats/1", game.tokens["host"]))

    joins(visitor, f"/play/{game.id}#invite={freed['invite']}", "South")
