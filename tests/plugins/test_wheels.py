"""A wheel of the server and a wheel of a new game, installed in a new environment outside the checkout."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.harness import processes
from tests.harness.api import HUMAN, Api, ai, ok
from tests.harness.plugins import EXAMPLES_FOLDER
from tests.page.visitor import Visitor

pytestmark = [pytest.mark.plugins, pytest.mark.timeout(900)]

ROOT = EXAMPLES_FOLDER.parent


def run(folder, *command):
    done = subprocess.run(
        command, cwd=folder, env=processes.environment_with(), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels")
    pip = folder / "venv/bin/pip"
    run(folder, sys.executable, "-m", "venv", "venv")
    run(folder, pip, "wheel", "--no-deps", "--wheel-dir=server", ROOT)
    run(
        folder,
        pip,
        "install",
        "--no-compile",
        "--constraint",
        ROOT / "constraints.txt",
        *folder.glob("server/*"),
    )
    run(folder, "venv/bin/treering", "game", "new", "source/pig")
    run(folder, pip, "wheel", "--wheel-dir=plugin", "source/pig")
    run(folder, pip, "install", *folder.glob("plugin/*"))
    (folder / "source").rename(folder / "away")
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(processes, "TREERING", (str(folder / "venv/bin/treering"),))
        with processes.Server(think_ms=20) as server:
            yield server


def test_the_new_game_passes_its_checks(folder):
    assert "All checks passed" in run(folder, "venv/bin/treering", "game", "check", "pig")


def test_it_is_played_by_http(server):
    api = Api(server.url)
    assert "pig" in [kind["kind"] for kind in ok(api.get("/v1/kinds"))["kinds"]]
    assert "PigRollMove" in api.get("/openapi.yaml").text
    assert max(api.create("pig", [HUMAN, ai("hard")]).play()["result"]["scores"]) >= 50


def test_it_is_played_in_the_page(server, browser):
    visitor = Visitor(browser, server.url)
    page = visitor.opens_setup("Pig")
    visitor.starts()
    expect(page.locator(".stage pre")).to_contain_text("Banked: 0 0")
    page = visitor.sit(Api(server.url).create("pig", [HUMAN, ai()], options={"target": 10}))
    while visitor.awaits_turn():
        with visitor.moving():
            page.locator(".stage .moves button").last.click()
    expect(page.locator(".result")).to_be_visible()
    assert visitor.faults == []


def test_it_is_played_in_the_arena(folder):
    arena = ("arena", "pig", "--seat=easy", "--seat=random", "--games=4", "--jobs=2", "--json")
    assert json.loads(run(folder, "venv/bin/treering", *arena))["games"] == 4
