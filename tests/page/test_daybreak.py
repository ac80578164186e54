import random
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.harness.api import HUMAN, ai, ok
from tests.page.visitor import MARKUP, PHONE
from treering.games.daybreak.pack.format import PACKS
from treering.games.records import plain

DONE = {"type": "done"}
ENDINGS = {"drawdown": "Drawdown", "temperature": "Too hot", "communities": "crisis", "time": "Out of time"}
MOVES_A_ROUND = 3


def point(page, move, document):
    """Make any move by clicking on the cards, stacks, symbols and powers that it names."""
    legal = document["you"]["legal_moves"]
    stack = page.locator(".stack").nth(move.get("stack", 0))

    def is_open(detail, *settled):
        rivals = [other for other in legal if all(other.get(name) == move[name] for name in settled)]
        return any(other.get(detail) != move.get(detail) for other in rivals)

    read_round_end(page)
    if "card" in move:
        page.locator(f'.held [data-card="{move["card"]}"]').click()
    match move["type"]:
        case "keep":
            page.locator(f'.offer [data-card="{move["project"]}"]').click()
            if is_open("replacing", "project"):
                page.locator(f'.target[data-card="{move["replacing"]}"]').click()
        case "use":
            stack.locator(".project").click()
            if is_open("kind", "type", "stack"):
                expect(page.locator(".target:not(.token)")).to_have_count(0)
                page.locator(f'.target[data-count="{move["kind"]}"]').click()
            if is_open("to", "type", "stack"):
                page.locator(f".power.target.seat-{move['to']}").click()
            agree_if_asked(page)
            while page.locator(".dock").get_by_role("button", name=re.compile("^(Cancel|Annuler)$")).count():
                page.locator(".held .target[aria-pressed=false]").first.click()
        case "start":
            stack.locator(".project.target").click()
        case "support":
            stack.locator(".underside.target").click()
        case "contribute" | "mitigate":
            page.locator(f'.target[data-card="{move.get("project") or move["crisis"]}"]').click()
        case "lose":
            page.locator(f'.target[data-count="{move["resilience"]}"]').click()
        case "done":
            page.locator(".dock .button").last.click()
            agree_if_asked(page)


def agree_if_asked(page):
    if page.locator("dialog[open]").count():
        page.locator("dialog .primary").click()


def read_round_end(page):
    while page.locator(".waits").count():
        page.locator(".recap .primary").click()


def workshop():
    """A pack whose starting projects and crises ask every kind of question, under a tag of its own."""
    pack, name = plain(PACKS["earth"]()), {"en": MARKUP}
    actions = [
        [{"type": "remove", "what": "any_emission"}, {"type": "add", "what": "shelter", "who": "other"}],
        [{"type": "give"}],
        [{"type": "recover"}],
    ]
    for project, effects in zip(pack["powers"]["europe"]["projects"], actions, strict=False):
        project.update(name=name, tags=["constructor"], action={"limit": 1, "effects": effects})
    pack["powers"]["europe"]["projects"][0]["action"]["cost"] = 1
    pack["powers"]["europe"]["counts"].update(social=9, ecological=9)
    pack["tags"]["constructor"] = name
    loss = {"type": "remove", "what": "any_resilience"}
    for crisis in pack["crises"]:
        crisis.pop("strikes", None)
        crisis.update(name=name, severity=1, softened_by=[], asks={"cards": 1}, effects=[loss])
    for project in pack["global_projects"]:
        project["asks"] = {"cards": 2}
    return pack | {"global_projects_in_play": 2, "draws": [9] * 40}


def in_local_phase(api, **more):
    game = api.create("daybreak", seed=1, **more)
    game.play(moves=1)
    return game


def test_a_game_is_played_to_its_end_by_clicking_then_replayed(api, visitor):
    game, rng, made = api.create("daybreak", [HUMAN, ai("easy")], seed=1), random.Random(1), Counter()
    page = visitor.sit(game)

    while visitor.awaits_turn():
        # The computer could take the last place under a card, so it goes first.
        document = game.wait_for(lambda game: 1 not in game["to_move"], 0)
        legal, now = document["you"]["legal_moves"], document["state"]["round"]
        move = min(legal, key=lambda move: (move == DONE, made[move["type"]], rng.random()))
        made.update([move["type"], now])
        visitor.makes(game, DONE if DONE in legal and made[now] > MOVES_A_ROUND else move, point)

    state = game.read()["state"]
    assert state["ending"] is not None
    expect(page.get_by_role("region", name="Final score")).to_contain_text(ENDINGS[state["ending"]])
    expect(page.locator(".reading")).to_have_text(f"{state['temperature']} °C")
    expect(page.locator(".steps .passed")).to_have_count(sum(t["position"] for t in state["tracks"].values()))

    page.goto(f"/replay/{game.id}")
    expect(page.locator(".dawn h2")).to_have_text("Round 1 / 6")
    page.get_by_role("slider").press("End")
    expect(page.locator(".chart li")).to_have_text([f"The team{game.read()['result']['scores'][0]}"])
    page.locator(".power.seat-1").click()
    for stack, shown in zip(
        state["players"][1]["stacks"], page.locator(".stack .project").all(), strict=True
    ):
        expect(shown).to_have_attribute("data-card", stack["cards"][0])


def test_every_kind_of_decision_is_made_on_a_phone_in_french_with_a_custom_pack(api, new_visitor):
    options = {"pack": workshop(), "powers": ["europe", "china", "united_states"]}
    game = in_local_phase(api, seats=[HUMAN] * 3, first_seat=1, options=options)
    visitor = new_visitor(locale="fr", **PHONE)
    page = visitor.sit(game)
    expect(page.locator(".crisis header")).to_contain_text(MARKUP)
    expect(page.locator(".dawn h2")).to_have_text("Manche 1 / 6")

    def make(kind, /, **fields):
        wanted = {"type": kind, **fields}.items()
        legal = game.read(0)["you"]["legal_moves"]
        visitor.makes(game, next(move for move in reversed(legal) if wanted <= move.items()), point)
        assert visitor.fits_its_window()

    def play_until(kind):
        while not any(move["type"] == kind for move in game.read(0)["you"]["legal_moves"]):
            game.play(moves=1, choose=lambda moves: moves[-1])

    make("use", stack=0, kind="industry", to=1)
    make("use", stack=1, to=2)
    for _ in range(2):
        make("support", stack=2)
    make("use", stack=2)
    for kind in ("start", "contribute", "mitigate", "done"):
        make(kind)
    for kind in ("lose", "keep"):
        play_until(kind)
        make(kind)
    made = {event["move"]["type"] for event in game.events() if event.get("move") and event["seat"] == 0}
    assert made >= {"discard", "give", "recover"}
    expect(page.locator(".stage img")).to_have_count(0)


def test_other_seats_moves_keep_the_selection_the_focus_and_the_scroll(api, new_visitor):
    game, visitor = in_local_phase(api), new_visitor(**PHONE)
    page = visitor.sit(game)
    card = page.locator(".held .project").last
    scrolled = "[scrollY, document.querySelector('.held').scrollLeft]"
    card.press("Enter")
    before = page.evaluate(scrolled)
    assert min(before) > 0

    for move in (
        {"type": "support", "card": game.read()["state"]["players"][1]["hand"][0], "stack": 0},
        DONE,
    ):
        with visitor.moving():
            ok(game.move(1, move))

    expect(page.locator(".power.seat-1")).to_contain_text("done")
    expect(card).to_have_attribute("aria-pressed", "true")
    expect(card).to_be_focused()
    assert page.evaluate(scrolled) == before

    played = card.get_attribute("data-card")
    with visitor.moving():
        page.keyboard.press("ArrowUp")
        page.keyboard.press("Enter")
    assert game.events()[-1]["move"]["card"] == played


def test_no_shared_card_is_cut_off_on_a_phone(api, new_visitor):
    game = api.create("daybreak", [HUMAN] * 3, seed=4)
    while len(game.read()["state"]["global_projects"]) < 2:
        game.play(moves=1, choose=lambda moves: moves[-1])
    tiles = new_visitor(locale="fr", **PHONE).sit(game).locator(".world .tile")

    assert tiles.evaluate_all("all => all.map(tile => tile.scrollWidth - tile.clientWidth)") == [0, 0, 0]


def test_a_solo_game_starts_from_the_first_screen_with_a_power_and_challenges(visitor):
    page = visitor.page
    page.goto("/")
    visitor.button(re.compile("^Daybreak")).click()
    page.get_by_label("Choose the powers").check()
    page.locator(".field", has_text=re.compile("^Player 1")).get_by_role("combobox").select_option(
        label="Majority World"
    )
    visitor.button("Remove Player 2").click()
    page.locator(".field", has_text="Green").get_by_role("combobox").select_option(label="2")
    visitor.button("Start").click()

    expect(page.locator(".power h3")).to_have_text(["Majority World"])
    expect(page.locator(".challenge.green")).to_have_count(2)


def test_removing_a_player_leaves_the_others_their_powers(visitor):
    page = visitor.page
    page.goto("/")
    visitor.button(re.compile("^Daybreak")).click()
    visitor.button("Add a player").click()
    page.get_by_label("Choose the powers").check()
    visitor.button("Remove Player 2").click()
    visitor.button("Start").click()

    expect(page.locator(".power h3")).to_have_text(["China", "Majority World"])


def with_first_action(api, **action):
    """A game in which Europe, at seat 0, has no waste, and this action on its first stack."""
    pack = workshop()
    pack["powers"]["europe"]["counts"]["waste"] = 0
    pack["powers"]["europe"]["projects"][0]["action"] = action
    return in_local_phase(api, options={"pack": pack, "powers": ["europe", "china"]})


def test_an_action_can_be_cancelled_until_its_last_card_is_picked(api, visitor):
    game = with_first_action(api, cost=2, effects=[{"type": "add", "what": "clean_energy"}])
    page, before = visitor.sit(game), game.read()
    stack, cards = page.locator(".stack .project").first, page.locator(".held .project")

    stack.click()
    cards.first.click()
    expect(page.get_by_role("status")).to_contain_text("Discard 1 card to pay.")
    visitor.button("Cancel").click()
    expect(page.get_by_role("status")).to_contain_text("Use a stack")
    assert game.read()["version"] == before["version"]

    hand = before["state"]["players"][0]["hand"]
    for part in (stack, cards.nth(3), cards.nth(1)):
        part.click()
    expect(cards).to_have_count(len(hand) - 2)
    assert game.read()["state"]["discards"]["local_projects"] == [hand[3], hand[1]]


def test_an_action_that_was_sent_from_elsewhere_is_paid_for_on_the_page(api, visitor):
    game = with_first_action(api, cost=1, effects=[{"type": "add", "what": "clean_energy"}])
    ok(game.move(0, {"type": "use", "stack": 0}))
    visitor.sit(game)

    visitor.makes(game, game.read(0)["you"]["legal_moves"][-1], point)


@pytest.mark.parametrize(
    "effect",
    [
        {"type": "remove", "what": "waste"},
        {"type": "remove", "what": "air_capture"},
        {"type": "add", "what": "trees", "per": "solar"},
        {"type": "recover"},
    ],
)
def test_an_action_that_would_cost_a_card_and_do_nothing_asks_first(api, visitor, effect):
    game = with_first_action(api, cost=1, limit=1, effects=[effect])
    page, version = visitor.sit(game), game.read()["version"]
    stack = page.locator(".stack .project").first
    expect(stack).to_contain_text("No effect now")

    stack.click()
    page.get_by_role("dialog", name="would do nothing now. Spend 1 card").get_by_text("Cancel").click()
    assert game.read()["version"] == version

    stack.click()
    visitor.button("Use it").click()
    page.locator(".held .project").first.click()
    game.wait_for(lambda game: game["state"]["discards"]["local_projects"])
    happened = {event["type"] for event in game.events(after=version)}
    assert happened == {"action_used", "seat_asked", "card_discarded"}


def test_the_legend_names_every_symbol_on_the_table(api, new_visitor):
    visitor = new_visitor(locale="fr")
    page = visitor.sit(in_local_phase(api, seats=[HUMAN] * 4))
    names = "symbols => symbols.map(symbol => symbol.title)"
    on_table = set(page.locator(".desk .symbol, .forecast .symbol").evaluate_all(names))

    visitor.button("Légende des symboles").click()

    assert len(on_table) > 20
    assert on_table <= set(page.locator(".legend li").all_inner_texts())
