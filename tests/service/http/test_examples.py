"""The server accepts each request as `/docs` first shows it, and answers with the headers that it declares.

A new route needs an example in `schemas/examples.py`, and here only what its ids or its game must be.
"""

import re
from functools import cached_property

import pytest

from service.http.openapi import specification
from tests.harness.api import HUMAN, OPEN, ai, ok
from tests.harness.hooks import Hook, Registered
from tests.harness.tournaments import Tournament

SPECIFICATION = specification()

FOR_THE_HOST = {
    "deleteGame",
    "fillSeat",
    "freeSeat",
    "replaceSeatToken",
    "abortGame",
    "pauseGame",
    "resumeGame",
}
WAITING = {"joinGame", "fillSeat", "leaveGame", "freeSeat"}
PAUSED = {"resumeGame"}
AFTER_A_MOVE = {"undoMove"}
ENDED = {"deleteGame", "askForRematch", "streamEvents", "askForAnalysis", "getAnalysis"}


class Scene:
    """What an operation needs to exist. Each id in a path is the property of that name."""

    def __init__(self, api, operation, listener):
        self.api, self.operation, self.listener = api, operation, listener

    @cached_property
    def game(self):
        game = self.api.create(
            seats=[HUMAN, OPEN if self.operation in WAITING else HUMAN], visibility="public"
        )
        if self.operation in AFTER_A_MOVE:
            game.play(1)
        if self.operation in PAUSED:
            ok(game.post("/pause", "host"))
        if self.operation in ENDED:
            ok(game.post("/resign", 0))
        if self.operation == "getAnalysis":
            ok(game.post("/analysis", 0), 202)
        return game

    @cached_property
    def bot(self):
        return Registered(self.api)

    @cached_property
    def player(self):
        return ok(self.api.post("/v1/players", {"name": "North"}), 201)

    @property
    def player_id(self):
        return self.player["id"]

    @property
    def token_id(self):
        return self.player["token_id"]

    @cached_property
    def ladder(self):
        return Tournament.start(self.api, [ai("easy")], format="ladder")

    @property
    def tournament_id(self):
        return self.ladder.id

    def token(self, path):
        if "{tournament_id}" in path:
            return self.ladder.host
        if "{player_id}" in path:
            return self.player["token"]
        if "{bot_id}" in path:
            return self.bot.token
        return self.game.tokens["host" if self.operation in FOR_THE_HOST else 0]

    @property
    def game_id(self):
        return self.game.id

    @property
    def bot_id(self):
        return self.bot.id

    @property
    def hint_id(self):
        return ok(self.game.post("/hints", 0), 202)["id"]

    @property
    def subscription_id(self):
        if "Feed" in self.operation:
            return ok(self.api.post("/v1/subscriptions", {"url": self.listener.url}), 201)["id"]
        return ok(self.game.post("/subscriptions", 0, {"url": self.listener.url}), 201)["id"]


def requests():
    for path, methods in SPECIFICATION["paths"].items():
        for method, operation in methods.items():
            content = operation.get("requestBody", {}).get("content")
            if content is None:
                yield pytest.param(method, path, operation, None, None, id=operation["operationId"])
                continue
            media_type, first = next(iter(content.items()))
            for name, example in first["examples"].items():
                label = f"{operation['operationId']}-{name}"
                yield pytest.param(method, path, operation, media_type, example["value"], id=label)


@pytest.fixture(scope="module")
def listener(admin):
    with Hook() as hook:
        yield hook
        for subscription in ok(admin.get("/v1/subscriptions"))["subscriptions"]:
            ok(admin.request("DELETE", f"/v1/subscriptions/{subscription['id']}"), 204)


@pytest.mark.parametrize(("method", "path", "operation", "media_type", "body"), list(requests()))
def test_the_server_accepts_the_example(api, admin, listener, method, path, operation, media_type, body):
    scene = Scene(admin if "Feed" in operation["operationId"] else api, operation["operationId"], listener)
    parameters = {one["name"]: one for one in operation.get("parameters", []) if "name" in one}
    url = re.sub(
        r"\{(\w+)\}", lambda at: str(parameters[at[1]].get("example") or getattr(scene, at[1])), path
    )
    query = {name: one["schema"]["default"] for name, one in parameters.items() if "default" in one["schema"]}
    ways = [way for way in operation["security"] if "adminKey" not in way]
    needs_token, needs_admin = (
        ways and all("token" in way for way in ways),
        operation["security"] and not ways,
    )
    if isinstance(body, dict) and "url" in body:  # Whatever listens on the example's port is not ours.
        body = body | {
            "url": re.sub(r"^http://127\.0\.0\.1:\d+", f"http://{listener.url.split('/')[2]}", body["url"])
        }
        assert body["url"].split("/")[2] == listener.url.split("/")[2]
    sent = {"json": body} if media_type == "application/json" else {"content": body}
    headers = {"Content-Type": media_type} if media_type else {}

    answer = (admin if needs_admin else api).request(
        method, url, scene.token(path) if needs_token else None, headers=headers, **sent, **query
    )

    assert answer.is_success, answer.text
    declared = operation["responses"][str(answer.status_code)].get("headers", {})
    for name, header in SPECIFICATION["components"]["headers"].items():
        if name in answer.headers:
            assert name in declared
        else:
            assert not (name in declared and header.get("required")), name


def test_a_file_also_travels_as_plain_bytes(api):
    game, as_bytes = api.create(), "application/octet-stream"
    usual, asked = game.get("/export"), game.get("/export", headers={"Accept": as_bytes})
    assert (usual.headers["content-type"], asked.headers["content-type"]) == (
        "application/x-ndjson",
        as_bytes,
    )
    assert asked.content == usual.content
    ok(api.post("/v1/games/import", content=asked.content, headers={"Content-Type": as_bytes}), 201)
