"""What `api_fuzz` changes in each request that Schemathesis invents.

No invented URL ever leaves, and most requests get real ids and tokens, or they would all end at a 404.
"""

import os
import random
from functools import cache

import schemathesis

from tests.harness.api import HUMAN, OPEN, Api, ok
from tests.harness.hooks import Registered
from tests.harness.players import Person
from treering.games import KINDS

MOCK = os.environ["FUZZ_MOCK"]

_api = Api(os.environ["FUZZ_BACKSTAGE"])
_rng = random.Random(0)
_FOR_THE_HOST = ("/abort", "/seats/{seat}", "/token", "/{game_id}")


@schemathesis.serializer("application/x-ndjson")
def _as_it_is(context, value):
    return value if isinstance(value, bytes) else str(value).encode(errors="replace")


@schemathesis.hook
def before_call(context, case, kwargs):
    path = case.operation.path
    if isinstance(case.query, dict) and _asks_to_wait(case.query.get("wait")):
        case.query["wait"] = 0.001
    if case.path_parameters and (path.endswith("/stream") or _rng.random() < 0.85):
        _make_real(case, path)
    elif path == "/v1/games/import" and _rng.random() < 0.5:
        lines = _game(_rng.choice(list(KINDS)), "ended").get("/export").content.splitlines(keepends=True)
        case.body = b"".join(lines[: _rng.choice([len(lines), _rng.randrange(len(lines))])]).decode()
    if path.startswith("/v1/bots") or "/subscriptions" in path:
        case.body = _without_urls(case.body, replacement=MOCK if "/subscriptions" in path else None)


def _without_urls(body, replacement):
    if isinstance(body, dict) and "url" in body:
        return body | {"url": replacement}
    # Text is sent as it is under some media types, and could spell out an object.
    return "text" if isinstance(body, str | bytes) else body


def _asks_to_wait(wait):
    try:
        return float(wait[0] if isinstance(wait, list) else wait) > 0
    except (TypeError, ValueError, IndexError, OverflowError):
        return False


def _make_real(case, path):
    kind, named, token = _rng.choice(list(KINDS)), case.path_parameters, None
    if "kind" in named:
        named["kind"] = kind
    if "pack_id" in named and KINDS[kind].packs:
        named["pack_id"] = next(iter(KINDS[kind].packs))
    if "bot_id" in named:
        bot = Registered(_api)
        named["bot_id"], token = bot.id, bot.token
    if "player_id" in named:
        person = Person(_api)
        named["player_id"], token = person.id, person.token
        if "token_id" in named:
            named["token_id"] = person.add_token()["id"]
    if "game_id" in named:
        token = _sit_down(case, path, kind)
    if token:
        case.headers = {**(case.headers or {}), "Authorization": f"Bearer {token}"}


def _sit_down(case, path, kind):
    named = case.path_parameters
    # The stream of a running game would never end.
    stage = "ended" if path.endswith("/stream") else _rng.choice(["waiting", "running", "running", "ended"])
    game = (_game if case.method.upper() == "GET" else _game.__wrapped__)(kind, stage)
    seat = next(iter(game.read()["to_move"]), 0)
    named["game_id"] = game.id
    if "seat" in named and _rng.random() < 0.8:
        named["seat"] = _rng.randrange(3)
    if "subscription_id" in named:
        named["subscription_id"] = ok(game.post("/subscriptions", seat, {"url": MOCK}), 201)["id"]
    if "hint_id" in named and stage == "running":
        named["hint_id"] = ok(game.post("/hints", seat), 202)["id"]
    if path.endswith("/moves") and stage == "running" and isinstance(case.body, dict) and _rng.random() < 0.3:
        case.body = {"move": _rng.choice(game.read(seat)["you"]["legal_moves"])}
    return game.tokens["host" if path.endswith(_FOR_THE_HOST) and _rng.random() < 0.8 else seat]


@cache
def _game(kind, stage):
    """Requests that only read share these."""
    game = _api.create(kind, [HUMAN, OPEN if stage == "waiting" else HUMAN], visibility="public", seed=1)
    game.play(_rng.randrange(6))
    if stage == "ended":
        ok(game.post("/abort", "host"))
    return game
