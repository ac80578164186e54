"""The routes of tournaments, on a server with no workers, so that no game is played."""

import pytest

from schemas.tournaments import Tournament as Shape
from tests.harness.api import Api, ai, at_once, ok, refused
from tests.harness.hooks import Registered
from tests.harness.processes import Web
from tests.harness.tournaments import SHORT, Tournament, entrant, row_of
from treering import Client

PAIR = [ai("random"), ai("easy")]
KEY, ADMIN_KEY = "an-api-key-for-tests", "an-admin-key-for-tests"


@pytest.fixture(scope="module")
def web(redis_url):
    with Web(redis_url, local=False, api_keys=KEY, admin_keys=ADMIN_KEY) as web:
        yield web


@pytest.fixture(scope="module")
def api(web):
    return Api(web.url, **{"X-API-Key": KEY})


@pytest.fixture(scope="module")
def admin(web):
    return Api(web.url, **{"X-API-Key": ADMIN_KEY})


def listed(api, **query):
    page = ok(api.get("/v1/tournaments", **query))
    rest = listed(api, **query | {"cursor": page["next"]}) if page["more"] else []
    return [one["id"] for one in page["tournaments"]] + rest


def test_creating_one_needs_a_key(web):
    refused(Api(web.url).post("/v1/tournaments", SHORT | {"entrants": PAIR}), 401, "unauthorized")


def test_four_entrants_at_two_seats_make_twelve_games(api):
    cup = Tournament.start(api, [*PAIR, ai("medium"), ai("hard")], name="Spring cup")
    assert cup.read() == cup.created["tournament"]
    assert (cup.read()["games"]["total"], Shape().validate(cup.read())) == (12, {})


@pytest.mark.parametrize(
    ("request_", "pointer", "words"),
    [
        ({"entrants": [ai()]}, "/entrants", "too few entrants: it needs 2, and has 1"),
        ({"seats": 3}, "/entrants", "it needs 3"),
        ({"entrants": [*PAIR, ai("easy")]}, "/entrants/2", "entrant 1 again"),
        ({"entrants": [ai(), {"type": "human"}]}, "/entrants/1/type", "ai, bot"),
        ({"entrants": [ai(), {"type": "bot", "bot": "nobody"}]}, "/entrants/1/bot", "no such bot"),
        ({"entrants": [ai()] * 101}, "/entrants", "100"),
        ({"rounds": 50_001}, "/rounds", "100,002 games"),
        ({"seats": 1}, "/seats", "takes 2 to"),
        ({"options": {"target": "far"}}, "/options/target", "int"),
        ({"format": "ladder", "rounds": 2}, "/rounds", "no end"),
        ({"games_per_hour": 5}, "/games_per_hour", "only a ladder"),
        ({"format": "ladder", "games_per_hour": 0}, "/games_per_hour", "0.1"),
        ({"concurrency": 65}, "/concurrency", "64"),
        ({"rated": True}, "/options", "default options"),
        ({"rated": True, "options": {}, "move_seconds": 1}, "/move_seconds", "default clocks"),
        ({"rated": True, "options": {}, "kind": "daybreak"}, "/rated", "competitive"),
    ],
)
def test_a_wrong_request_names_its_cause_and_makes_nothing(api, admin, request_, pointer, words):
    before = listed(admin, scope="all")
    problem = refused(
        api.post("/v1/tournaments", SHORT | {"entrants": PAIR} | request_), 422, "invalid_request"
    )
    assert (problem["errors"][0]["pointer"], words in problem["errors"][0]["detail"]) == (pointer, True), (
        problem
    )
    assert listed(admin, scope="all") == before


def test_a_bot_needs_its_invite_and_must_play_the_kind(api):
    bot = Registered(api, kinds=["mariposas"])
    for asked, pointer in (
        (entrant(bot), "/entrants/1/bot"),
        (entrant(bot) | {"invite": "x"}, "/entrants/1/invite"),
    ):
        answer = api.post("/v1/tournaments", SHORT | {"entrants": [ai(), asked]})
        assert refused(answer, 422, "invalid_request")["errors"][0]["pointer"] == pointer
    ladder = Tournament.start(api, [], format="ladder")
    assert "plays mariposas" in api.post(f"{ladder.path}/entrants", token=bot.token).text


def test_retries_make_one_tournament_with_one_token(api, admin):
    before, body, key = listed(admin, scope="all"), SHORT | {"entrants": PAIR}, "a-key-that-is-long-enough"
    answers = at_once(*[lambda: ok(api.post("/v1/tournaments", body, key=key), 201)] * 4)
    assert answers == answers[:1] * 4
    assert listed(admin, scope="all") == [answers[0]["tournament"]["id"], *before]
    refused(api.post("/v1/tournaments", body | {"rounds": 2}, key=key), 422, "idempotency_key_reused")


def test_only_public_ones_are_listed_and_a_private_one_is_hidden(api, admin):
    bot, stranger = Registered(api), Registered(api)
    old, new, unlisted, private = (
        Tournament.start(api, [ai(), entrant(bot)], kind="mariposas", visibility=visibility)
        for visibility in ("public", "public", "unlisted", "private")
    )
    assert listed(api, kind="mariposas", limit=1) == listed(api, kind="mariposas", status="running", limit=1)
    assert listed(api, kind="mariposas") == [new.id, old.id]
    old.cancel()
    assert [listed(api, kind="mariposas", status=one) for one in ("running", "cancelled")] == [
        [new.id],
        [old.id],
    ]
    refused(api.get("/v1/tournaments", scope="all"), 403, "forbidden")
    refused(api.get("/v1/tournaments", cursor="x"), 422, "invalid_request")

    ok(api.get(unlisted.path))
    refused(api.get(unlisted.path, private.host), 401, "unauthorized")
    for token in (None, stranger.token, unlisted.host):
        refused(api.get(private.path, token), 404, "not_found")
        refused(api.post(f"{private.path}/entrants", token=token), 404, "not_found")
    assert ok(api.get(private.path, bot.token)) == ok(admin.get(private.path)) == private.read()


def test_cancelling_and_deleting_are_for_the_host_or_an_admin(api, admin):
    bot = Registered(api)
    cup = Tournament.start(api, [ai(), entrant(bot)])
    for method, path in (("POST", f"{cup.path}/cancel"), ("DELETE", cup.path)):
        refused(api.request(method, path), 401, "unauthorized")
        refused(api.request(method, path, bot.token), 403, "forbidden")
        assert admin.request(method, path).is_success
    assert cup.id not in listed(admin, scope="all")


def test_a_bot_enters_and_withdraws_itself_and_no_other(api):
    bot, other = Registered(api), Registered(api)
    ladder = Tournament.start(api, [entrant(other)], format="ladder")
    entrants = f"{ladder.path}/entrants"
    first = ok(api.post(entrants, token=bot.token, key="enter"), 201)
    assert ok(api.post(entrants, {"bot": bot.id}, bot.token), 201) == first
    refused(api.post(entrants, ai(), bot.token), 403, "forbidden")
    refused(api.request("DELETE", f"{entrants}/{other.id}", bot.token), 403, "forbidden")
    refused(api.post(entrants, {"bot": bot.id}, ladder.host), 422, "invalid_request")
    refused(api.request("DELETE", f"{entrants}/hard", ladder.host), 404, "not_found")

    ok(api.request("DELETE", f"{entrants}/{bot.id}", bot.token), 204)
    assert row_of(ok(api.post(entrants, token=bot.token, key="enter"), 201), bot.id) is None
    ladder.cancel()
    refused(api.post(entrants, token=bot.token), 409, "tournament_not_running")
    refused(api.post(f"{Tournament.start(api, PAIR).path}/entrants", token=bot.token), 403, "forbidden")


def test_a_server_runs_only_so_many_at_once(redis_url, admin):
    running = len(listed(admin, scope="all", status="running"))
    with Web(redis_url, max_tournaments=running + 1) as web:
        cup = Tournament.start(api := Api(web.url), PAIR)
        refused(api.post("/v1/tournaments", SHORT | {"entrants": PAIR}), 429, "rate_limited")
        cup.cancel()
        Tournament.start(api, PAIR)


def test_the_client_has_a_method_for_each_route(web):
    with Client(web.url, api_key=KEY) as client:
        made = client.create_tournament("daybreak", format="ladder", visibility="public")
        bot, ladder_id = client.register_bot("Acorn", ["daybreak"], max_games=2), made["tournament"]["id"]
        as_bot, as_host = (
            client.tournament(ladder_id, token) for token in (bot["token"], made["host_token"])
        )
        as_bot.enter()
        assert [row["label"] for row in as_host.enter(ai())["standings"]] == ["Acorn", "random"]
        as_bot.withdraw(bot["id"])
        assert [as_host.cancel()] == list(as_bot.follow())
        assert [one["id"] for one in client.tournaments("daybreak")] == [ladder_id]
        as_host.delete()
        assert list(client.tournaments("daybreak")) == []
