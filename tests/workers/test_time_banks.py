"""Time banks on a server."""

import pytest

from tests.harness.api import HUMAN, ai, ok, refused


def test_with_no_client_connected_an_empty_bank_resigns_its_seat_and_a_rematch_fills_it(client, api):
    made = client.create_game("photosynthesis", [HUMAN, HUMAN], time_bank={"seconds": 0.3, "increment": 1})
    game = client.game(made["game"]["id"], made["host_token"])
    *_, last = game.watch()
    assert (last["result"]["winners"], last["result"]["reason"]) == ([1], "timeout")
    assert [seat["time_left"] for seat in last["seats"]] == [0, 0.3]
    assert [seat["time_left"] for seat in game.rematch()["seats"]] == [0.3, 0.3]


@pytest.mark.parametrize(
    ("bank", "pointer"),
    [
        (600, "/time_bank"),
        ({"increment": 5}, "/time_bank/seconds"),
        ({"seconds": 0}, "/time_bank/seconds"),
        ({"seconds": 60, "increment": -1}, "/time_bank/increment"),
        ({"seconds": 60, "delay": 1}, "/time_bank/delay"),
    ],
)
def test_a_bad_bank_is_refused_with_its_place(api, bank, pointer):
    body = {"kind": "photosynthesis", "seats": [HUMAN, HUMAN], "time_bank": bank}
    problem = refused(api.post("/v1/games", body), 422, "invalid_request")
    assert [error["pointer"] for error in problem["errors"]] == [pointer]


def test_a_rated_game_has_no_bank_and_null_means_none(api):
    body = {"kind": "photosynthesis", "seats": [ai("random"), ai("easy")], "rated": True}
    refused(api.post("/v1/games", body | {"time_bank": {"seconds": 60}}), 422, "invalid_request")
    game = api.create(seats=[HUMAN | {"time_bank": None}, HUMAN], time_bank=None)
    assert "time_bank" not in str(ok(game.get("/events")))
