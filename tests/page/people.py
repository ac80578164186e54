"""A player of the harness at a browser, and the parts of the first screen that are theirs."""

import json

from playwright.sync_api import expect

from tests.harness.api import ok
from tests.harness.players import Person
from tests.harness.waiting import wait_until


def person_at(visitor, api, name="North"):
    """Make a player, and leave the visitor's browser as the page would after their first game."""
    person = Person(api, name)
    kept = {"player": {"id": person.id, "name": name, "token": person.token}, "name": name}
    visitor.page.goto("/static/logo.svg")
    visitor.page.evaluate(
        "kept => Object.assign(localStorage, kept)",
        {f"treering.{key}": json.dumps(value) for key, value in kept.items()},
    )
    return person


def player_of(visitor):
    return visitor.page.evaluate("JSON.parse(localStorage['treering.player'] ?? null)")


def region(visitor, en, fr=None):
    return visitor.page.get_by_role("region", name=visitor.say(en, fr), exact=True)


def refreshes(visitor):
    """Make the page's lists refresh now, as coming back to the tab does."""
    visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def plays_as(visitor, name):
    expect(visitor.page.locator(".grove.own")).to_contain_text(name)


def await_listed(person, count, **filters):
    """Wait until the index of games, which may lag, has this many of the player's."""

    def listed():
        return ok(person.api.get("/v1/games", person.token, player=person.id, limit=100, **filters))["games"]

    wait_until(lambda: len(listed()) == count)
