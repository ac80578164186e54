"""Rated games with players."""

import pytest

from service.storage.redis import keys
from tests.harness.api import HUMAN, OPEN, ai, ok, refused
from tests.harness.hooks import Registered
from tests.harness.waiting import wait_until

CLOCK = {"rated": True, "move_seconds": 600}


def lose(game, person):
    """Resign once every seat has moved, so that the game counts."""
    while len({event["seat"] for event in game.events() if "move" in event}) < 2:
        game.play(1)
    ok(game.post("/resign", person.token))
    return wait_until(person.ratings)


def leaderboard(api, **query):
    return ok(api.get("/v1/kinds/photosynthesis/leaderboard", limit=1000, **query))["ratings"]


def test_players_are_rated_and_listed_only_when_asked_for(api, store, north, south):
    game = north.create(south.challenge, **CLOCK)
    south.join(game)
    (lost,), (won,) = lose(game, north), south.ratings()
    assert (lost["kind"], lost["games"], lost["wins"], won["wins"]) == ("photosynthesis", 1, 0, 1)
    assert lost["mu"] < 25 < won["mu"]
    assert "player" not in {row["type"] for row in leaderboard(api)}

    def ours():
        rows = leaderboard(api, include="players")
        return [(row["type"], row["label"]) for row in rows if row["id"] in (north.id, south.id)]

    ok(api.request("PATCH", south.path, south.token, json={"name": "hard"}))
    ok(api.request("PATCH", north.path, north.token, json={"name": "Far north"}))
    assert ours() == [("player", f"hard (player {south.id[:6]})"), ("player", "Far north")]
    south.delete()
    assert ours() == [("player", "Far north")]
    assert b"South" not in b"".join(fields[b"result"] for _, fields in store.xrange(keys.RESULTS))


def test_a_game_against_a_bot_uses_its_rating_and_leaves_it_alone(api, north, south):
    winner, newcomer = Registered(api), Registered(api)

    def against(bot, game):
        game.tokens[1] = bot.token
        return game

    loser = Registered(api)
    earned = api.create(seats=[loser.seat(None), winner.seat(None)], rated=True)
    earned.tokens |= {0: loser.token, 1: winner.token}
    earned.play(2)
    ok(earned.post("/resign", loser.token))
    before = wait_until(lambda: [row["mu"] for row in leaderboard(api) if row["id"] == winner.id])

    (to_winner,) = lose(against(winner, north.create(winner.seat(None), **CLOCK)), north)
    (to_newcomer,) = lose(against(newcomer, south.create(newcomer.seat(None), **CLOCK)), south)
    assert to_newcomer["mu"] < to_winner["mu"]
    assert [row["mu"] for row in leaderboard(api) if row["id"] in (winner.id, newcomer.id)] == before


def test_a_bot_keeps_its_default_clock(api, north, south):
    game = north.create(Registered(api).seat(None), south.challenge, **CLOCK, time_bank={"seconds": 60})
    clocks = [(seat["move_seconds"], seat["time_left"]) for seat in game.read()["seats"]]
    assert clocks == [(600, 60), (5, None), (600, 60)]


def test_the_first_seat_is_random(north, south):
    first_seats = set()
    for _ in range(40):
        game = north.create(south.challenge, **CLOCK, first_seat=0)
        first_seats.add(ok(game.post("/abort", "host"))["game"]["first_seat"])
        if len(first_seats) == 2:
            break
    assert first_seats == {0, 1}


@pytest.mark.parametrize(
    ("other", "changes", "pointer"),
    [
        (HUMAN, {}, "/seats"),
        (OPEN, {}, "/seats"),
        ("again", {}, "/seats"),
        ("slower", {}, "/seats"),
        (ai(), {"move_seconds": None}, "/move_seconds"),
        (ai(), {"move_seconds": 4.9}, "/move_seconds"),
        (ai(), {"time_bank": {"seconds": 59}}, "/time_bank"),
        (ai(), {"seed": 1}, "/seed"),
    ],
)
def test_what_a_rated_game_refuses(north, south, other, changes, pointer):
    seats = {"again": north.challenge, "slower": south.challenge | {"move_seconds": 900}}
    answer = north.ask_for_game(seats[other] if isinstance(other, str) else other, **CLOCK | changes)
    assert [fault["pointer"] for fault in refused(answer, 422, "invalid_request")["errors"]] == [pointer]


def test_the_seats_of_a_rated_game_never_change(north, south):
    game = north.create(south.challenge, **CLOCK)
    refused(game.api.request("DELETE", f"{game.path}/seats/1", game.tokens["host"]), 403, "forbidden")
    assert ok(game.post("/leave", north.token))["game"]["status"] == "aborted"
    game = north.create(south.challenge, **CLOCK)
    south.join(game)
    refused(game.post("/abort", "host"), 403, "forbidden")
