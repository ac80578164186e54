"""`openapi.yaml` is current, valid, and true of real answers."""

from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from service.http.openapi import as_yaml, specification
from tests.harness.api import HUMAN, OPEN, ok
from tests.harness.hooks import Hook
from treering.games import KINDS

COMMITTED = Path(__file__).parents[3] / "openapi.yaml"


@pytest.fixture(scope="module")
def spec():
    return specification()


def conform(spec, name, content):
    Draft202012Validator({"$ref": f"#/components/schemas/{name}", "components": spec["components"]}).validate(
        content
    )


def test_the_committed_file_is_current_and_is_what_the_server_gives(api):
    committed = COMMITTED.read_text(encoding="utf-8")
    is_current = committed == as_yaml()
    assert is_current, "run `make openapi`"
    assert api.get("/openapi.yaml").text == committed


def test_it_is_valid_openapi_3_1(spec):
    OpenAPIV31SpecValidator(spec).validate()


@pytest.mark.parametrize("kind", KINDS)
def test_real_answers_and_calls_match_their_schemas(api, spec, kind):
    game = api.create(kind, [HUMAN, OPEN], visibility="public")
    conform(spec, "CreatedGame", game.created)
    conform(spec, "Problem", game.move(0, {}).json())
    with Hook(turn_requested=lambda call: (202, None)) as hook:
        bot = hook.register(api)
        conform(spec, "RegisteredBot", bot.answer)
        conform(spec, "CommandAnswer", ok(game.post("/seats/1", "host", bot.seat(), text="en")))
        while 1 not in game.read()["to_move"]:
            game.play(1)
        conform(spec, "TurnRequestedCall", hook.wait_for("turn.requested")[0].body)
        conform(spec, "Deliveries", {"deliveries": bot.deliveries()})
        conform(spec, "AbortAnswer", ok(game.post("/abort", "host")))
    conform(spec, "EventPage", ok(game.get("/events", 0)))
    conform(spec, "LobbyPage", ok(api.get("/v1/games")))
    conform(spec, "Kind", ok(api.get(f"/v1/kinds/{kind}")))


def test_each_kind_publishes_schemas_that_tell_a_move_from_junk(api):
    assert [kind["kind"] for kind in ok(api.get("/v1/kinds"))["kinds"]] == list(KINDS)
    moves = Draft202012Validator(ok(api.get("/v1/kinds/photosynthesis"))["schemas"]["move"])
    assert moves.is_valid({"type": "plant", "from": [3, 0], "to": [2, 0]})
    for junk in (
        {"type": "plant", "from": [3, 0]},
        {"type": "grow", "cell": [4, 0]},
        {"type": "end_turn", "x": 1},
    ):
        assert not moves.is_valid(junk)
