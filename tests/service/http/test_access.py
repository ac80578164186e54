"""Every route against every kind of caller, outside local mode. A new route fails until it has its row."""

import re
from functools import cached_property

import pytest

from service.http.openapi import specification
from service.http.routes import ENDPOINTS
from tests.harness.api import HUMAN, OPEN, Api, ai, ok
from tests.harness.hooks import Hook, Registered
from tests.harness.players import Person
from tests.harness.processes import Web
from tests.harness.tournaments import Tournament

CALLERS = ("nobody", "seat", "host", "invite", "bot", "player", "stranger", "api_key", "admin_key")
"""`bot` and `player` sit in the game, and are the ones in a path. `stranger` is a player who does not."""

TABLE = """
                                                           nobody seat host inv. bot play. str. key  admin
GET    /v1/kinds                                              ok   ok   ok   ok   ok   ok   ok   ok   ok
GET    /v1/kinds/{kind}                                       ok   ok   ok   ok   ok   ok   ok   ok   ok
GET    /v1/kinds/{kind}/packs/{pack_id}                       ok   ok   ok   ok   ok   ok   ok   ok   ok
GET    /v1/kinds/{kind}/leaderboard                           ok   ok   ok   ok   ok   ok   ok   ok   ok

POST   /v1/games                                              401  401  401  401  401  ok   403  403  ok
POST   /v1/games/import                                       401  401  401  401  401  401  401  ok   ok
GET    /v1/games                                              ok   ok   ok   ok   ok   ok   ok   ok   ok
GET    /v1/games/export                                       ok   ok   ok   ok   ok   ok   ok   ok   ok
GET    /v1/games/{game_id}                                    ok   ok   ok   ok   ok   ok   401  ok   ok
GET    /v1/games/{game_id}/events                             ok   ok   ok   ok   ok   ok   401  ok   ok
GET    /v1/games/{game_id}/scores                             ok   ok   ok   ok   ok   ok   401  ok   ok
GET    /v1/games/{game_id}/stream                             ok   ok   ok   ok   ok   ok   401  ok   ok
GET    /v1/games/{game_id}/export                             ok   ok   ok   ok   ok   ok   401  ok   ok
POST   /v1/games/{game_id}/fork                               401  401  401  401  401  ok   403  ok   ok
POST   /v1/games/{game_id}/analysis                           401  ok   ok   ok   ok   ok   401  ok   ok
GET    /v1/games/{game_id}/analysis                           ok   ok   ok   ok   ok   ok   401  ok   ok
POST   /v1/games/{game_id}/moves                              401  ok   403  403  ok   ok   401  401  403
POST   /v1/games/{game_id}/undo                               401  409  403  403  409  409  401  401  403
POST   /v1/games/{game_id}/resign                             401  ok   403  403  ok   ok   401  401  403
POST   /v1/games/{game_id}/hints                              401  ok   403  403  ok   ok   401  401  403
GET    /v1/games/{game_id}/hints/{hint_id}                    401  ok   403  403  404  404  401  401  403
POST   /v1/games/{game_id}/join                               403  403  403  ok   403  403  403  403  403
POST   /v1/games/{game_id}/leave                              401  ok   403  403  ok   ok   401  401  403
POST   /v1/games/{game_id}/rematch                            401  ok   ok   403  ok   ok   401  401  ok
POST   /v1/games/{game_id}/seats/{seat}                       401  403  ok   403  403  403  401  401  ok
DELETE /v1/games/{game_id}/seats/{seat}                       401  403  ok   403  403  403  401  401  ok
POST   /v1/games/{game_id}/seats/{seat}/token                 401  403  ok   403  403  403  401  401  ok
POST   /v1/games/{game_id}/pause                              401  403  ok   403  403  403  401  401  ok
POST   /v1/games/{game_id}/resume                             401  403  ok   403  403  403  401  401  ok
POST   /v1/games/{game_id}/abort                              401  403  ok   403  403  403  401  401  ok
DELETE /v1/games/{game_id}                                    401  403  ok   403  403  403  401  401  ok
POST   /v1/games/{game_id}/subscriptions                      401  401  401  401  401  401  401  401  ok
GET    /v1/games/{game_id}/subscriptions                      401  ok   ok   403  ok   ok   401  401  ok
POST   /v1/games/{game_id}/subscriptions/{subscription_id}/revive  401  ok   404  403  404  404  401  401  404
DELETE /v1/games/{game_id}/subscriptions/{subscription_id}    401  ok   404  403  404  404  401  401  404

POST   /v1/players                                            401  401  401  401  401  401  401  ok   ok
GET    /v1/players                                            401  401  401  401  401  401  401  403  ok
GET    /v1/players/{player_id}                                ok   401  401  401  ok   ok   ok   ok   ok
PATCH  /v1/players/{player_id}                                401  401  401  401  401  ok   401  401  ok
DELETE /v1/players/{player_id}                                401  401  401  401  401  ok   401  401  ok
GET    /v1/players/{player_id}/tokens                         401  401  401  401  401  ok   401  401  ok
POST   /v1/players/{player_id}/tokens                         401  401  401  401  401  ok   401  401  ok
DELETE /v1/players/{player_id}/tokens/{token_id}              401  401  401  401  401  ok   401  401  ok
GET    /v1/players/{player_id}/turns                          401  401  401  401  401  ok   401  401  403

POST   /v1/bots                                               401  401  401  401  401  401  401  ok   ok
GET    /v1/bots                                               ok   ok   ok   ok   ok   ok   ok   ok   ok
GET    /v1/bots/{bot_id}                                      401  401  401  401  ok   401  401  401  ok
PATCH  /v1/bots/{bot_id}                                      401  401  401  401  ok   401  401  401  ok
DELETE /v1/bots/{bot_id}                                      401  401  401  401  ok   401  401  401  ok
POST   /v1/bots/{bot_id}/secret                               401  401  401  401  ok   401  401  401  ok
POST   /v1/bots/{bot_id}/invite                               401  401  401  401  ok   401  401  401  ok
GET    /v1/bots/{bot_id}/turns                                401  401  401  401  ok   401  401  401  403
GET    /v1/bots/{bot_id}/deliveries                           401  401  401  401  ok   401  401  401  403

POST   /v1/tournaments                                        401  401  401  401  401  401  401  ok   ok
GET    /v1/tournaments                                        ok   ok   ok   ok   ok   ok   ok   ok   ok
GET    /v1/tournaments/{tournament_id}                        ok   401  ok   401  ok   ok   ok   ok   ok
DELETE /v1/tournaments/{tournament_id}                        401  401  ok   401  403  403  403  401  ok
POST   /v1/tournaments/{tournament_id}/cancel                 401  401  ok   401  403  403  403  401  ok
POST   /v1/tournaments/{tournament_id}/entrants               401  401  ok   401  403  403  403  401  ok
DELETE /v1/tournaments/{tournament_id}/entrants/{entrant_id}  401  401  ok   401  403  403  403  401  ok

GET    /v1/feed                                               401  401  401  401  401  401  401  403  ok
POST   /v1/subscriptions                                      401  401  401  401  401  401  401  403  ok
GET    /v1/subscriptions                                      401  401  401  401  401  401  401  403  ok
POST   /v1/subscriptions/{subscription_id}/revive             401  401  401  401  401  401  401  403  ok
DELETE /v1/subscriptions/{subscription_id}                    401  401  401  401  401  401  401  403  ok

GET    /healthz                                               ok   ok   ok   ok   ok   ok   ok   ok   ok
GET    /readyz                                                ok   ok   ok   ok   ok   ok   ok   ok   ok
GET    /metrics                                               401  401  401  401  401  401  401  ok   ok
GET    /openapi.yaml                                          ok   ok   ok   ok   ok   ok   ok   ok   ok
"""
"""The game is unlisted, and a new one seats `player`. A 409 is from the rules: the caller was let in."""

ROWS = {
    f"{method} {path}": dict(zip(CALLERS, answers, strict=True))
    for method, path, *answers in map(str.split, filter(None, TABLE.splitlines()[2:]))
}
ROUTES = {f"{endpoint.method} {endpoint.path}": endpoint for endpoint in ENDPOINTS}
PATHS = specification()["paths"]
KEYS = {"api_key": "an-api-key", "admin_key": "an-admin-key", "inventor": "an-admin-key"}
"""`inventor` adds a made-up token to a key that opens nearly every route."""
SEATS = {"seat": 0, "player": 1, "bot": 2}

WAITING = {"join_game", "leave_game", "fill_seat", "free_seat"}
ENDED = {"delete_game", "ask_for_rematch", "stream_events", "ask_for_analysis", "get_analysis"}
STOPPED_AT_THE_GATE = {"fork_game": ["nobody"], "subscribe": ["nobody", "stranger"]}
"""Who is asked for a key before the game is read."""


class Scene:
    """What a request is about. Each id in a path is the attribute of that name."""

    kind, pack_id, entrant_id = "mariposas", "monarch-1", "easy"

    def __init__(self, admin, hook, endpoint, visibility, first_seat):
        self.admin, self.hook, self.endpoint = admin, hook, endpoint
        self.settings = {"visibility": visibility, "first_seat": first_seat}
        self.operation = endpoint.handler.__name__
        self.seat = 3 if self.operation in WAITING else 0

    @cached_property
    def player(self):
        return Person(self.admin)

    @cached_property
    def bot(self):
        return Registered(self.admin)

    @cached_property
    def game(self):
        game = self.admin.create(seats=[HUMAN, self.player.seat, self.bot.seat(3600), OPEN], **self.settings)
        if self.operation not in WAITING:
            ok(game.post("/join", json={"invite": game.invites[3]}))
        if self.operation in {*ENDED, "resume_game"}:
            ok(game.post("/abort" if self.operation in ENDED else "/pause", "host"))
        if self.operation == "get_analysis":
            ok(game.post("/analysis", "host"), 202)
        return game

    @cached_property
    def ladder(self):
        return Tournament.start(self.admin, [ai("easy")], format="ladder")

    game_id = property(lambda self: self.game.id)
    player_id = property(lambda self: self.player.id)
    bot_id = property(lambda self: self.bot.id)
    tournament_id = property(lambda self: self.ladder.id)

    @cached_property
    def token_id(self):
        return self.player.add_token()["id"]

    @cached_property
    def hint_id(self):
        return ok(self.game.post("/hints", 0), 202)["id"]

    @cached_property
    def subscription_id(self):
        if "{game_id}" in self.endpoint.path:
            return ok(self.game.post("/subscriptions", 0, {"url": self.hook.url}), 201)["id"]
        return ok(self.admin.post("/v1/subscriptions", {"url": self.hook.url}), 201)["id"]

    def token_of(self, caller):
        match caller:
            case "host" if "{tournament_id}" in self.endpoint.path:
                return self.ladder.host
            case "seat" | "host":
                return self.game.tokens[0 if caller == "seat" else "host"]
            case "invite":
                return self.game.invites[3]
            case "bot" | "player":
                return getattr(self, caller).token
            case "inventor":
                return "trs_invented"
        return Person(self.admin).token if caller == "stranger" else None

    def answer_to(self, api, caller):
        """Send the route's first example, and return the answer."""
        method, path = self.endpoint.method, self.endpoint.path
        headers, sent = {"X-API-Key": KEYS[caller]} if caller in KEYS else {}, {}
        if content := PATHS[path][method.lower()].get("requestBody", {}).get("content"):
            media_type, described = next(iter(content.items()))
            body, headers["Content-Type"] = next(iter(described["examples"].values()))["value"], media_type
            sent = {"content": body} if isinstance(body, str) else {"json": self._own(body)}
        url = re.sub(r"\{(\w+)\}", lambda at: str(getattr(self, at[1])), path)
        query = {"tag": "no game has this"} if self.operation == "export_games" else {}
        return api.request(method, url, self.token_of(caller), headers=headers, **sent, **query)

    def _own(self, body):
        if self.operation == "create_game":
            return body | {"seats": [self.player.seat, HUMAN]}
        if self.operation == "create_tournament":
            return body | {"format": "ladder", "entrants": [ai("easy")]}  # Alone, it plays no game.
        return body | {"url": self.hook.url} if "url" in body else body


@pytest.fixture(scope="module")
def answers(server):
    """Gives a route's status for each of some callers."""
    keys = {"api_keys": [KEYS["api_key"]], "admin_keys": [KEYS["admin_key"]]}
    with Web(server.redis_url, local=False, webhook_networks=["127.0.0.1/32"], **keys) as web, Hook() as hook:
        api, admin = Api(web.url), Api(web.url, **{"X-API-Key": KEYS["admin_key"]})

        def answers(endpoint, callers, visibility="unlisted"):
            statuses, scenes = {}, {}
            for caller in callers:
                first_seat = SEATS.get(caller, 0) if endpoint.path.endswith(("/moves", "/hints")) else 0
                scene = scenes.setdefault(first_seat, Scene(admin, hook, endpoint, visibility, first_seat))
                answer = scene.answer_to(api, caller)
                statuses[caller] = "ok" if answer.is_success else str(answer.status_code)
                if answer.is_success and endpoint.method != "GET":
                    del scenes[first_seat]
            return statuses

        others = {
            one["id"] for one in ok(admin.get("/v1/tournaments", scope="all", limit=100))["tournaments"]
        }
        yield answers
        for subscription in ok(admin.get("/v1/subscriptions"))["subscriptions"]:
            admin.request("DELETE", f"/v1/subscriptions/{subscription['id']}")
        for ladder in ok(admin.get("/v1/tournaments", scope="all", limit=50))["tournaments"]:
            if ladder["id"] not in others:
                admin.request("DELETE", f"/v1/tournaments/{ladder['id']}")


def test_each_route_has_a_row_and_each_row_a_route():
    assert ROWS.keys() == ROUTES.keys()


@pytest.mark.parametrize("route", ROUTES)
def test_each_caller_gets_the_answer_in_the_table(answers, route):
    assert answers(ROUTES[route], CALLERS) == ROWS[route]


@pytest.mark.parametrize("route", [route for route in ROUTES if not ROUTES[route].ignores_unknown_token])
def test_a_route_whose_answer_vouches_for_a_token_refuses_an_invented_one(answers, route):
    assert answers(ROUTES[route], ["inventor"]) == {"inventor": "401"}


@pytest.mark.parametrize("route", [route for route in ROUTES if "{game_id}" in route])
def test_to_an_outsider_a_private_game_does_not_exist(answers, route):
    endpoint = ROUTES[route]
    expected = dict.fromkeys(("nobody", "stranger", "api_key"), "404")
    expected |= dict.fromkeys(STOPPED_AT_THE_GATE.get(endpoint.handler.__name__, ()), "401")
    assert answers(endpoint, expected, "private") == expected
