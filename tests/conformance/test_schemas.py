"""What goes over the wire is what `GET /v1/kinds/{kind}` says it is."""

from functools import cache

import jsonschema_rs

from schemas.kinds import json_schemas
from tests.conformance.games import CASES, each, each_game, sample_game
from treering.games.records import plain
from treering.games.viewer import ALL_SEEING, SPECTATOR
from treering.table.log import to_json


@cache
def published(rules, name):
    return jsonschema_rs.Draft202012Validator(json_schemas(rules)[name], validate_formats=True)


@each_game
def test_the_published_schemas_are_valid_and_do_not_take_everything(rules):
    for name, schema in json_schemas(rules).items():
        jsonschema_rs.meta.validate(schema)
        # A state whose fields all have defaults needs no member.
        wrong = {"stones": "many"} if (rules.kind, name) == ("nim", "state") else {"type": "no_such_thing"}
        assert not published(rules, name).is_valid(wrong)


@each(CASES)
def test_the_options_and_every_event_and_view_pass_their_schemas(case):
    game = sample_game(case)
    viewers = [ALL_SEEING, *game.viewers]
    for options in (case.options, plain(game.rules.options)):
        published(case.rules, "options").validate(options)
    for entry, table in game.each_event():
        for viewer in (ALL_SEEING, SPECTATOR) if entry.event.secret else (SPECTATOR,):
            published(case.rules, "event").validate(plain(to_json(entry, viewer)))
        view = game.rules.view(table.state, viewers[entry.seq % len(viewers)])
        published(case.rules, "state").validate(plain(view))


@each(CASES)
def test_every_listed_move_passes_its_schema(case):
    game = sample_game(case)
    listed = {
        repr(move): move for step in game.steps for s in game.seats for move in step.after.legal_moves(s)
    }
    for move in listed.values():
        published(case.rules, "move").validate(plain(move))
