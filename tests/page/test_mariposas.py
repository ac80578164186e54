import random
import re
from collections import Counter

from playwright.sync_api import expect

from tests.games.mariposas.meadow import built_in, meadow
from tests.harness.api import HUMAN, ai, ok
from tests.page.visitor import MARKUP, PHONE

DECISIONS = {
    *("play", "play as", "swap", "choose_butterfly", "fly", "boost", "end_turn"),
    *("take_flower", "forage", "breed", "decline_breeding", "hatch"),
}
TOWNS = ("A13", "B13", "C13", "D13")
_SPACES = "spaces => spaces.map(space => space.dataset.space)"


def spaces(page, selector):
    return set(page.locator(selector).evaluate_all(_SPACES))


def point(page, move, document):
    """Make any move by clicking on the cards, pieces and spaces that it names."""
    tray, legal = page.locator(".tray"), document["you"]["legal_moves"]
    rivals = [
        other for other in legal if (other["type"], other.get("card")) == (move["type"], move.get("card"))
    ]
    match move["type"]:
        case "play" | "boost":
            tray.locator(f'[data-card="{move["card"]}"]').first.click()
            if len(rivals) > 1:
                tray.locator(".card[aria-disabled=false], .piece").nth(rivals.index(move)).click()
        case "fly" | "choose_butterfly":
            flyer = tray.locator(f'[data-butterfly="{move["butterfly"]}"]')
            if flyer.get_attribute("aria-pressed") == "false":
                flyer.click()
        case "breed":
            while (paid := tray.locator(".piece[aria-pressed=true]")).count():
                paid.first.click()
            for flower in move["flowers"]:
                tray.locator(f'[data-flower="{flower}"][aria-pressed=false]').first.click()
            tray.locator(".primary").click()
        case "take_flower":
            tray.locator(f'[data-flower="{move["flower"]}"]').click()
        case "swap":
            tray.locator(".aside .button").nth(
                [other for other in legal if "count" in other].index(move)
            ).click()
        case "end_turn" | "decline_breeding":
            tray.locator(".aside .button").last.click()
            if page.locator("dialog[open]").count():
                page.locator("dialog .primary").click()
    if space := move.get("to") or move.get("space"):
        page.locator(f':is(.target, .landing)[data-space="{space}"]').last.click()


def orchard():
    """A pack in which every kind of decision comes soon: a wide map, long flights and cheap breeding."""
    name = {"en": MARKUP}
    rows = ["  ".join(f"S{flower}^" for flower in "abcglabcglabcg") for _ in range(12)]
    pack = meadow(
        map=[*rows, "S#  S#  S#  S#  @@"],
        cities=[{"id": town.lower(), "name": name, "space": town} for town in TOWNS],
        waystations=["breeze", "tailwind", "any", "any"],
        generations=[{"markers": n, "on_goal": 0, "alike": 1, "any": 2} for n in (1, 6, 6, 6)],
        hand=4,
        action_cards=[
            {"type": "flights", "id": "far", "name": name, "copies": 20, "flights": [9, 12]},
            {"type": "forage", "id": "sip", "name": {"en": "Sip"}, "copies": 20, "flight": 12},
            {"type": "repeat", "id": "again", "name": {"en": "Again"}, "copies": 20, "flight": 1},
        ],
    )
    pack["spring"]["goals"][0]["name"] = name
    return pack


def decision_of(move, legal):
    return (
        "play as"
        if move.get("as") and sum(other.get("card") == move["card"] for other in legal) > 1
        else move["type"]
    )


def towards(left, legal, rng):
    """A move that brings the decisions that are left nearer. A free hatching needs a marker to be spared."""
    if legal[0]["type"] == "breed":
        return legal[0 if "choose_butterfly" in left else -1]
    to_town = [move for move in legal if move.get("to") in TOWNS and left & {"boost", "take_flower"}]
    return rng.choice(to_town or [move for move in legal if move["type"] != "end_turn"])


def test_a_game_is_played_to_its_end_by_clicking_then_replayed_with_open_hands(api, visitor):
    game, rng, made = api.create("mariposas", [HUMAN, ai()], seed=1), random.Random(1), Counter()
    page = visitor.sit(game)
    expect(page.locator(".keeper.seat-1")).to_contain_text("hidden cards")

    while visitor.awaits_turn():
        legal = game.read(0)["you"]["legal_moves"]
        move = min(legal, key=lambda move: (made[move["type"]], rng.random()))
        made[move["type"]] += 1
        visitor.makes(game, move, point)

    final = game.read()
    assert final["result"]["reason"] == "end_of_autumn"
    scores = [re.compile(f"^{score} pts?$") for score in final["result"]["scores"]]
    expect(page.locator(".keeper .score")).to_have_text(scores)

    page.goto(f"/replay/{game.id}")
    page.get_by_label("Show").select_option(index=0)
    names = {card["id"]: card["name"]["en"] for card in built_in()["action_cards"]}
    dealt = game.read(at=game.events()[0]["commit"], reveal=True)["state"]["players"][1]["hand"]
    expect(page.locator(".keeper.seat-1 dd").first).to_have_text(", ".join(names[card] for card in dealt))


def test_every_kind_of_decision_is_made_on_a_phone_in_french_with_a_custom_pack(api, new_visitor):
    game, rng = api.create("mariposas", seed=2, options={"pack": orchard()}), random.Random(2)
    visitor, left = new_visitor(locale="fr", **PHONE), set(DECISIONS)
    page = visitor.sit(game)
    expect(page.locator(".season h3").first).to_have_text(MARKUP)
    expect(page.locator(".place").first).to_contain_text("<img")
    expect(page.locator(".season summary").first).to_contain_text("Printemps")

    while left:
        to_move = game.read()["to_move"]
        assert to_move, f"the game ended before it asked for {left}"
        (seat,) = to_move
        legal = game.read(seat)["you"]["legal_moves"]
        if new := [move for move in legal if seat == 0 and decision_of(move, legal) in left]:
            move = rng.choice(new)
            left.remove(decision_of(move, legal))
            visitor.makes(game, move, point)
            assert visitor.fits_its_window()
        else:
            ok(game.move(seat, legal[-1] if seat else towards(left, legal, rng)))
    expect(page.locator(".stage img")).to_have_count(0)


def test_the_map_shows_a_butterflys_reach_and_the_spaces_that_a_goal_counts(api, visitor):
    game = api.create("mariposas", seed=3)
    page = visitor.sit(game)
    expect(page.locator(".map")).to_contain_text("Atlantic")

    line = next(line for line in game.read()["state"]["goals"][0]["lines"] if line["spaces"])
    visitor.button(line["text"]["en"]).click()
    assert spaces(page, ".space.counted") == set(line["spaces"])

    visitor.makes(game, game.read(0)["you"]["legal_moves"][0], point)
    reach = {move["to"] for move in game.read(0)["you"]["legal_moves"] if move["type"] == "fly"}
    assert spaces(page, ".space.target") == reach


def test_a_card_and_a_flight_are_played_by_keyboard(api, visitor):
    game = api.create("mariposas", seed=3)
    page = visitor.sit(game)

    page.locator(".stage").focus()
    for keys in (["Tab", "Enter"], ["Enter"]):
        with visitor.moving():
            for key in keys:
                page.keyboard.press(key)

    assert [event["move"]["type"] for event in game.events() if "move" in event] == ["play", "fly"]


def test_end_turn_asks_before_it_throws_flights_away(api, visitor):
    game = api.create("mariposas", seed=3)
    flights = game.play(1)["state"]["turn"]["flights"]
    page, version = visitor.sit(game), game.read()["version"]

    visitor.button("End turn").click()
    page.get_by_role("dialog", name=f"Give up {len(flights)} unused flight").get_by_text("Cancel").click()
    assert game.read()["version"] == version

    visitor.makes(game, {"type": "end_turn"}, point)


def test_each_season_ends_with_who_scored_what(api, new_visitor):
    game = api.create("mariposas", [HUMAN, ai("medium")], seed=1)
    page, before = new_visitor(**PHONE).sit(game), [0, 0]

    for number, season in enumerate(["Spring", "Summer", "Autumn"], 1):
        while len(ends := [event for event in game.events() if event["type"] == "season_ended"]) < number:
            document = game.wait_for(lambda game: game["to_move"] != [1], 0)
            if document["to_move"] and sum(e["type"] == "season_ended" for e in game.events()) < number:
                ok(game.move(0, document["you"]["legal_moves"][0]))
        state = game.read(at=ends[-1]["commit"])["state"]
        goal = state["goals"][number - 1]
        scored = [e for e in game.events() if e["type"] == "goal_scored" and e["data"]["goal"] == goal["id"]]
        sheet = page.get_by_role("region", name=f"{season} is over")
        for seat, player in enumerate(state["players"]):
            points = [
                sum(e["data"]["points"] for e in scored if (e["seat"], e["data"]["line"]) == (seat, line))
                for line in range(len(goal["lines"]))
            ]
            if tally := player["tally"]:
                points.append(tally["homecoming"] + tally["life_cycle_cards"] + tally["abilities"])
            row = [before[seat], *points, before[seat] + sum(points)]
            expect(sheet.locator(f"tr.seat-{seat} td")).to_have_text([str(figure) for figure in row])
            before[seat] = row[-1]
        expect(sheet).to_contain_text(goal["lines"][0]["text"]["en"])
        expect(sheet).to_be_in_viewport()
        sheet.get_by_role("button", name="Close").tap()
        expect(sheet).to_be_hidden()
    assert before == game.read()["result"]["scores"]


def test_the_map_names_each_region_within_it(api, new_visitor):
    page = new_visitor(locale="fr").sit(api.create("mariposas"))
    under = """label => {
        const { x, y, width, height } = label.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2).closest(".space").ariaLabel;
    }"""

    for region in built_in()["regions"]:
        name = region["name"]["fr"]
        assert f", {name}," in page.locator(".map").locator(f'.region:text-is("{name}")').evaluate(under)


def test_a_hint_names_a_butterfly_as_the_map_does_and_the_log_lights_its_flight(api, visitor):
    game = api.create("mariposas", seed=3)
    game.play(1)
    page = visitor.sit(game)

    visitor.button("Hint").click()
    best = page.locator(".advice .primary")
    expect(best).to_have_text(re.compile(r"^Fly generation 1 from Michoacán \(D15\) to [A-Z]\d+"))
    with visitor.moving():
        best.click()

    flight = next(event["data"] for event in game.events() if event["type"] == "butterfly_flew")
    page.locator(".log .pointable").first.hover()
    expect(page.locator(".space.pointed")).to_have_count(2)
    assert spaces(page, ".space.pointed") == {flight["from"], flight["to"]}


def test_a_seasons_scores_leave_room_for_the_usual_names(api, speaker):
    names = speaker.say(["Player 1", "Computer"], ["Joueur 1", "Ordinateur"])
    pack = built_in()
    pack["spring"]["goals"] = [max(pack["spring"]["goals"], key=lambda goal: len(goal["lines"]))]
    game = api.create("mariposas", [HUMAN | {"name": name} for name in names], seed=1, options={"pack": pack})
    page = speaker.sit(game)

    while not any(event["type"] == "season_ended" for event in game.events()):
        game.play(1, choose=lambda moves: moves[0])

    shown = page.locator(".recap .scores bdi")
    expect(shown).to_have_text(names)
    assert shown.evaluate_all("all => all.map(name => name.scrollWidth - name.clientWidth)") == [0, 0]
