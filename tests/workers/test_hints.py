import pytest

from tests.harness.api import HUMAN, ok, refused
from treering.games import KINDS


@pytest.mark.parametrize("kind", KINDS)
def test_a_hint_ranks_every_legal_move_of_the_caller(api, kind):
    game = api.create(kind, [HUMAN, HUMAN], seed=1)
    seat = game.play(2)["to_move"][0]
    asked = game.post("/hints", seat)
    assert asked.status_code == 202
    location = asked.headers["location"]
    assert game.post("/hints", seat).headers["location"] == location

    hint = ok(api.get(location, game.tokens[seat], wait=60, text="fr"))
    mine = game.read(seat, text="fr")
    assert (hint["status"], hint["version"]) == ("ready", mine["version"])
    texts = dict(zip(mine["you"]["move_texts"], mine["you"]["legal_moves"], strict=True))
    assert {ranked["text"]: ranked["move"] for ranked in hint["moves"]} == texts
    assert all(0 <= ranked["estimate"] <= 1 for ranked in hint["moves"])
    losses = [ranked["loss"] for ranked in hint["moves"]]
    assert (losses[0], sorted(losses)) == (0, losses)
    assert hint["unit"] in ("points", "win_chance")
    refused(api.get(location, game.tokens[1 - seat]), 404, "not_found")
    refused(api.get(location, game.tokens["host"]), 403, "forbidden")


def test_hints_need_a_move_to_rank_and_can_be_switched_off(api):
    refused(api.create().post("/hints", 1), 409, "not_your_turn")
    refused(api.create(hints=False).post("/hints", 0), 403, "forbidden")
