import re

import pytest
from playwright.sync_api import expect

from tests.harness.api import Api, Game, ok
from tests.harness.processes import Web
from tests.page.test_replay import shows
from tests.page.visitor import PHONE

BETTER_MOVE_TO_SHOW = {"photosynthesis": "buy", "solstice": "play", "mariposas": "fly", "daybreak": "start"}


def ended(api, kind="photosynthesis", moves=30):
    game = api.create(kind, seed=3)
    game.play(moves)
    ok(game.post("/abort", "host"))
    return game


def analysed(client, game):
    return client.game(game.id).analyse(text="en")


@pytest.fixture(scope="module")
def forest(api):
    return ended(api)


def test_a_player_goes_from_the_result_to_a_mistake_and_plays_on_from_there(api, client, forest, visitor):
    page = visitor.sit(forest)
    visitor.button("Find the mistakes").click()
    moves = analysed(client, forest)["moves"]
    mistakes = [move for move in moves if move["verdict"] in ("mistake", "blunder")]
    expect(page.locator(".analysis circle")).to_have_count(len(mistakes))
    expect(page.locator(".analysis path[class^=seat]")).to_have_count(2)

    for move in [one for one in mistakes if one != moves[0]][:2]:
        visitor.button("Next mistake").click()
        shows(page, move["seq"] - 1)
        expect(page.locator(".verdict-bar strong")).to_contain_text(f"−{move['loss']:.1f} pts")
        expect(page.locator(".verdict-bar .better")).to_have_text(f"Better: {move['best_text']}")
    move = mistakes[-1]
    page.locator(".analysis circle").last.click()
    page.wait_for_url(re.compile(rf"\?at={move['seq'] - 1}&analysis$"))
    page.reload()
    visitor.button("Show on the board").or_(visitor.button("Play on from here")).wait_for()
    page.locator(".analysis circle").last.click()

    visitor.button("Play on from here").click()
    fork_id = visitor.starts()
    fork = ok(api.get(f"/v1/games/{fork_id}"))
    assert fork["seats"][move["seat"]]["type"] == "human"
    assert (fork["to_move"], fork["state"]) == ([move["seat"]], forest.read(at=move["seq"] - 1)["state"])


@pytest.mark.parametrize("kind", BETTER_MOVE_TO_SHOW)
def test_the_better_move_is_lit_on_the_board(api, client, visitor, kind):
    game = ended(api, kind, moves=12 if kind == "daybreak" else 30)
    moves = analysed(client, game)["moves"]
    move = next(one for one in moves if one["loss"] and one["best"]["type"] == BETTER_MOVE_TO_SHOW[kind])
    page = visitor.page
    page.goto(f"/replay/{game.id}?at={move['seq'] - 1}&analysis")
    visitor.button("Show on the board").click()
    expect(page.locator(".stage .hinted").first).to_be_visible()
    visitor.button("End").click()
    expect(page.locator(".stage .hinted")).to_have_count(0)


def test_it_speaks_french_on_a_phone(forest, new_visitor):
    visitor = new_visitor(**PHONE | {"locale": "fr"})
    visitor.page.goto(f"/replay/{forest.id}")
    visitor.button("Chercher les erreurs").click()
    visitor.button("Erreur suivante").click()
    expect(visitor.page.locator(".verdict-bar .better")).to_contain_text("Mieux : ")
    assert visitor.fits_its_window()


def test_a_running_game_offers_none(api, visitor):
    visitor.page.goto(f"/replay/{api.create().id}?analysis")
    expect(visitor.page.locator(".chart")).to_be_visible()
    expect(visitor.page.locator(".analysis")).to_have_count(0)


def test_a_visitor_with_no_key_reads_the_analysis_once_a_player_has_asked(api, server, new_visitor):
    game = ended(api, moves=2)
    with Web(server.redis_url, local=False, api_keys=["a-key-that-is-long-enough"], analysis_ms=2) as web:
        visitor = new_visitor(base_url=web.url)
        visitor.tolerate("401|404")
        visitor.page.goto(f"/replay/{game.id}?analysis")
        expect(visitor.page.locator(".analysis [role=alert]")).to_contain_text("players must ask")
        ok(Game(Api(web.url), game.created).post("/analysis", 0), 202)
        visitor.button("Find the mistakes").click()
        expect(visitor.page.locator(".analysis svg")).to_be_visible()
