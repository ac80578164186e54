"""Clients that are generated from `openapi.yaml`, with no configuration, as a third party would make them.

The tests of the whole file cover each new route by themselves. `make test-clients` installs the generators.
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
import yaml

from treering.games import KINDS
from treering.games.records import snake_case, type_of
from treering.table.events import TABLE_EVENT_TYPES

pytestmark = pytest.mark.clients

ROOT = Path(__file__).parents[2]
OPENAPI = ROOT / "openapi.yaml"
TOOLS = ROOT / ".venv" / "generators"


def run(*command, cwd):
    path = os.pathsep.join(map(str, [TOOLS / "bin", TOOLS / "node_modules" / ".bin", os.environ["PATH"]]))
    offline = {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}
    environment = os.environ | offline | {"PATH": path}
    ran = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran


def test_redocly_finds_no_error_and_has_no_warning(tmp_path):
    report = json.loads(run("redocly", "lint", OPENAPI, "--format=json", cwd=tmp_path).stdout)
    assert [(problem["message"], problem["location"][0]["pointer"]) for problem in report["problems"]] == []


def test_the_typescript_client_compiles_strictly_and_plays_reads_and_imports(server, tmp_path):
    (tmp_path / "node_modules").symlink_to(TOOLS / "node_modules")
    for name in ("package.json", "play.ts"):
        shutil.copy(Path(__file__).with_name(name), tmp_path)
    bodies = [
        f'export const example{n}: NonNullable<operations["{name}"]["requestBody"]>'
        f'["content"]["application/json"] = {json.dumps(body)};'
        for n, (name, body) in enumerate(json_examples())
    ]
    (tmp_path / "examples.ts").write_text("\n".join(['import type { operations } from "./api.js";', *bodies]))
    run("openapi-typescript", OPENAPI, "--output", "api.ts", cwd=tmp_path)
    run(
        "tsc",
        "--strict",
        "--module",
        "nodenext",
        "--target",
        "es2022",
        "play.ts",
        "examples.ts",
        cwd=tmp_path,
    )
    assert json.loads(run("node", "play.js", server.url, cwd=tmp_path).stdout) == {"trees": 4, "endings": 2}


def operations():
    paths = yaml.load(OPENAPI.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))["paths"]
    return [operation for methods in paths.values() for operation in methods.values()]


def json_examples():
    for operation in operations():
        content = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
        yield from ((operation["operationId"], one["value"]) for one in content.get("examples", {}).values())


class PythonClient:
    """The package that openapi-python-client makes."""

    def __init__(self, folder, url):
        flags = ["--path", OPENAPI, "--meta", "none", "--output-path", "generated"]
        ran = run("openapi-python-client", "generate", *flags, cwd=folder)
        self.report = ran.stdout + ran.stderr
        self.modules = {file.stem: file.parent.name for file in folder.glob("generated/api/*/[a-z]*.py")}
        self.package, self.models = import_module("generated"), import_module("generated.models")
        self.url = url

    def connect(self, token=None):
        more = {"base_url": self.url, "raise_on_unexpected_status": True, "httpx_args": {"trust_env": False}}
        return self.package.AuthenticatedClient(token=token, **more) if token else self.package.Client(**more)

    def __getattr__(self, operation):
        return import_module(f"generated.api.{self.modules[operation]}.{operation}").sync


@pytest.fixture(scope="module")
def python(tmp_path_factory, server):
    folder = tmp_path_factory.mktemp("python")
    sys.path.append(str(folder))
    yield PythonClient(folder, server.url)
    sys.path.remove(str(folder))


def test_the_python_client_has_every_operation_and_schema(python):
    assert set(python.modules) == {snake_case(operation["operationId"]) for operation in operations()}
    for operation in python.modules:
        assert callable(import_module(f"generated.api.{python.modules[operation]}.{operation}").sync_detailed)
    # It passes over a body's own media type, and sends the same bytes as `application/octet-stream`.
    passed_over = r"WARNING parsing POST \S+ within \w+\.\s+Unsupported content type application/x-ndjson"
    assert not re.search("WARNING|Unable", re.sub(passed_over, "", python.report)), python.report


def class_name(kind, event):
    name = event.to_dict()["type"]
    title = "" if name in map(type_of, TABLE_EVENT_TYPES) else kind.title()
    return title + name.title().replace("_", "") + "Event"


@pytest.mark.parametrize("kind", KINDS)
def test_the_python_client_plays_reads_and_imports(python, kind):
    models, anyone, rng = python.models, python.connect(), random.Random(1)
    request = {
        "kind": kind,
        "seats": [{"type": "human"}] * 2,
        "options": KINDS[kind].short_options,
        "seed": 1,
    }
    created = python.create_game(
        client=anyone, body=getattr(models, f"New{kind.title()}Game").from_dict(request)
    )
    game, seats = created.game, [python.connect(created.seat_tokens[seat]) for seat in "01"]
    events = []
    while game.to_move:
        seat = seats[game.to_move[0]]
        move = rng.choice(python.get_game(game.id, client=seat).you.legal_moves)
        answer = python.make_move(game.id, client=seat, body=models.MoveRequest(move=move))
        game, events = answer.game, events + answer.events
    assert (type(game).__name__, game.status) == (f"{kind.title()}Game", "finished")

    after = 0
    while after < game.version:
        page = python.list_events(game.id, client=anyone, after=after)
        after, events = page.next_, events + page.events
    assert [type(event).__name__ for event in events] == [class_name(kind, event) for event in events]
    assert f"id: {game.version}\n" in python.stream_events(game.id, client=anyone)

    imported = python.import_game(client=anyone, body=python.export_game(game.id, client=anyone)).game
    watched = python.get_game(game.id, client=anyone)
    assert (imported.verified, imported.result, imported.state) == (True, watched.result, watched.state)


def test_the_python_client_keeps_an_event_of_an_unknown_type(python):
    event = {"seq": 9, "commit": 9, "time": "2026-06-01T12:00:00+00:00", "seat": None}
    event |= {"type": "comet_passed", "data": {"tail": 3}}
    for page in (python.models.EventPage, python.models.EventPageOfSolstice):
        (read,) = page.from_dict({"kind": "solstice", "events": [event], "next": 9, "more": False}).events
        assert (type(read), read.to_dict()) == (python.models.UnknownEvent, event)


@pytest.mark.parametrize(
    "move",
    [
        {"type": "keep", "project": "forest", "replacing": "grid"},
        {"type": "keep"},
        {"type": "play", "card": "rainbow", "season": "winter"},
        {"type": "play", "card": "glide", "as": "soar"},
    ],
    ids=str,
)
def test_the_python_client_loses_nothing_of_a_move_whose_name_two_games_share(python, move):
    assert python.models.HintedMove.from_dict({"move": move, "estimate": 1}).move.to_dict() == move
