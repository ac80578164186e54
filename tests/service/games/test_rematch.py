"""Whose clocks a rematch starts, and whether it is rated."""

import pytest

from tests.harness.api import HUMAN, Api, Game, ai, at_once, ok, refused
from tests.harness.hooks import Registered
from tests.harness.processes import Web


def ended(api, seats=(HUMAN, HUMAN, HUMAN), move_seconds=600):
    game = api.create(seats=seats, move_seconds=move_seconds)
    ok(game.post("/abort", "host"))
    return game


def ask(game, who):
    return Game(game.api, game.created | ok(game.post("/rematch", who)))


def held(document):
    return [seat["seat"] for seat in document["seats"] if seat["clock_held"]]


def test_a_person_who_has_left_does_not_lose_on_time_until_they_ask_too(api):
    game = ended(api, [HUMAN, HUMAN], move_seconds=0.2)
    rematch = ask(game, 0)
    began = rematch.created["game"]
    assert (began["to_move"], held(began), began["seats"][1]["deadline"]) == ([1], [1], None)
    assert rematch.read(0, after=began["version"], wait=1) == began

    accepted = ask(game, 1).created["game"]
    assert (held(accepted), bool(accepted["seats"][1]["deadline"])) == ([], True)
    rematch.wait_for(lambda document: document["version"] > accepted["version"])
    assert [event["type"] for event in rematch.events(after=began["version"])[:2]] == [
        "clock_released",
        "clock_expired",
    ]
    assert [ask(game, seat).created["game"] for seat in (0, 1)] == [began, accepted]


def test_a_move_starts_that_seats_clock_alone(api):
    rematch = ask(ended(api), 0)
    document = rematch.play(1)
    assert (document["to_move"], held(document), document["seats"][2]["deadline"]) == ([2], [2], None)


def test_the_host_starts_every_clock_whether_first_to_ask_or_not(api):
    assert "clock_held" not in [event["type"] for event in ask(ended(api), "host").events()]
    game = ended(api)
    ask(game, 0)
    assert held(ask(game, "host").read()) == []


def test_nobody_who_asks_is_left_held_when_all_ask_at_once(api, other_api):
    game = ended(api)
    answers = at_once(lambda: ask(game, 0), lambda: ask(game.through(other_api), 1), lambda: ask(game, 2))
    assert held(answers[0].read()) == []


def test_only_the_clocks_of_people_are_held(api):
    bot = Registered(api)
    game = ended(api, [HUMAN, bot.seat(), ai(), HUMAN])
    assert held(ask(game, 0).created["game"]) == [3]
    assert held(ask(ended(api, move_seconds=None), 0).read()) == []


def test_a_token_that_was_replaced_in_the_rematch_starts_no_clock(api):
    game = ended(api)
    rematch = ask(game, 0)
    ok(rematch.post("/seats/1/token", "host"))
    refused(game.post("/rematch", 1), 401, "unauthorized")
    assert held(rematch.read()) == [1, 2]


def test_asking_for_a_rematch_that_has_ended_changes_nothing(api):
    game = ended(api)
    end = ok(ask(game, 0).post("/abort", "host"))["game"]
    assert ask(game, 1).read() == end


@pytest.fixture(scope="module")
def public(redis_url):
    with Web(redis_url, local=False, api_keys=["a-key"]) as web:
        yield web.url


@pytest.mark.parametrize(("key", "rated"), [("a-key", True), ("another", False), (None, False)])
def test_a_rematch_is_rated_only_for_a_caller_who_could_create_a_game(public, key, rated):
    operator = Api(public, **{"X-API-Key": "a-key"})
    bot = Registered(operator)
    game = operator.create(seats=[bot.seat(None), ai()], rated=True)
    ok(game.post("/resign", bot.token))
    owner = Api(public, **({"X-API-Key": key} if key else {}))
    assert ask(game.through(owner), bot.token).created["game"]["rated"] is rated
