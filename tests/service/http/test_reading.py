"""The document at any point, and the events by page, long poll and stream."""

import random
from itertools import islice, pairwise

import pytest

from tests.harness.api import HUMAN, at_once, ok


@pytest.fixture(scope="module")
def played(api):
    """A whole game, and what the live document showed its mover at each version."""
    game, rng, shown = api.create(), random.Random(1), {}
    document = game.read(0)
    while document["status"] == "running":
        seat = document["to_move"][0]
        if document["you"]["seat"] != seat:
            document = game.read(seat)
        document = ok(game.move(seat, rng.choice(document["you"]["legal_moves"])))["game"]
        shown[document["version"]] = seat, document
    return game, shown


def test_the_past_is_what_the_live_document_showed_with_or_without_caches(played, other_api, store):
    game, shown = played
    assert {at: (seat, game.read(seat, at=at)) for at, (seat, _) in shown.items()} == shown

    (snapshots,) = store.keys(f"*{game.id}:snapshots")
    store.delete(snapshots)
    uncached = game.through(other_api)
    assert {at: (seat, uncached.read(seat, at=at)) for at, (seat, _) in reversed(shown.items())} == shown
    assert store.exists(snapshots)

    store.hset(snapshots, mapping={1: b"64 from another release", 2: store.hget(snapshots, 2)[:-9]})
    some = [at for at in shown if at > 64][::7]
    assert [game.read(shown[at][0], at=at) for at in some] == [shown[at][1] for at in some]


def test_inside_a_command_nobody_is_to_move(played):
    game, _ = played
    inside = next(e for e in game.events() if e["type"] == "tree_placed")
    document = game.read(0, at=inside["seq"])
    assert (document["to_move"], document["you"]["legal_moves"]) == ([], [])
    assert [piece["cell"] for piece in document["state"]["board"]] == [inside["data"]["cell"]]


def test_a_time_gives_the_last_event_up_to_it(played):
    game, _ = played
    events = game.events()
    for event in events[::17]:
        expected = max(other["seq"] for other in events if other["time"] <= event["time"])
        assert game.read(at_time=event["time"])["version"] == expected
    assert ok(game.api.get(f"{game.path}?at_time=2999-01-01T02:00:00+02:00"))["version"] == len(events)


def test_pages_of_events_join_up(played):
    game, _ = played
    events = game.events()
    assert game.events(limit=37) == events
    middle, end = ok(game.get("/events", after=2, limit=3)), ok(game.get("/events", after=len(events)))
    assert middle == {"kind": "photosynthesis", "events": events[2:5], "next": 5, "more": True}
    assert end == {"kind": "photosynthesis", "events": [], "next": len(events), "more": False}


def test_a_stream_cut_and_resumed_at_every_index_has_no_gap_and_no_repeat(api):
    game = api.create()
    game.play(25)
    ok(game.post("/resign", 0))
    events = game.events()
    for cut in range(len(events)):
        with game.stream() as frames:
            before = list(islice(frames, cut))
        with game.stream(last_event_id=before[-1].id if before else None, after=0) as frames:
            whole = before + list(frames)
        assert [(frame.id, frame.data) for frame in whole] == [(event["seq"], event) for event in events]
    assert game.get("/stream", after=len(events)).status_code == 204


def test_a_stream_follows_moves_made_through_another_process_and_ends_with_the_game(api, other_api):
    game = api.create()
    with game.through(other_api).stream(1, include="game") as frames:
        assert next(frame for frame in frames if frame.event == "comment").data == "heartbeat"
        start = game.read()["version"]
        game.play(12)
        ok(game.post("/abort", "host"))
        rest = [frame for frame in frames if frame.event != "comment"]

    assert [frame.data for frame in rest if frame.event == "message"] == game.events(1, after=start)
    for before, frame in pairwise(rest):
        if frame.event == "game":
            assert frame.data == game.read(1, at=before.id)
    assert rest[-1].data["status"] == "aborted"


def test_a_long_poll_answers_on_a_move_or_when_the_time_is_up(api, other_api):
    game = api.create()
    version = game.read()["version"]
    assert game.read(after=version, wait=0.1)["version"] == version
    woken, _ = at_once(lambda: game.through(other_api).read(after=version, wait=60), lambda: game.play(1))
    assert woken["to_move"] == [1]


def test_an_etag_stands_for_one_version_and_one_viewer(api):
    game = api.create()
    answer = game.get("", 0)
    unchanged = {"If-None-Match": answer.headers["etag"]}
    assert ("private" in answer.headers["cache-control"], answer.headers["vary"]) == (True, "Authorization")
    assert game.get("", 0, headers=unchanged).status_code == 304
    assert game.get("", 1, headers=unchanged).status_code == 200
    assert game.get("", None, headers=unchanged).status_code == 200
    assert game.get("", 0, headers=unchanged, text="en").status_code == 200
    game.play(1)
    assert game.get("", 0, headers=unchanged).status_code == 200


def test_words_come_with_the_document_its_moves_and_its_events(api):
    game = api.create(seats=[{"type": "human", "name": "North"}, HUMAN])
    document = game.read(0, text="en")
    assert document["text"].endswith("To move: North.")
    assert document["you"]["move_texts"][0] == "Place a small tree on [-3, 0]"
    answer = ok(game.post("/moves", 0, {"move": document["you"]["legal_moves"][0]}, text="fr"))
    assert answer["events"][0]["text"] == "North place un petit arbre en [-3, 0]."
    assert "text" not in game.read(0)
