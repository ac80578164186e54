"""Local mode, and operators' keys outside it."""

import pytest

from tests.harness.api import HUMAN, Api, ok, refused
from tests.harness.hooks import Hook
from tests.harness.processes import Web

NEW_GAME = {"kind": "photosynthesis", "seats": [HUMAN, HUMAN]}


@pytest.fixture(scope="module")
def public(redis_url):
    with Web(redis_url, local=False, api_keys=["old-key", "new-key"], open=["bots"], max_events=20) as web:
        yield web


@pytest.mark.parametrize(
    "headers",
    [
        {"X-Forwarded-For": "192.0.2.1"},
        {"Forwarded": "for=192.0.2.1"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Host": "elsewhere.example"},
    ],
    ids=str,
)
def test_local_mode_refuses_proxies_and_other_sites(api, headers):
    refused(api.post("/v1/games", NEW_GAME, headers=headers), 403, "forbidden")
    refused(api.get("/v1/games", headers=headers), 403, "forbidden")


def test_local_mode_takes_its_own_page_and_a_link_from_anywhere(api):
    ok(api.post("/v1/games", NEW_GAME, headers={"Origin": api.url, "Sec-Fetch-Site": "same-origin"}), 201)
    ok(api.get("/v1/kinds", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}))


def test_outside_local_mode_creating_needs_a_key_and_playing_does_not(public):
    anyone = Api(public.url, **{"X-Forwarded-For": "192.0.2.1"})
    refused(anyone.post("/v1/games", NEW_GAME), 401, "unauthorized")
    refused(anyone.post("/v1/games", NEW_GAME, headers={"X-API-Key": "wrong"}), 401, "unauthorized")
    for key in ("old-key", "new-key"):
        game = Api(public.url, **{"X-API-Key": key}).create().through(anyone)
        assert game.play(1)["to_move"] == [1]
    refused(game.post("/fork", 0, {"at": 3}), 401, "unauthorized")
    refused(game.post("/subscriptions", 0, {"url": "http://127.0.0.1/"}), 401, "unauthorized")
    ok(anyone.post("/v1/bots", {"name": "Open to all", "kinds": ["solstice"]}), 201)


def test_outside_local_mode_no_webhook_goes_to_loopback(public):
    api = Api(public.url, **{"X-API-Key": "new-key"})
    with Hook() as hook:
        for url in (hook.url, hook.url.replace("127.0.0.1", "localhost")):
            answers = [
                api.post("/v1/bots", {"name": "b", "kinds": ["solstice"], "url": url}),
                api.create().post("/subscriptions", 0, {"url": url}),
            ]
            assert all("loopback" in refused(answer, 422, "invalid_request")["detail"] for answer in answers)
    assert hook.calls == []


def test_a_game_that_reaches_the_limit_on_events_is_aborted_and_says_why(public):
    game = Api(public.url, **{"X-API-Key": "new-key"}).create()
    assert game.play()["status"] == "aborted"
    assert game.events()[-1]["data"] == {"reason": "too_many_events"}
    assert 20 < game.read()["version"] < 25
