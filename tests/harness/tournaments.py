"""A tournament for tests, and a recount of its standings from its games."""

import json
from collections import Counter, defaultdict

from tests.harness.api import ok

SHORT = {"kind": "solstice", "options": {"target": 1}}


def entrant(bot):
    return {"type": "bot", "bot": bot.id, "invite": bot.invite}


class Tournament:
    def __init__(self, api, created):
        self.api, self.created = api, created
        self.id, self.host = created["tournament"]["id"], created["host_token"]
        self.path = f"/v1/tournaments/{self.id}"

    @classmethod
    def start(cls, api, entrants, **more):
        """By default it plays single deals of Solstice, with a clock that a busy machine does not run out."""
        usual = ({} if "kind" in more else SHORT) | ({} if more.get("rated") else {"move_seconds": 60})
        return cls(api, ok(api.post("/v1/tournaments", usual | {"entrants": entrants} | more), 201))

    def read(self, **query):
        return ok(self.api.get(self.path, self.host, **query))

    def wait_for(self, condition, seconds=60):
        """The first document that meets `condition`. It fails if nothing changes for `seconds`."""
        document = self.read()
        while not condition(document):
            version, document = document["version"], self.read(after=document["version"], wait=seconds)
            assert document["version"] > version, f"the tournament is stuck at {document}"
        return document

    def end(self):
        return self.wait_for(lambda now: now["status"] != "running" and not now["games"]["running"])

    def cancel(self):
        return ok(self.api.post(f"{self.path}/cancel", token=self.host))

    def export(self, game_id):
        answer = self.api.get(f"/v1/games/{game_id}/export", self.host)
        assert answer.status_code == 200, answer.text
        return [json.loads(line) for line in answer.content.splitlines()[1:]]


def resign(bot):
    """Resign a game in which a pull bot is asked to move, and return its id."""
    game = bot.turns()[0]["data"]["game"]["id"]
    ok(bot.api.post(f"/v1/games/{game}/resign", token=bot.token))
    return game


def row_of(document, entrant_id):
    return next((row for row in document["standings"] if row["id"] == entrant_id), None)


def seating_of(events):
    return tuple(seat["bot"] or seat["level"] for seat in events[0]["data"]["seats"])


def recount(exports):
    """Each entrant's games, wins, points and forfeits, given the events of every game."""
    rows = defaultdict(Counter)
    for events in exports:
        if events[-1]["type"] != "game_finished":
            continue
        seats = seating_of(events)
        forfeited = {seats[event["seat"]] for event in events if event["type"] == "seat_resigned"}
        winners = {seats[seat] for seat in events[-1]["data"]["result"]["winners"]} - forfeited
        for one in set(seats):
            won = one in winners
            rows[one].update(games=1, wins=won, points=won and 1 / len(winners), forfeits=one in forfeited)
    return {one: {name: round(count, 6) for name, count in row.items()} for one, row in rows.items()}


def standings_of(document):
    """The same figures, as the tournament has them."""
    rows = [row for row in document["standings"] if row["games"]]
    return {row["id"]: {name: row[name] for name in ("games", "wins", "points", "forfeits")} for row in rows}
