"""The games that this server hosts."""

from typing import get_args

from flask import Response

from schemas.answers import Kind, KindList
from schemas.bots import Leaderboard
from schemas.kinds import any_pack, json_schemas
from schemas.queries import InWords, LeaderboardQuery
from service.http.endpoint import Routes
from service.http.replies import json_reply
from service.http.request import ApiRequest
from service.read_models.ratings import Ratings
from service.refusals import NotFound
from treering.games import KINDS
from treering.games.protocol import AnyRules
from treering.games.voice import Voice
from treering.table.log import Json
from treering.table.seats import Level

route = Routes("Kinds")

_SHARED = {"Cache-Control": "public, max-age=300"}


@route("GET /v1/kinds", {200: KindList}, query=InWords)
def list_kinds(request: ApiRequest) -> Response:
    """List the games."""
    return json_reply({"kinds": [_summary(rules, request) for rules in KINDS.values()]}, headers=_SHARED)


@route("GET /v1/kinds/{kind}", {200: Kind}, query=InWords)
def get_kind(request: ApiRequest, kind: str) -> Response:
    """Describe a game, with the JSON Schemas of its options, moves, states and events."""
    rules = rules_at(kind)
    return json_reply(_summary(rules, request) | {"schemas": json_schemas(rules)}, headers=_SHARED)


@route("GET /v1/kinds/{kind}/packs/{pack_id}", {200: any_pack()})
def get_pack(request: ApiRequest, kind: str, pack_id: str) -> Response:
    """Get a built-in content pack, in the form that a new game takes as its pack."""
    packs = rules_at(kind).packs
    if pack_id not in packs:
        raise NotFound(f"there is no such pack; this game has {', '.join(packs) or 'none'}")
    return json_reply(packs[pack_id](), headers=_SHARED)


@route("GET /v1/kinds/{kind}/leaderboard", {200: Leaderboard}, query=LeaderboardQuery)
def get_leaderboard(request: ApiRequest, kind: str, *, ratings: Ratings) -> Response:
    """Rate bots and AI levels by their rated games, best first.

    With `include=players` it also lists players, whose ratings are on the same scale.
    """
    rows = ratings.leaderboard(rules_at(kind).kind, request.query["limit"], bool(request.query["include"]))
    return json_reply({"kind": kind, "ratings": rows})


def rules_at(kind: str) -> type[AnyRules]:
    if kind not in KINDS:
        raise NotFound(f"there is no such game; this server hosts {', '.join(KINDS)}")
    return KINDS[kind]


def _summary(rules: type[AnyRules], request: ApiRequest) -> Json:
    return {
        "kind": rules.kind,
        "title": rules.title,
        "seats": {"min": rules.seat_counts[0], "max": rules.seat_counts[-1]},
        "cooperative": rules.cooperative,
        "has_secrets": rules.has_secrets(),
        "levels": get_args(Level),
        "options": rules.options_type(),
        "packs": list(rules.packs),
        "rules": rules.tell_rules(Voice(request.query["text"] or "en")),
    }
