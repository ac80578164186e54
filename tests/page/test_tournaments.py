"""A tournament's screen, and that of a game's bots."""

import re

from playwright.sync_api import expect

from tests.harness.api import ai, ok
from tests.harness.hooks import Hook, Registered
from tests.harness.tournaments import Tournament, entrant, resign
from tests.harness.waiting import wait_until
from tests.page.visitor import MARKUP, PHONE


def test_a_tournament_is_shown_live_and_its_host_stops_it(api, speaker):
    bot, page, say = Registered(api, name=MARKUP), speaker.page, speaker.say
    cup = Tournament.start(api, [entrant(bot), ai("easy")], name=MARKUP, rounds=2, concurrency=1)
    page.goto(f"/tournaments/{cup.id}#token={cup.host}")
    expect(page.get_by_role("heading", level=2)).to_have_text(MARKUP)
    expect(page.locator("main > header")).to_contain_text("0 / 4")

    game = resign(bot)

    rows = page.get_by_role("table", name=say("Standings", "Classement")).locator("tbody tr")
    expect(rows.first).to_have_text(re.compile(rf"^1{say('Easy', 'Facile')}\D+1110100\s?%21\s?%–100\s?%$"))
    expect(rows.last).to_contain_text(f"2{MARKUP}01010")
    expect(page.locator(".meeting")).to_have_text(["", "1–0", "0–1", ""])
    speaker.button(say("Stop", "Arrêter")).click()
    page.get_by_role("dialog").get_by_role("button", name=say("Stop", "Arrêter")).click()
    expect(page.locator("main > header")).to_contain_text(say("Cancelled", "Annulé"))
    page.get_by_role("link", name=say("Replay", "Revoir")).click()
    page.wait_for_url(re.compile(f"/replay/{game}"))
    speaker.button(say("Tournament", "Tournoi")).click()
    expect(page.get_by_role("heading", level=2)).to_have_text(MARKUP)


def test_a_private_one_needs_its_token_and_leads_to_every_game_on_a_phone(api, new_visitor):
    visitor, bot = new_visitor(**PHONE), Registered(api, name="Long " * 20)
    page = visitor.page
    cup = Tournament.start(api, [entrant(bot), ai()], rounds=11, concurrency=1, visibility="private")
    for _ in range(22):
        resign(bot)
    visitor.tolerate("status of 404")
    page.goto(f"/tournaments/{cup.id}")
    expect(page.get_by_role("main")).to_contain_text("no such tournament")

    wait_until(
        lambda: len(ok(api.get("/v1/games", cup.host, tournament=cup.id, status="finished"))["games"]) == 22
    )
    page.goto(f"/tournaments/{cup.id}#token={cup.host}")
    games = page.get_by_role("region", name="Games").get_by_role("link")
    expect(games).to_have_count(20)
    visitor.button("More").click()
    expect(games).to_have_count(22)
    assert visitor.fits_its_window()
    games.last.click()
    expect(page.locator(".stage")).to_be_visible()
    assert visitor.fits_its_window()


def test_a_ladder_shows_who_is_resting_and_how_to_enter(api, visitor):
    bot = Registered(api, name="Sleepy")
    settings = {"format": "ladder", "games_per_hour": 36_000, "move_seconds": 0.1, "visibility": "public"}
    ladder = Tournament.start(api, [entrant(bot), ai()], name="Rungs", **settings)
    visitor.page.goto("/bots/solstice")
    visitor.page.get_by_role("link", name="Rungs").click()

    expect(visitor.page.get_by_role("rowheader", name="Sleepy").first).to_contain_text("resting")
    expect(visitor.page.locator("code")).to_contain_text(f"--enter {ladder.id}")
    expect(visitor.button("Stop")).to_have_count(0)
    ladder.cancel()


def test_a_person_finds_a_public_bot_on_the_leaderboard_and_plays_it(api, speaker):
    page, say, name = speaker.page, speaker.say, f"Rowan {speaker.language}"
    with Hook() as hook:
        bot = hook.register(api, name=name, public=True, max_games=1)
        rated = api.create(seats=[bot.seat(move_seconds=None), ai()], rated=True)
        rated.wait_for(lambda game: game["status"] == "finished")
        page.goto("/")
        page.get_by_role("link", name=say("Bots", "Robots")).click()
        expect(page.get_by_role("table")).to_contain_text(name)

        busy = api.create(seats=[bot.seat(), {"type": "human", "move_seconds": 600}])
        speaker.tolerate("status of 409")
        speaker.button(say(f"Play {name}", f"Jouer avec {name}")).click()
        speaker.button(say("Start", "Commencer")).click()
        expect(page.get_by_role("dialog")).to_contain_text(say("as many games", "autant de parties"))
        ok(busy.post("/abort", "host"))
        game = ok(api.get(f"/v1/games/{speaker.starts()}"))

        assert speaker.awaits_turn()
        assert [(seat["type"], seat["move_seconds"]) for seat in game["seats"]] == [
            ("human", 120),
            ("bot", 5),
        ]
        ok(api.request("DELETE", bot.path, bot.token), 204)
