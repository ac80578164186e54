"""A release's exports and content packs open whole."""

import json

from click.testing import CliRunner

from cli.main import main
from tests.releases.answers import differences, without_words
from tests.releases.scene import imported, opening_on


def test_each_export_replays_as_it_did(release):
    replays = {}
    for name in release.answers["replays"]:
        done = CliRunner().invoke(main, ["replay", "-", "--json"], release.read(f"exports/{name}.jsonl.gz"))
        assert done.exit_code == 0, done.output
        replays[name] = without_words(done.stdout)
    assert replays
    assert differences(release.answers["replays"], replays) == []


def test_each_whole_export_is_imported_verified_and_exported_unchanged(release, api):
    exports = [release.read(f"exports/{name}.jsonl.gz") for name in release.answers["replays"]]
    whole = [export for export in exports if _lines(export)[0]["view"] == "whole"]
    assert {_lines(export)[0]["kind"] for export in whole} == {
        _lines(export)[0]["kind"] for export in exports
    }
    for export in whole:
        game, events = imported(api, export), _lines(export)[1:]
        assert game.read("host")["verified"] is True
        assert _lines(game.get("/export", "host").content)[1 : len(events) + 1] == events


def test_a_game_on_each_pack_opens_as_it_did(release, api):
    openings = {
        kind: opening_on(api, release.load(f"packs/{kind}.json.gz")) for kind in release.answers["openings"]
    }
    assert openings
    assert differences(release.answers["openings"], openings, closed=True) == []


def _lines(export):
    return [json.loads(line) for line in export.splitlines()]
