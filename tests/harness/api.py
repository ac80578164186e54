"""A small client for tests. It stays close to the wire, so that a test shows what a user would send."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier
from typing import NamedTuple

import httpx

HUMAN = {"type": "human"}
OPEN = {"type": "open"}


def ai(level="random"):
    return {"type": "ai", "level": level}


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def refused(response, status, code):
    """Check that an answer is this problem, and return it."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    problem = response.json()
    assert (problem["code"], problem["status"]) == (code, status), problem
    return problem


def at_once(*calls):
    """Run the calls together, each in a thread, and return their results in order."""
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


class Frame(NamedTuple):
    """One server-sent event. A comment, such as a heartbeat, has `event` "comment"."""

    event: str
    id: int | None
    data: object


class Api:
    def __init__(self, url, **headers):
        self.url = url
        self.http = httpx.Client(base_url=url, headers=headers, timeout=90, trust_env=False, verify=False)

    def request(self, method, path, token=None, key=None, headers=(), json=None, content=None, **query):
        headers = dict(headers)
        if token:
            headers["Authorization"] = f"Bearer {token}"
        if key:
            headers["Idempotency-Key"] = key
        return self.http.request(
            method, path, headers=headers, json=json, content=content, params=query or None
        )

    def get(self, path, token=None, **more):
        return self.request("GET", path, token, **more)

    def post(self, path, json=None, token=None, **more):
        return self.request("POST", path, token, json=json, **more)

    def create(self, kind="photosynthesis", seats=(HUMAN, HUMAN), **more):
        return Game(self, ok(self.post("/v1/games", {"kind": kind, "seats": seats, **more}), 201))


class Game:
    """A game and its tokens. `who` is a seat, "host", a token, or None for a spectator."""

    def __init__(self, api, created):
        self.api, self.created = api, created
        self.id = created["game"]["id"]
        self.path = f"/v1/games/{self.id}"
        self.tokens = {int(seat): token for seat, token in created["seat_tokens"].items()}
        self.tokens["host"] = created["host_token"]
        self.invites = {int(seat): invite for seat, invite in created["invites"].items()}

    def through(self, api):
        """The same game, through another web process."""
        other = Game(api, self.created)
        other.tokens = self.tokens
        return other

    def get(self, route="", who=None, **more):
        return self.api.get(self.path + route, self.tokens.get(who, who), **more)

    def post(self, route, who=None, json=None, **more):
        return self.api.post(self.path + route, json, self.tokens.get(who, who), **more)

    def delete(self, who="host"):
        return self.api.request("DELETE", self.path, self.tokens.get(who, who))

    def read(self, who=None, **query):
        return ok(self.get("", who, **query))

    def move(self, who, move, key=None, **preconditions):
        return self.post("/moves", who, {"move": move, **preconditions}, key=key)

    def events(self, who=None, **query):
        page = ok(self.get("/events", who, **query))
        return page["events"] + (self.events(who, **query | {"after": page["next"]}) if page["more"] else [])

    def wait_for(self, condition, who=None, seconds=60):
        """The first document that meets `condition`. It fails if the game stands still for `seconds`."""
        document = self.read(who)
        while not condition(document):
            version, document = document["version"], self.read(who, after=document["version"], wait=seconds)
            assert document["version"] > version, f"the game is stuck at {document}"
        return document

    def play(self, moves=None, seed=0, choose=None):
        """Move for every seat whose token is held, `moves` times or to the end. Return the last document."""
        choose = choose or random.Random(seed).choice
        document = self.read()
        while document["status"] == "running" and moves != 0:
            seat = next((seat for seat in document["to_move"] if seat in self.tokens), None)
            if seat is None:
                document = self.wait_for(lambda game, seen=document["version"]: game["version"] > seen)
                continue
            if not (you := document["you"]) or you["seat"] != seat:
                document = self.read(seat)
                continue
            answer = self.move(seat, choose(you["legal_moves"]), expected_version=document["version"])
            if answer.status_code == 409:  # A computer seat moved meanwhile.
                assert answer.json()["code"] in ("version_conflict", "game_not_running"), answer.text
                document = self.read(seat)
                continue
            document, moves = ok(answer)["game"], moves and moves - 1
        return document

    @contextmanager
    def stream(self, who=None, last_event_id=None, **query):
        """An iterator of frames."""
        headers = {"Authorization": f"Bearer {self.tokens.get(who, who)}"} if who is not None else {}
        if last_event_id is not None:
            headers["Last-Event-ID"] = str(last_event_id)
        with self.api.http.stream("GET", f"{self.path}/stream", headers=headers, params=query) as response:
            assert response.status_code == 200, response.read()
            yield _frames(response.iter_bytes())


def _frames(chunks):
    pending = b""
    for chunk in chunks:
        *blocks, pending = (pending + chunk).split(b"\n\n")
        for block in blocks:
            lines = dict(line.split(": ", 1) for line in block.decode().split("\n"))
            if "data" in lines:
                seq = int(lines["id"]) if "id" in lines else None
                yield Frame(lines.get("event", "message"), seq, json.loads(lines["data"]))
            elif "" in lines:
                yield Frame("comment", None, lines[""])
