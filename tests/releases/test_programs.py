"""A program written against a release keeps working."""

import json
from contextlib import suppress

import pytest
from click.testing import CliRunner

from tests.harness.checkout import WORKING_TREE
from tests.harness.waiting import wait_until
from tests.releases import http_surface
from tests.releases.record import record
from tests.releases.release import HERE
from tests.releases.scene import OPTIONS
from tests.releases.surface import breaks


def test_the_public_surface_has_only_grown(release, api):
    released = release.load("surface.json")
    today = json.loads(WORKING_TREE.python(HERE / "python_surface.py")) | http_surface.contract(api)
    assert breaks({name: released[name] for name in released if not name.startswith("metric ")}, today) == []


def test_every_metric_keeps_its_name_and_labels(release, api):
    released = {
        name: facts for name, facts in release.load("surface.json").items() if name.startswith("metric ")
    }
    assert released
    http_surface.use_everything(api)
    with suppress(TimeoutError):  # Each process stores its counts only now and then.
        wait_until(lambda: not breaks(released, http_surface.metrics(api)), interval=0.25)
    assert breaks(released, http_surface.metrics(api)) == []


@pytest.mark.parametrize("kind", OPTIONS)
def test_the_releases_client_plays_a_whole_game_and_samples_each_turn(released_code, server, kind):
    played = json.loads(released_code.python(HERE / "sampling_player.py", server.url, kind))
    assert played["status"] == "finished"
    assert played["turns"] >= played["moves"] > 0


def test_a_release_is_never_recorded_twice(release):
    refusal = CliRunner().invoke(record, [release.commit])
    assert (refusal.exit_code, "pinned already" in refusal.output) == (1, True)
