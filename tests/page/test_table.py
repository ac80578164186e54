import re

from playwright.sync_api import expect

from tests.harness.api import HUMAN, Game, ok
from tests.harness.processes import Web
from tests.page.test_photosynthesis import forest_in_round_one, hex_at
from tests.page.visitor import MARKUP, PHONE

BUY_A_SEED = re.compile("^Buy, seed")


def moves_of(game):
    return [event["move"]["type"] for event in game.events() if event.get("move")]


def test_a_token_leaves_the_address_and_travels_only_in_its_header(api, visitor):
    game, addresses = api.create(), []
    visitor.page.on("request", lambda request: addresses.append(request.url.partition("#")[0]))
    page = visitor.sit(game)
    visitor.button("Share").click()

    assert page.url == f"{api.url}/play/{game.id}"
    expect(page.get_by_label("Anyone with this link")).to_have_value(page.url)
    assert not [address for address in addresses if game.tokens[0] in address]


def test_a_spectator_follows_a_game_whose_names_look_like_markup(api, visitor):
    game = api.create("solstice", [HUMAN | {"name": MARKUP}, HUMAN], seed=1)
    page = visitor.sit(game, seat=None)

    game.play(3)

    expect(page.get_by_role("log").locator("li")).to_have_text([e["text"] for e in game.events(text="en")])
    expect(page.locator(".nameplate bdi").first).to_have_text(MARKUP)
    expect(page.locator("main img, .hand, .held.open")).to_have_count(0)


def test_a_refused_move_shows_the_reason_and_leaves_the_board(api, visitor):
    game = forest_in_round_one(api)
    reason = game.post("/moves", 0, {"move": {"type": "buy", "piece": "large"}}, text="en").json()["detail"]
    page = visitor.sit(game)
    visitor.tolerate("status of 422")
    expect(page.get_by_role("log")).to_be_visible()
    before = page.locator(".stage").inner_html()

    visitor.button(re.compile("^Buy, large")).click()

    expect(page.get_by_role("alert")).to_have_text(reason, ignore_case=True)
    visitor.sees_beyond(0)
    assert page.locator(".stage").inner_html() == before


def test_a_double_click_plays_once_even_if_the_answer_comes_between_its_halves(api, visitor):
    game = forest_in_round_one(api)
    page = visitor.sit(game)

    with visitor.moving():
        visitor.button(BUY_A_SEED).click()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    with visitor.moving():
        visitor.button("End turn").dblclick()

    game.wait_for(lambda document: document["to_move"] == [1])
    assert moves_of(game)[4:] == ["buy", "end_turn"]


def test_a_move_whose_answer_is_lost_is_made_once(api, visitor):
    game = forest_in_round_one(api)
    page = visitor.sit(game)
    visitor.tolerate("ERR_FAILED")
    page.route("**/moves?*", lambda route: (route.fetch(), route.abort()), times=1)

    with page.expect_response("**/moves?*") as retried, visitor.moving():
        visitor.button(BUY_A_SEED).click()

    assert retried.value.ok
    assert moves_of(game)[4:] == ["buy"]


def test_a_hint_comes_into_sight_and_is_played_and_taken_back(api, new_visitor):
    game, visitor = api.create(), new_visitor(**PHONE)
    page = visitor.sit(game)

    visitor.button("Hint").click()
    expect(page.locator(".hex.hinted")).to_have_count(1)
    expect(page.locator(".advice .button").last).to_be_in_viewport(ratio=1)
    cell = page.locator(".hex.hinted").get_attribute("data-cell")
    with visitor.moving():
        page.locator(".advice .primary").click()
    assert [",".join(map(str, piece["cell"])) for piece in game.read()["state"]["board"]] == [cell]

    with visitor.moving():
        visitor.button("Undo").click()
    expect(page.locator(".standing")).to_have_count(0)


def test_two_tabs_keep_their_seats_through_a_resignation_and_a_rematch(api, visitor):
    game = api.create()
    first = visitor.sit(game, 0)
    visitor.page = visitor.context.new_page()
    second = visitor.sit(game, 1)

    first.reload()
    first.get_by_role("button", name="Resign").click()
    first.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(second.get_by_role("heading", name="You win!")).to_be_visible()
    expect(second.get_by_role("region", name="Final score")).to_contain_text("By resignation")
    first.get_by_role("button", name="Rematch").click()
    expect(first.get_by_role("status")).to_have_text("Waiting for Seat 1")
    second.get_by_role("button", name="Go to the rematch").click()

    expect(second.get_by_role("status")).to_contain_text("Your turn")
    assert first.url == second.url == f"{api.url}/play/{game.read()['rematch']}"


def test_going_to_a_rematch_starts_the_clock_that_waited_for_that_seat(api, visitor):
    game = api.create(move_seconds=600)
    ok(game.post("/resign", 0))
    first = visitor.sit(game, 0)
    visitor.page = visitor.context.new_page()
    second = visitor.sit(game, 1)

    first.get_by_role("button", name="Rematch").click()
    expect(first.get_by_role("status")).to_contain_text("The clock waits for Seat 1 to accept the rematch.")
    expect(first.get_by_role("timer")).to_have_count(0)
    visitor.sit(Game(api, game.created | {"game": {"id": game.read()["rematch"]}}), 1)
    expect(second.get_by_role("status")).to_contain_text("Your turn")
    visitor.sit(game, 1)
    second.get_by_role("button", name="Go to the rematch").click()

    expect(first.get_by_role("status")).to_have_text("Waiting for Seat 1")
    expect(second.get_by_role("timer")).to_be_visible()


def test_the_page_misses_nothing_across_a_restart(api, server, new_visitor):
    game = forest_in_round_one(api)
    with Web(server.redis_url) as web:
        visitor = new_visitor(base_url=web.url)
        visitor.tolerate("net::ERR_")
        page = visitor.sit(game, 1)
        web.kill()
        expect(page.get_by_role("status")).to_contain_text("Connection lost")
        ok(game.move(0, {"type": "end_turn"}))
        web.start()

        expect(page.get_by_role("status")).to_contain_text("Your turn")
        with visitor.moving():
            visitor.button("End turn").click()
        expect(page.get_by_role("log").locator("li")).to_have_text(
            [e["text"] for e in game.events(text="en")]
        )
        page.close()


def test_a_silent_stream_is_replaced_and_a_hidden_tab_gives_up_its_connection(api, visitor):
    game, page = forest_in_round_one(api), visitor.page
    page.clock.install()
    with page.expect_response("**/stream?*"):
        visitor.sit(game)
    expect(page.get_by_role("log")).to_be_visible()

    with page.expect_request(f"**/stream?*after={visitor.version}*"):
        page.clock.fast_forward(40_000)

    with page.expect_event("requestfailed"):
        page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    with page.expect_event("requestfailed"), visitor.moving():
        ok(game.move(0, {"type": "grow", "cell": [0, 3]}))
        page.clock.fast_forward(6_000)
    expect(hex_at(page, 0, 3)).to_have_accessible_name(re.compile("medium tree"))


def test_a_game_without_a_module_is_played_in_words(api, visitor):
    game = api.create(options={"revolutions": 4})

    visitor.page.route(
        "**/photosynthesis/game.js",
        lambda route: route.fulfill(body="export default {};", content_type="text/javascript"),
    )
    page = visitor.sit(game)
    document = game.read(0, text="en")
    expect(page.locator(".stage pre")).to_have_text(document["text"])
    expect(page.locator(".stage button")).to_have_text(document["you"]["move_texts"])

    with visitor.moving():
        page.locator(".stage button").last.click()
    assert game.read()["state"]["board"][0]["cell"] == document["you"]["legal_moves"][-1]["cell"]

    visitor.button("Rules").click()
    expect(page.locator(".rules .options b")).to_have_text(["4"])


def test_the_rules_are_shown_and_nothing_is_animated_under_reduced_motion(api, visitor):
    page = visitor.sit(api.create("solstice", seed=1))
    rules = ok(api.get("/v1/kinds/solstice", text="en"))["rules"]
    animated = "all => all.filter(each => getComputedStyle(each).animationName !== 'none').length"

    visitor.button("Rules").click()

    expect(page.get_by_role("dialog")).to_contain_text(rules.partition("\n\n")[0])
    assert page.locator("*").evaluate_all(animated) == 0
    page.emulate_media(reduced_motion="no-preference")
    assert page.locator("*").evaluate_all(animated) > 0


def test_a_game_that_does_not_exist_says_so(visitor):
    visitor.tolerate("status of 404")
    visitor.page.goto("/play/nothing")
    expect(visitor.page.get_by_role("main")).to_contain_text("There is no such game")


def test_a_disabled_undo_gives_its_reason(api, speaker):
    game, say = api.create(), speaker.say
    page, undo = speaker.sit(game), speaker.button(say("Undo", "Reprendre"))

    def gives(reason):
        expect(undo).to_be_disabled()
        expect(undo).to_have_attribute("title", re.compile(reason))
        undo.click(force=True)
        expect(page.get_by_role("alert")).to_contain_text(reason)

    gives(say("no move to take back", "aucun coup à reprendre"))
    game.play(2)
    gives(say("Another player has moved", "Un autre joueur a joué"))
    speaker.sit(api.create(move_seconds=600))
    gives(say("game with a clock", "partie à la pendule"))


def test_the_rules_give_this_games_options_and_clock(api, speaker):
    page, say = speaker.sit(api.create(options={"revolutions": 4}, move_seconds=3600)), speaker.say

    speaker.button(say("Rules", "Règles")).click()

    expect(page.get_by_role("dialog")).to_contain_text(say("lasts 24 rounds", "dure 24 manches"))
    expect(page.get_by_role("dialog")).to_contain_text(say("1 hour a move", "1 heure par coup"))


def test_a_refusal_is_in_the_pages_language_and_names_the_card(api, speaker):
    game = api.create("solstice", seed=1)
    [seat] = game.read()["to_move"]
    assert "winter-0" not in game.read(seat)["state"]["players"][seat]["hand"]
    page = speaker.sit(game, seat)
    speaker.tolerate("status of 422")
    not_held = {"move": {"type": "play", "card": "winter-0"}}
    page.route("**/moves?*", lambda route: route.continue_(post_data=not_held))

    page.locator(".hand li").first.click(force=True)

    expect(page.get_by_role("alert")).to_contain_text(speaker.say("Winter 0", "0 d’hiver"), ignore_case=True)


def test_every_seat_is_named_by_its_label(api, speaker):
    names = ["Fir", "Fir", " ", "Ash\nElm\u202e"]
    game, say = api.create(seats=[HUMAN | {"name": name} for name in names]), speaker.say
    labels = ["Fir", "Fir (2)", say("Seat 2", "Place 2"), "Ash Elm"]
    game.play(1)

    page = speaker.sit(game)
    expect(page.locator(".stage .nameplate bdi")).to_have_text(labels)
    expect(page.get_by_role("status")).to_contain_text("Fir (2)")
    page.goto(f"/replay/{game.id}")
    expect(page.locator(".chart .nameplate bdi")).to_have_text(labels)
    page.goto("/")
    expect(page.get_by_role("region", name=say("Your games", "Vos parties"))).to_contain_text(
        ", ".join(labels)
    )
