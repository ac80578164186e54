"""The conformance checks that need a game's schemas, beside those in `treering.conformance`."""

from schemas.kinds import json_schemas, load_move, schemas_of
from treering.conformance.checks import require, require_same
from treering.conformance.sample_game import SampleGame, shown
from treering.games.records import plain


def the_api_takes_it(game: SampleGame) -> None:
    """The server reads each move back as it was listed, and the document passes its schema."""
    rules = game.case.rules
    json_schemas(rules)
    for _, entries, _ in game.samples:
        require_same(
            load_move(rules, plain(entries[0].move)), entries[0].move, "the server reads another move"
        )
    for table in (game.steps[0].after, game.table):
        faults = schemas_of(rules).game().validate(shown(table, game.viewers[1 + game.case.first_seat], "fr"))
        require(not faults, f"the document does not pass its schema: {faults}")


CHECKS = (the_api_takes_it,)
