"""A player, as their own device knows them."""

from tests.harness.api import Game, ok


class Person:
    def __init__(self, api, name="North", **request):
        self.api = api
        self.answer = ok(api.post("/v1/players", {"name": name} | request), 201)
        self.id, self.token, self.token_id = (self.answer[name] for name in ("id", "token", "token_id"))
        self.path = f"/v1/players/{self.id}"
        self.seat = {"type": "human", "player": self.id}
        self.challenge = {"type": "open", "player": self.id}

    def ask_for_game(self, *others, kind="photosynthesis", **more):
        """Ask for a game in which they have seat 0."""
        return self.api.post("/v1/games", {"kind": kind, "seats": [self.seat, *others], **more}, self.token)

    def create(self, *others, **more):
        """Create such a game. `Game.play` moves for them."""
        game = Game(self.api, ok(self.ask_for_game(*others, **more), 201))
        game.tokens[0] = self.token
        return game

    def join(self, game, **body):
        answer = ok(game.post("/join", self.token, body))
        game.tokens[answer["seat"]] = self.token
        return answer

    def turns(self, **query):
        return ok(self.api.get(f"{self.path}/turns", self.token, **query))

    def to_move_in(self):
        return [turn["data"]["game"]["id"] for turn in self.turns()["turns"]]

    def challenged_in(self):
        return [game["id"] for game in self.turns()["challenges"]]

    def add_token(self, **body):
        return ok(self.api.post(f"{self.path}/tokens", body, self.token), 201)

    def end_token(self, token_id):
        ok(self.api.request("DELETE", f"{self.path}/tokens/{token_id}", self.token), 204)

    def delete(self):
        ok(self.api.request("DELETE", self.path, self.token), 204)

    def ratings(self):
        return ok(self.api.get(self.path))["ratings"]
