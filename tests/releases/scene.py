"""The games and bots that a release is asked to store, and the requests whose answers are recorded."""

import json
import random

from tests.harness.api import HUMAN, OPEN, Game, ai, ok
from tests.harness.hooks import Registered
from tests.harness.waiting import wait_until
from tests.releases.answers import brisk

OPTIONS = {
    "photosynthesis": {"shade_blocks": "unlit"},
    "solstice": {"target": 1, "stacking": True},
    "mariposas": {},
    "daybreak": {},
}
COMPETITIVE = ("photosynthesis", "solstice", "mariposas")
"""A co-operative game cannot be rated."""
SEED = 7

_NAMED = [HUMAN | {"name": "North"}, HUMAN | {"name": "Forêt 森"}]
_MOVES_LEFT = 25
_AI_DELAY_MS = 20_000


class Scene:
    def __init__(self, api, hook):
        self.api, self.hook = api, hook
        self.games, self.bots, self.packs, self.exports = {}, {}, {}, {}
        self.requests = []

    def add_games_of(self, kind):
        """A finished game, a fork of it, a running game and a waiting one."""
        more = {"options": OPTIONS[kind], "seed": SEED, "visibility": "public"}
        finished = self.api.create(kind, _NAMED, **more)
        finished.play(choose=brisk(0))
        moves = [event["commit"] for event in finished.events() if "by" in event]
        stop = max(len(moves) - _MOVES_LEFT, len(moves) // 2)
        self._keep(f"finished {kind}", finished)
        self._read(finished, at=moves[stop], view_as=1)
        self._read(finished, "/events", reveal="true")
        self._export(f"finished-{kind}", finished)

        self._keep(f"forked {kind}", Game(self.api, ok(finished.post("/fork", 0, {"at": moves[stop]}), 201)))

        if pack := self._own_pack(kind):
            more["options"] = more["options"] | {"pack": pack}
        running = self.api.create(kind, _NAMED, **more)
        running.play(stop, choose=brisk(0))
        self._move_with_a_key(running)
        self._keep(f"running {kind}", running)
        self._read(running, "/export", who=0)
        self._export(f"running-{kind}", running, who=0)

        waiting = self.api.create(kind, [HUMAN, OPEN], options=OPTIONS[kind], visibility="private")
        self._keep(f"waiting {kind}", waiting)
        self._read(waiting, who=waiting.invites[1])

    def add_table_life(self):
        """An undo, a replaced token, an abort, a rematch and an import."""
        request = {"kind": "photosynthesis", "seats": [HUMAN, OPEN]}
        game = Game(self.api, self._with_a_key("/v1/games", None, request, 201))
        joined = self._with_a_key(f"{game.path}/join", None, {"invite": game.invites[1], "name": "South"})
        game.tokens[1] = joined["token"]
        game.play(1)
        ok(game.post("/undo", 0, {}))
        self._read(game, who=game.tokens[0])
        game.tokens[0] = ok(game.post("/seats/0/token", "host", {}))["token"]
        ok(game.post("/abort", "host", {}))
        rematch = ok(game.post("/rematch", 0, {}))["game"]
        self._keep("aborted", game)
        self._keep("rematch", game_of(self.api, {"id": rematch["id"]} | _secrets(game)))
        self._keep("imported", imported(self.api, self.exports["running-photosynthesis"]))

    def add_bots(self, identity):
        """A game of a person, both kinds of bot and an AI. It waits for the person, who has no clock."""
        called = self.hook.register(self.api, name="Called")
        self._keep_bot("called", called.id, called.token, called.invite)
        self._keep_bot("pulling", identity["id"], identity["token"], identity["invite"])
        pulling = {"type": "bot", "bot": identity["id"], "invite": identity["invite"], "move_seconds": 60}
        seats = [HUMAN, called.seat(), pulling, ai("easy")]
        game = self.api.create("solstice", seats, options={"target": 1, "auto_call": True}, seed=SEED)
        ok(game.post("/subscriptions", 0, {"url": self.hook.url, "secret": self.hook.secret}), 201)
        game.play(3)
        version = game.wait_for(lambda document: document["to_move"] == [0])["version"]
        wait_until(lambda: ok(game.get("/subscriptions", 0))["subscriptions"][0]["delivered"] == version)
        self._keep("bots", game)
        self._read(game, "/subscriptions", who=0)
        self._read(game, who=called.token)

    def add_rated_games(self):
        bot = Registered(self.api, name="Rated")
        self._keep_bot("rated", bot.id, bot.token, bot.invite)
        for kind in COMPETITIVE:
            game = self.api.create(kind, [bot.seat(None), ai()], rated=True, visibility="public")
            bot.resign_once_all_have_moved(game)
            wait_until(lambda kind=kind: ratings(self.api, kind))
            self._keep(f"rated {kind}", game)
        wait_until(lambda: len(ok(self.api.get("/v1/games", status="finished"))["games"]) == 7)
        self.requests.append({"method": "GET", "path": "/v1/games"})

    def add_games_that_move_by_themselves(self):
        """The server must stop right after this, with their work still in its outbox."""
        absent = Registered(self.api, name="Absent")
        self._keep_bot("absent", absent.id, absent.token, absent.invite)
        for level in ("easy", "hard"):
            game = self.api.create(seats=[ai(level), HUMAN], ai_delay_ms=_AI_DELAY_MS)
            self.games[f"{level} to move"] = _described(game)
        for kind in COMPETITIVE:
            game = self.api.create(kind, [absent.seat(None), ai("easy")], rated=True)
            self.games[f"running rated {kind}"] = _described(game)

    def _keep(self, name, game):
        self.games[name] = _described(game)
        for who in (None, *game.tokens):
            self._read(game, who=who)
        self._read(game, "/events", who=0)
        self._read(game, "/scores", who="host")

    def _keep_bot(self, name, bot_id, token, invite):
        self.bots[name] = {"id": bot_id, "token": token, "invite": invite}
        if name != "absent":
            self.requests.append({"method": "GET", "path": f"/v1/bots/{bot_id}", "token": token})

    def _read(self, game, route="", who=None, **query):
        token = game.tokens.get(who, who if isinstance(who, str) else None)
        self.requests.append({"method": "GET", "path": game.path + route, "token": token, **query})

    def _export(self, name, game, who=None):
        self.exports[name] = game.get("/export", who).raise_for_status().content

    def _own_pack(self, kind):
        if not (built_in := {"mariposas": "monarch-1", "daybreak": "earth"}.get(kind)):
            return None
        path = f"/v1/kinds/{kind}/packs/{built_in}"
        self.requests.append({"method": "GET", "path": path})
        pack = ok(self.api.get(path)) | {"id": "our-own"}
        renamed = json.dumps(pack).replace('"name": {"en": "', '"name": {"en": "Our ')
        return self.packs.setdefault(kind, json.loads(renamed))

    def _move_with_a_key(self, game):
        seat = game.read()["to_move"][0]
        move = game.read(seat)["you"]["legal_moves"][0]
        self._with_a_key(f"{game.path}/moves", game.tokens[seat], {"move": move})

    def _with_a_key(self, path, token, body, status=200):
        return ok(self.api.post(path, body, token, key=random.randbytes(16).hex()), status)


def _secrets(game):
    seats = {seat: token for seat, token in game.tokens.items() if seat != "host"}
    return {"host_token": game.tokens["host"], "seat_tokens": seats, "invites": game.invites}


def _described(game):
    return {"id": game.id, "version": game.read("host")["version"]} | _secrets(game)


def game_of(api, described):
    """The game of an entry in the manifest."""
    return Game(api, described | {"game": {"id": described["id"]}})


def import_request(export):
    headers = {"Content-Type": "application/x-ndjson"}
    return {"method": "POST", "path": "/v1/games/import", "headers": headers, "content": export}


def imported(api, export):
    return Game(api, ok(api.request(**import_request(export)), 201))


def opening_on(api, pack):
    """The state in which a game on this pack begins."""
    return api.create(pack["kind"], options={"pack": pack}, seed=SEED).read(0)["state"]


def ratings(api, kind):
    """The leaderboard by id, without the ranks, which change when others are rated."""
    rows = ok(api.get(f"/v1/kinds/{kind}/leaderboard"))["ratings"]
    return {row["id"]: {name: row[name] for name in row if name != "rank"} for row in rows}
