"""Hands stay secret on every channel. The conformance suite holds each game's rules to the same."""

import random
import re
from itertools import islice

from service.storage.redis import keys
from tests.harness.api import HUMAN, ok, refused
from tests.harness.feed import FeedReader
from tests.harness.hooks import Hook
from tests.harness.waiting import wait_until


def hands(document):
    return [player["hand"] for player in document["state"]["players"]]


def everything_seen(game, who):
    """All that a viewer can get, less the times and the id that tell any two games apart."""
    version = game.read()["version"]
    answers = [game.get("", who, at=at, text="en") for at in range(1, version + 1)]
    with game.stream(who, include="game") as frames:
        streamed = [frame.data for frame in islice(frames, version + 1)]
    seen = [*(answer.json() for answer in answers), *game.events(who, text="fr"), *streamed]
    stable = [{k: v for k, v in one.items() if k not in ("id", "time", "created_at")} for one in seen]
    return stable, [re.sub(r"-\d{13}", "", answer.headers["etag"]) for answer in answers]


def twins(api):
    """Two games with the same card turned up and no other card face up, but different hands."""
    first = {}
    for seed in range(200):
        game = api.create("solstice", [HUMAN, HUMAN], seed=seed)
        top = game.read()["state"]["top"]
        if top[-1].isdigit() and first.setdefault(top, game) is not game:
            return first[top], game
    raise AssertionError("no two deals opened on the same card")


def test_games_that_differ_only_in_their_hands_look_the_same_from_outside(api):
    games = twins(api)
    for game in games:
        for seat in (0, 1, 0):
            ok(game.move(seat, {"type": "draw"}))
            ok(game.move(seat, {"type": "keep"}))
    one, other = games
    assert hands(one.read(0))[0] != hands(other.read(0))[0]
    for who in (None, "host"):
        assert everything_seen(one, who) == everything_seen(other, who)


def test_they_look_the_same_to_an_admin_and_in_the_feed_even_once_they_have_ended(api, admin):
    def stable(change):
        events = [event | {"time": None} for event in change["events"]]
        return change | {"id": None, "game_id": None, "events": events}

    start = FeedReader(admin).cursor
    one, other = games = twins(api)
    for game in games:
        ok(game.move(0, {"type": "draw"}))
    assert everything_seen(one.through(admin), None) == everything_seen(other, None)
    for game in games:
        ok(game.post("/abort", "host"))
    polled = FeedReader(admin, start).drain()
    with Hook() as hook:
        made = ok(admin.post("/v1/subscriptions", {"url": hook.url, "after": start}), 201)
        sent = wait_until(
            lambda: (
                (all_sent := [c for call in hook.calls for c in call.data["changes"]])
                and polled[-1] in all_sent
                and all_sent
            )
        )
        ok(admin.request("DELETE", f"/v1/subscriptions/{made['id']}"), 204)
    seen = [
        [stable(c) for c in changes if c["game_id"] == game.id]
        for changes in (polled, sent)
        for game in games
    ]
    assert len(seen[0]) == 3
    assert seen[0] == seen[1] == seen[2] == seen[3]


def test_a_seat_sees_its_own_hand_alone_until_the_end_opens_them_all(api, store):
    game = api.create("solstice", [HUMAN] * 3)
    game.play(15, choose=random.Random(1).choice)
    for query in ({"view_as": 1}, {"reveal": "true"}, {"reveal": "true", "at": 5}):
        for route in ("", "/events", "/stream"):
            refused(game.get(route, "host", **query), 403, "forbidden")

    version = game.read()["version"]
    as_seen = {at: game.read(1, at=at) for at in range(1, version + 1)}
    assert {(hand[0], hand[2]) for hand in map(hands, as_seen.values())} == {(None, None)}
    events, all_hands = game.events(1), [hands(game.read(seat))[seat] for seat in range(3)]
    drawn = [event for event in events if "cards" in event["data"]]
    assert {(event["seat"], event["data"]["cards"] is not None) for event in drawn} == {
        (0, False),
        (1, True),
        (2, False),
    }

    ok(game.post("/abort", "host"))
    assert {at: game.read(at=at, view_as=1) for at in as_seen} == as_seen
    assert game.events(view_as=1)[:version] == events
    assert hands(game.read(reveal="true")) == all_hands
    assert hands(game.read()) == [None] * 3
    refused(game.get(view_as=3), 422, "invalid_request")

    seed = store.hget(keys.of_game(game.id).head, "seed").decode()
    told = "".join(game.get(route, "host", reveal="true").text for route in ("", "/events", "/export"))
    assert len(seed) == 32
    assert seed not in told
    assert str(int(seed, 16)) not in told


def test_a_private_game_is_not_there_for_strangers(api):
    game = api.create(seats=[HUMAN, {"type": "open"}], visibility="private")
    missing = api.get("/v1/games/" + "a" * 20).json()
    for who in (None, "trs_wrong"):
        for route in ("", "/events", "/stream", "/export"):
            assert game.get(route, who).json() == missing
        assert game.get("", who, at=99).json() == game.post("/moves", who, {}).json() == missing
        assert game.post("/join", who).json() == missing
    assert game.read(game.invites[1])["you"] is None
    assert game.read("host")["visibility"] == "private"


def test_they_look_the_same_in_a_search_and_reach_the_bulk_export_only_once_they_have_ended(
    api, admin, store
):
    def listed(game):
        found = ok(admin.get("/v1/games", scope="all", since=game.read()["created_at"], limit=100))["games"]
        return next((entry | {"id": 0, "created_at": 0} for entry in found if entry["id"] == game.id), None)

    def exported(caller, **query):
        return caller.get("/v1/games/export", since=one.read()["created_at"], **query).text

    one, other = twins(api)
    ok(api.create("solstice", [HUMAN, HUMAN], visibility="private").post("/abort", "host"))
    assert wait_until(lambda: listed(one), interval=0.2) == wait_until(lambda: listed(other), interval=0.2)
    assert one.id not in exported(admin, scope="all")

    seed = store.hget(keys.of_game(one.id).head, "seed").decode()
    ok(one.post("/abort", "host"))
    everything = wait_until(lambda: one.id in (text := exported(admin, scope="all")) and text, interval=0.2)
    assert other.id not in everything
    assert not re.search(f"{seed}|{int(seed, 16)}|token:|tr[hs]_", everything)
    assert exported(api) == exported(admin) == ""
