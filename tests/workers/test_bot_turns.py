"""Webhook bots, good and bad."""

import gzip
import json
import time
from datetime import datetime, timedelta

import pytest

from tests.harness.api import HUMAN, Game, ai, ok, refused
from tests.harness.hooks import Hook, first_legal_move
from tests.harness.waiting import wait_until


def placed(game):
    return game["to_move"] == [1]


def in_order(*answers):
    """Give these answers one after another, and then play properly."""
    remaining = iter(answers)
    return lambda call: next(remaining, None) or first_legal_move(call)


def test_a_bot_plays_a_whole_game_by_signed_calls_and_is_told_of_its_start_and_end(api):
    with Hook(turn_requested=lambda call: (200, {"move": call.legal_moves[-1]})) as hook:
        bot = hook.register(api)
        game = api.create(seats=[bot.seat(), bot.seat()])
        ends = hook.wait_for("game.finished", 2)
        starts = hook.wait_for("game.started", 2)

    assert all(call.signed for call in hook.calls)
    assert hook.calls[0].type == "ping"
    assert {call.data["game"]["status"] for call in starts} == {"running"}
    assert sorted(call.data["game"]["you"]["seat"] for call in ends) == [0, 1]
    assert ends[0].data["game"]["result"] == game.read()["result"]
    assert {event["by"] for event in game.events() if "by" in event} == {"player"}

    turns = [call for call in hook.of_type("turn.requested") if call.data["game"]["you"]["seat"] == 0]
    seen = {event["seq"] for call in turns for event in call.data["events"]}
    assert seen == set(range(1, turns[-1].data["game"]["version"] + 1))
    assert turns[-1].data["events"][0]["seq"] == turns[-2].data["game"]["version"] + 1
    assert turns[0].data["deadline"] == turns[0].data["game"]["seats"][0]["deadline"]


def test_a_bot_may_answer_202_and_post_its_move_later(api):
    with Hook(turn_requested=lambda call: (202, None)) as hook:
        bot = hook.register(api)
        game = api.create(seats=[bot.seat(), HUMAN])
        (call,) = hook.wait_for("turn.requested")
        assert bot.deliveries()[0]["outcome"] == "deferred"
        decision = call.data["game"]["you"]["decision"]
        assert placed(ok(game.move(bot.token, call.legal_moves[0], decision=decision))["game"])


def test_one_blip_does_not_lose_a_bot_its_turn_and_the_log_shows_both_attempts(api):
    with Hook(turn_requested=in_order(lambda socket: None, (503, b"busy"))) as hook:
        bot = hook.register(api)
        game = api.create(seats=[bot.seat(), HUMAN])
        game.wait_for(placed)
        dropped, busy, played = bot.deliveries(count=3)

    assert hook.of_type("turn.requested") == hook.of_type("turn.requested")[:1] * 3
    assert [d["outcome"] for d in (dropped, busy, played)] == ["failed", "failed", "played"]
    assert (dropped["status"], busy["status"], busy["response"]) == (None, 503, "busy")
    assert played["latency_ms"] > 0
    assert played["request"].startswith('{"type":"turn.requested"')


def test_a_gzipped_answer_is_played_and_can_be_read_in_the_log(api):
    def gzipped(call):
        return (
            200,
            gzip.compress(json.dumps(first_legal_move(call)[1]).encode()),
            {"Content-Encoding": "gzip"},
        )

    with Hook(turn_requested=gzipped) as hook:
        bot = hook.register(api)
        api.create(seats=[bot.seat(), HUMAN])
        (delivery,) = bot.deliveries()
    assert (delivery["outcome"], delivery["response"][:7]) == ("played", '{"move"')


@pytest.mark.parametrize(("retry_after", "move_seconds"), [(1, 60), (600, 5)])
def test_a_bot_gets_the_pause_that_it_asks_for_as_far_as_its_clock_allows(api, retry_after, move_seconds):
    with Hook(turn_requested=in_order((503, None, {"Retry-After": retry_after}))) as hook:
        bot = hook.register(api)
        api.create(seats=[bot.seat(move_seconds), HUMAN])
        busy, played = bot.deliveries(count=2)
    assert played["outcome"] == "played"
    assert datetime.fromisoformat(played["time"]) - datetime.fromisoformat(busy["time"]) > timedelta(
        seconds=0.9
    )


def test_a_notice_is_the_same_when_it_is_tried_again_though_the_game_has_got_a_rematch(api):
    def fail_once(call):
        hook.answers.pop("game_finished")
        ok(game.post("/rematch", "host"))
        return 500, None

    with Hook(game_finished=fail_once) as hook:
        game = api.create(seats=[HUMAN, hook.register(api).seat()])
        ok(game.post("/abort", "host"))
        first, second = hook.wait_for("game.finished", 2)
    assert first == second


def test_a_late_answer_does_not_count_and_the_log_says_so(api):
    def too_late(call):
        wait_until(lambda: placed(api.get(f"/v1/games/{call.data['game']['id']}").json()))
        return first_legal_move(call)

    with Hook(turn_requested=too_late) as hook:
        bot = hook.register(api)
        game = api.create(seats=[bot.seat(move_seconds=1.5), HUMAN])
        game.wait_for(placed)
        assert bot.deliveries()[0]["outcome"] == "late"
    assert [event["by"] for event in game.events() if "by" in event] == ["timeout"]


def test_a_refused_answer_is_asked_for_again_with_the_reason(api):
    centre = (200, {"move": {"type": "place", "cell": [0, 0]}})
    with Hook(turn_requested=in_order(centre, (200, b"<html>"))) as hook:
        bot = hook.register(api)
        api.create(seats=[bot.seat(), HUMAN]).wait_for(placed)
        logged = bot.deliveries(count=3)

    first, second, third = hook.of_type("turn.requested")
    assert "error" not in first.data
    assert second.data["error"] == {"code": "illegal_move", "detail": "set-up trees go on the outer ring"}
    assert third.data["error"]["code"] == "malformed_request"
    assert len({first.id, second.id, third.id}) == 3
    assert [delivery["outcome"] for delivery in logged] == ["refused", "refused", "played"]
    assert logged[0]["error"] == "set-up trees go on the outer ring"


def test_a_bot_is_asked_again_twice_at_most(api):
    with Hook(turn_requested=lambda call: (200, {"move": {"type": "end_turn"}})) as hook:
        api.create(seats=[hook.register(api).seat(move_seconds=3), HUMAN]).wait_for(placed)
    assert len(hook.of_type("turn.requested")) == 3


def dribble(socket):
    for byte in b"HTTP/1.1 200 OK\r\nX-Slow: " + b"z" * 600:
        socket.write(bytes([byte]))
        time.sleep(0.05)


def flood(socket):
    socket.write(b"HTTP/1.1 200 OK\r\nContent-Length: 104857600\r\n\r\n")
    for _ in range(1600):
        socket.write(b" " * 65536)


def test_bad_bots_stall_neither_their_own_games_nor_anyone_elses(api):
    with Hook() as elsewhere, Hook() as bad, Hook() as gone:
        redirect = f"HTTP/1.1 307 -\r\nLocation: {elsewhere.url}\r\nContent-Length: 0\r\n\r\n".encode()
        manners = {
            "no whole answer came within": dribble,
            "over 64 KiB": flood,
            "redirects are not followed": lambda socket: socket.write(redirect),
            "the call failed": lambda socket: socket.write(b"\x00\xff junk\r\n\r\n"),
        }
        bad.answers["turn_requested"] = lambda call: manners[call.data["game"]["seats"][0]["name"]]
        bots = {complaint: bad.register(api, name=complaint) for complaint in manners}
        bots["refused"] = gone.register(api)
        gone.close()
        games = [api.create(seats=[bot.seat(move_seconds=2), HUMAN]) for bot in bots.values()]

        for game, (complaint, bot) in zip(games, bots.items(), strict=True):
            game.wait_for(placed)
            assert complaint in bot.deliveries()[0]["error"]
    assert elsewhere.calls == []


def test_a_hanging_bot_does_not_hold_up_a_healthy_one(api):
    with Hook() as hanging, Hook() as healthy:
        hanging.answers["turn_requested"] = hanging.hang
        seat = hanging.register(api).seat()
        stuck = [api.create(seats=[seat, HUMAN]) for _ in range(20)]
        hanging.wait_for("turn.requested", 20)
        api.create(seats=[healthy.register(api).seat(), HUMAN]).wait_for(placed)
        assert not any(placed(game.read()) for game in stuck)
        for game in stuck:
            ok(game.post("/abort", "host"))


def no_reflexes(call):
    return 200, {"move": next(move for move in call.legal_moves if move["type"] not in ("call", "catch"))}


def forgetful_game(api, *others):
    """A game of Solstice in which seat 0 has just played down to one card without calling."""

    def never_call(moves):
        return next((move for move in moves if move["type"] == "play"), None) or next(
            move for move in moves if move["type"] not in ("call", "catch")
        )

    for seed in range(20):
        game = api.create("solstice", [HUMAN, HUMAN, *others], seed=seed, options={"target": 1})
        while (document := game.play(1, choose=never_call))["status"] == "running":
            moves = [move for seat in (0, 1) for move in game.read(seat)["you"]["legal_moves"]]
            if {"type": "catch", "target": 0} in moves and document["to_move"] == [1]:
                return game
    raise AssertionError("no deal came down to one card")


def test_a_bot_is_offered_a_catch_and_sees_only_its_own_hand(api):
    def only_draw(call):
        return 200, {
            "move": next(m for m in reversed(call.legal_moves) if m["type"] not in ("call", "catch"))
        }

    with Hook(turn_requested=only_draw, reaction_offered=lambda call: (202, None)) as hook:
        bot = hook.register(api)
        game = forgetful_game(api, bot.seat())
        version = game.read()["version"]
        (offer,) = wait_until(
            lambda: [c for c in hook.of_type("reaction.offered") if c.data["game"]["version"] == version]
        )
        assert offer.legal_moves == [{"type": "catch", "target": 0}]
        assert offer.data["game"]["you"]["decision"] is None
        assert [p["hand"] is not None for p in offer.data["game"]["state"]["players"]] == [False, False, True]

        ok(game.move(0, {"type": "call"}))
        refused(game.move(bot.token, offer.legal_moves[0], expected_version=version), 409, "version_conflict")
        ok(game.post("/abort", "host"))


@pytest.mark.parametrize(
    ("answer", "outcome"), [(first_legal_move, "played"), (lambda _: (204, None), "declined")]
)
def test_a_bot_takes_or_declines_an_offer_in_its_answer(api, answer, outcome):
    with Hook(turn_requested=no_reflexes, reaction_offered=answer) as hook:
        bot = hook.register(api)
        game = api.create("solstice", [bot.seat(), ai("medium")], options={"target": 10_000})
        wait_until(lambda: outcome in [d["outcome"] for d in bot.deliveries("reaction.offered")], 90)
        ok(game.post("/abort", "host"))


def test_one_bots_refusal_does_not_cut_short_the_offer_to_a_bot_that_answers_later(api):
    def defer_a_catch(call):
        return 202 if call.legal_moves[0]["type"] == "catch" else 204, None

    def while_the_ai_waits():
        offers = [call for call in hook.of_type("reaction.offered") if call.legal_moves[0]["type"] == "catch"]
        return next((call.data["game"] for call in offers if call.data["game"]["to_move"] == [1]), None)

    with Hook(turn_requested=no_reflexes, reaction_offered=defer_a_catch) as hook:
        bot = hook.register(api)
        seats = [bot.seat(), ai("medium"), bot.seat()]
        game = api.create("solstice", seats, seed=1, options={"target": 10_000})
        version = wait_until(while_the_ai_waits, 90)["version"]
        game.wait_for(lambda document: document["version"] > version)
        ok(game.post("/abort", "host"))
    lapse, next_move = (datetime.fromisoformat(e["time"]) for e in game.events(after=version - 1)[:2])
    assert next_move - lapse >= timedelta(milliseconds=1500)


def test_an_answer_that_another_seat_spoiled_is_asked_for_again_with_a_fresh_clock(api):
    played = forgetful_game(api)
    at = ok(played.post("/abort", "host"))["game"]["version"] - 1

    def catch_too_late(call):
        if "error" in call.data:
            return 202, None
        ok(wait_until(lambda: forks)[0].move(0, {"type": "call"}))
        return 200, {"move": {"type": "catch", "target": 0}}

    forks = []
    with Hook(turn_requested=catch_too_late) as hook:
        request = {"at": at, "seats": [HUMAN, hook.register(api).seat()]}
        forks.append(game := Game(api, ok(played.post("/fork", json=request), 201)))
        first, second = (call.data for call in hook.wait_for("turn.requested", 2)[:2])
    restarted = game.events()[-1]
    ok(game.post("/abort", "host"))

    assert (restarted["type"], restarted["data"]) == ("clock_restarted", {"reason": "overtaken"})
    assert second["error"]["code"] == "illegal_move"
    assert second["game"]["you"]["decision"] == first["game"]["you"]["decision"]
    time_given = datetime.fromisoformat(second["deadline"]) - datetime.fromisoformat(restarted["time"])
    assert time_given == timedelta(seconds=60)
