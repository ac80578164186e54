"""For `soak`: every kind of client at once, each at a steady pace. None of them retries."""

import random
import secrets
import threading
import time
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import datetime
from functools import partial
from itertools import count, islice

from benchmarks.insistent import KINDS, choose
from service.games.projections import CACHED_GAMES, SNAPSHOT_EVERY
from tests.harness.api import HUMAN, Api, Game, ai, at_once, ok
from tests.harness.feed import FeedReader
from tests.harness.hooks import Hook
from tests.harness.players import Person
from tests.harness.tournaments import Tournament, entrant

DEAL = {"kind": "solstice", "options": KINDS["solstice"], "visibility": "public", "tags": ["soak"]}
LONGEST = 48
"""People resign a game of more events, so that many come and go. With the ladder's, games then have the
mean size of those that fill the caches first, and a full cache keeps its size."""
PAUSE = 0.6
"""The mean seconds for which a person thinks."""
LADDER_GAMES_A_MINUTE = 2

ACTIVITIES = {
    "Moves by people": 350,
    "Events that streams brought": 1600,
    "Games between people": 4,
    "Games against easy": 7,
    "Games against hard": 7,
    "Games against a bot": 7,
    "Turns that bots answered": 150,
    "Games on the ladder": LADDER_GAMES_A_MINUTE / 2,
    "Games rated": LADDER_GAMES_A_MINUTE / 2,
    "Changes that the feed's reader got": 750,
    "Changes that the feed's subscriber got": 750,
    "Searches": 30,
    "Reads of archived games": 15,
}
"""The least of each in a minute, which is about half of what the pace allows."""


class Keyed(Api):
    """Gives each POST an idempotency key, as a careful client does."""

    def post(self, path, json=None, token=None, **more):
        return super().post(path, json, token, **more | {"key": secrets.token_hex(16)})


class Load(ExitStack):
    def __init__(self, url, api_key, admin_key, is_in_redis):
        super().__init__()
        self._api, self.admin = (Keyed(url, **{"X-API-Key": key}) for key in (api_key, admin_key))
        self._is_in_redis = is_in_redis
        self.failures = []
        self._counts, self._lock = Counter(), threading.Lock()
        self._threads, self._done = [], threading.Event()
        self._ended = []
        """Each game that people have finished, with its last version."""
        self._feed_time = time.time()

    def __enter__(self):
        super().__enter__()
        self._hook = Hook(remember=False, turn_requested=self._answer_turn, feed_changes=self._take_changes)
        self.enter_context(self._hook)
        self.callback(self._done.set)
        ok(self.admin.post("/v1/subscriptions", {"url": self._hook.url, "secret": self._hook.secret}), 201)
        self._reader = FeedReader(self.admin)
        self._every(0.5, self._read_feed)
        return self

    def fill_caches(self):
        """A cache that is filling looks like a leak, and the load alone would take most of the run."""
        self._fill_caches_of_positions()
        self._fill_caches_of_games()

    def _fill_caches_of_positions(self):
        """Photosynthesis's opponents remember some 20 MiB of evaluations, which takes 25 games."""
        for _ in islice(self._ticks(2), 25):
            self._api.create("photosynthesis", [ai("easy")] * 2).wait_for(_has_ended)

    def _fill_caches_of_games(self):
        """Pass as many games through each process as it caches.

        They are forks of one deal, in which `hard` moves once. They start before its first snapshot, so that
        a process caches all their events, as it does for a game that it has followed from the start.
        """
        deals = (self._api.create(seats=[ai("easy")] * 2, seed=seed, **DEAL) for seed in count())
        deal = next(one for one in deals if one.wait_for(_has_ended)["version"] > SNAPSHOT_EVERY)
        position = deal.read(at=max(e["commit"] for e in deal.events() if e["commit"] < SNAPSHOT_EVERY - 8))
        seats = [ai("hard") if seat in position["to_move"] else HUMAN for seat in (0, 1)]
        request = {"at": position["version"], "seats": seats}

        def pass_through():
            fork = Game(self._api, ok(deal.post("/fork", json=request), 201))
            fork.wait_for(lambda now: now["version"] > fork.created["game"]["version"])
            if (answer := fork.post("/abort", "host")).status_code != 409:  # Otherwise `hard` has won.
                ok(answer)

        with ThreadPoolExecutor(8) as pool:
            for passing in [pool.submit(pass_through) for _ in islice(self._ticks(0.125), CACHED_GAMES)]:
                passing.result()

    def start(self):
        self._counts.clear()
        bot, rival = (self._hook.register(self._api) for _ in range(2))
        opponents = {"easy": ai("easy"), "hard": ai("hard"), "a bot": bot.seat()}
        for _ in range(2):
            self._every(1, partial(self._play_each_other, Person(self._api), Person(self._api)))
            for name, opponent in opponents.items():
                self._every(1, partial(self._play_against, Person(self._api), name, opponent))
        self._ladder = Tournament.start(
            self._api,
            [entrant(bot), entrant(rival), ai("random"), ai("easy")],
            kind="photosynthesis",
            format="ladder",
            rated=True,
            games_per_hour=LADDER_GAMES_A_MINUTE * 60,
        )
        self._every(1, self._search)
        self._every(2, self._read_archived_game)

    def counts(self):
        rows = ok(self._api.get("/v1/kinds/photosynthesis/leaderboard"))["ratings"]
        games = self._ladder.read()["games"]
        with self._lock:
            return self._counts + Counter(
                {
                    "Games on the ladder": games["finished"] - games["aborted"],
                    "Games rated": sum(row["games"] for row in rows) // 2,
                }
            )

    def feed_lag(self):
        """The age of the latest change that the reader has had. Play never stops, so there are newer."""
        return time.time() - self._feed_time

    def finish(self):
        """Start no more games, and play out those that are under way."""
        self._done.set()
        self._ladder.cancel()
        for thread in self._threads:
            thread.join()
        if forfeits := sum(row["forfeits"] for row in self._ladder.end()["standings"]):
            self.failures.append(f"{forfeits} forfeits on the ladder")

    def _ticks(self, seconds):
        """Yield at most once in `seconds`, until the run is over."""
        while True:
            due = time.monotonic() + seconds
            yield
            if self._done.wait(max(due - time.monotonic(), 0)):
                return

    def _every(self, seconds, activity):
        def repeat():
            for _ in self._ticks(seconds):
                try:
                    activity()
                except Exception:  # The run goes on, and its report shows this.
                    self.failures.append(traceback.format_exc(limit=-3))

        self._threads.append(threading.Thread(target=repeat, daemon=True))
        self._threads[-1].start()

    def _count(self, name, number=1):
        with self._lock:
            self._counts[name] += number

    def _play_each_other(self, north, south):
        game = north.create(south.challenge, **DEAL)
        assert game.id in south.challenged_in()
        south.join(game)
        version, _ = at_once(partial(self._sit, game, north), partial(self._sit, game, south))
        self._ended.append((game, version))
        self._count("Games between people")

    def _play_against(self, person, name, opponent):
        game = person.create(opponent, **DEAL)
        self._ended.append((game, self._sit(game, person)))
        self._count(f"Games against {name}")

    def _sit(self, game, person):
        """Play from the person's stream until it ends with the game, and return the last version."""
        seq = moved_to = 0
        with game.stream(person.token, include="game") as frames:
            for frame in frames:
                if frame.event == "game":
                    document = frame.data
                    if document["you"]["decision"] and document["version"] >= moved_to:
                        moved_to = self._move(game, person, document)
                elif frame.event != "comment":
                    seq += 1
                    assert frame.id == seq, f"event {frame.id} came in place of {seq}"
                    self._count("Events that streams brought")
        assert (document["status"], document["version"]) == ("finished", seq), "the stream ended early"
        return seq

    def _move(self, game, person, document):
        """Return the version that the move made, or 0 if another seat got in first."""
        time.sleep(random.uniform(0, 2 * PAUSE))
        if document["version"] > LONGEST:
            answer = game.post("/resign", person.token)
        else:
            move = choose(document["you"]["legal_moves"])
            answer = game.move(person.token, move, expected_version=document["version"])
        if answer.status_code == 409 and answer.json()["code"] in ("version_conflict", "game_not_running"):
            return 0
        version = ok(answer)["game"]["version"]
        self._count("Moves by people")
        return version

    def _answer_turn(self, call):
        self._count("Turns that bots answered")
        return 200, {"move": choose(call.legal_moves)}

    def _take_changes(self, call):
        if call.data.get("gap"):
            self.failures.append("the feed's subscriber fell so far behind that it missed changes")
        self._count("Changes that the feed's subscriber got", len(call.data["changes"]))
        return 204, None

    def _read_feed(self):
        changes = self._reader.page(wait=5, limit=1000)["changes"]
        self._count("Changes that the feed's reader got", len(changes))
        if changes:
            self._feed_time = datetime.fromisoformat(changes[-1]["events"][-1]["time"]).timestamp()

    def _search(self):
        if self._ended:
            player = random.choice(self._ended)[0].created["game"]["seats"][0]["player"]
            query = random.choice([{"tag": "soak"}, {"player": player}, {"tournament": self._ladder.id}])
            self._count("Searches", bool(ok(self._api.get("/v1/games", **query))["games"]))

    def _read_archived_game(self):
        archived = (
            one for one in random.sample(self._ended, len(self._ended)) if not self._is_in_redis(one[0].id)
        )
        game, version = next(archived, (None, 0))
        if game:
            assert game.read(0, at=version // 2)["version"] == version // 2
            assert [event["seq"] for event in game.events(0)] == list(range(1, version + 1))
            self._count("Reads of archived games")


def _has_ended(document):
    return document["status"] != "running"
