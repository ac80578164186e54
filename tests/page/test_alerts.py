"""The tab's title and the browser's notifications."""

from playwright.sync_api import expect

from tests.harness.api import HUMAN
from tests.harness.players import Person
from tests.page.people import await_listed, person_at, refreshes

# A browser without a screen shows no notifications and hides no tab, so these stand in for both.
_BROWSER = """
window.raised = [];
window.Notification = class {
    static get permission() { return localStorage.permission ?? "default"; }
    static async requestPermission() { return (localStorage.permission = "granted"); }
    constructor(title, { body }) { raised.push(`${title}: ${body}`); }
    close() {}
};
Object.defineProperty(document, "hidden", { get: () => Boolean(window.away) });
"""
SOUTH = HUMAN | {"name": "South"}


def looks_away(visitor):
    visitor.page.evaluate("window.away = true")
    refreshes(visitor)


def test_the_first_screen_tells_of_a_turn_and_a_challenge_once_each(api, speaker):
    page, say = speaker.page, speaker.say
    north = person_at(speaker, api)
    speaker.context.add_init_script(_BROWSER)
    game = north.create(SOUTH, first_seat=1)
    await_listed(north, 1)
    page.goto("/")
    page.get_by_label(say("Notify me", "Me prévenir")).check()
    expect(page).to_have_title("Treering")
    looks_away(speaker)

    game.play(1)
    refreshes(speaker)
    expect(page).to_have_title(say("● Your turn · Treering", "● À vous · Treering"))
    Person(api, "West").create(north.challenge)
    refreshes(speaker)

    page.wait_for_function("() => raised.length > 1")
    assert page.evaluate("raised") == [
        say("Your turn: North, South", "À vous: North, South"),
        say("Challenge: West, North", "Défi: West, North"),
    ]


def test_a_table_notifies_only_someone_who_asked_and_is_looking_elsewhere(api, visitor):
    visitor.context.add_init_script(_BROWSER)
    game = api.create(seats=[HUMAN | {"name": "North"}, SOUTH], first_seat=1)
    page = visitor.sit(game)

    def notifications_once_asked():
        while game.read()["to_move"] != [0]:
            game.play(1)
        refreshes(visitor)
        expect(page).to_have_title("● Your turn · Photosynthesis · Treering")
        while game.read()["to_move"] == [0]:
            game.play(1)
        refreshes(visitor)
        expect(page).to_have_title("Photosynthesis · Treering")
        return page.evaluate("raised")

    looks_away(visitor)
    assert notifications_once_asked() == []
    page.goto("/")
    page.get_by_label("Notify me").check()
    visitor.sit(game)
    assert notifications_once_asked() == []
    looks_away(visitor)
    assert notifications_once_asked() == ["Your turn: North, South"]


def test_a_table_notifies_of_a_turn_in_another_game(api, visitor):
    north, page = person_at(visitor, api), visitor.page
    visitor.context.add_init_script(_BROWSER)
    here, other = north.create(HUMAN), north.create(SOUTH, first_seat=1)
    page.goto("/")
    page.get_by_label("Notify me").check()
    page.clock.install()
    with page.expect_response("**/turns?*"):
        visitor.sit(here, None)

    other.play(1)
    page.clock.fast_forward(10_000)

    page.wait_for_function("() => raised.length")
    assert page.evaluate("raised") == ["Your turn: North, South"]
