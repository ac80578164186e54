import gzip
import json
import time

import pytest
from standardwebhooks import Webhook

from tests.arena.batches import results, run
from tests.client.mock_server import mock_server
from treering.client.signing import new_secret

SECRET = new_secret()


def playing(request):
    moves = request.json["data"].get("game", {}).get("you", {}).get("legal_moves")
    request.answer(200, {"move": moves[0]} if moves else {})


def gzipped(request, body):
    request.answer(200, gzip.compress(body), content_encoding="gzip")


def dribbling(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nx-slow: ")
    while not request.server.closing.is_set():
        request.wfile.write(b"z")
        time.sleep(0.02)


def test_a_url_gets_signed_calls_that_add_up_to_its_seats_log():
    with mock_server(playing) as bot:
        results("photosynthesis", [bot.url, "random"], "--secret", SECRET, games=1)
    calls = [Webhook(SECRET).verify(request.body, dict(request.headers)) for request in bot.requests]
    types = list(dict.fromkeys(call["type"] for call in calls))
    assert types == ["ping", "game.started", "turn.requested", "game.finished"]
    numbers = [event["seq"] for call in calls for event in call["data"].get("events", [])]
    assert numbers == list(range(1, calls[-2]["data"]["game"]["version"] + 1))


def test_a_gzipped_answer_is_played():
    def compressing(request):
        moves = request.json["data"].get("game", {}).get("you", {}).get("legal_moves") or [None]
        gzipped(request, json.dumps({"move": moves[0]}).encode())

    with mock_server(compressing) as bot:
        assert results("photosynthesis", [bot.url, "random"], games=1)["seats"][0]["faults"] == {}


def test_only_the_status_of_the_answer_to_a_ping_counts():
    with mock_server(lambda request: request.answer(200, b" " * 1_000_000), playing) as bot:
        assert results("photosynthesis", [bot.url, "random"], games=1)["seats"][0]["faults"] == {}


def test_a_blip_is_tried_again_under_the_same_id():
    with mock_server(playing, playing, lambda request: None, playing) as bot:
        totals = results("photosynthesis", [bot.url, "random"], games=1)
    assert totals["seats"][0]["faults"] == {}
    assert bot.requests[2].headers["webhook-id"] == bot.requests[3].headers["webhook-id"]


@pytest.mark.parametrize(
    ("behaviour", "seconds", "words"),
    [
        (lambda request: request.hang(), 0.2, "no answer within 0.2 s"),
        (dribbling, 0.2, "no answer within 0.2 s"),
        (lambda request: request.answer(202), 60, "answer in the response"),
        (lambda request: request.answer(307, location="/elsewhere"), 60, "answered 307"),
        (lambda request: request.answer(500, b"oops"), 60, "oops"),
        (lambda request: request.answer(200, b"<html>"), 60, "<html>"),
        (lambda request: request.answer(200, b" " * 1_000_000), 60, "over 64 KiB"),
        (lambda request: gzipped(request, b" " * 1_000_000), 60, "over 64 KiB"),
        (lambda request: request.answer(200, b"oak", content_encoding="gzip"), 60, "not be unpacked"),
        (lambda request: request.answer(200, {"move": {"type": "end_turn"}}), 60, "illegal_move"),
    ],
)
def test_a_bad_answer_forfeits_and_the_batch_goes_on(behaviour, seconds, words):
    def bad_in_its_turn(request):
        (behaviour if request.json["type"] == "turn.requested" else playing)(request)

    with mock_server(bad_in_its_turn) as bot:
        ran = run("photosynthesis", [bot.url, "random"], "--json", "--move-seconds", seconds)
    assert (json.loads(ran.stdout)["wins"], words in ran.stderr) == ([0, 2], True)


def test_a_url_that_refuses_the_ping_stops_the_batch_with_a_hint():
    with mock_server(lambda request: request.answer(401)) as bot:
        ran = run("photosynthesis", [bot.url, "random"])
    assert (ran.exit_code, "--secret" in ran.stderr, len(bot.requests)) == (1, True, 1)
