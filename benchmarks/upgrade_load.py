"""For `upgrade`: what clients do meanwhile, with only what the first release had, and the audit of it."""

import json
import random
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle

from benchmarks.game_audit import log_faults, player_faults
from benchmarks.insistent import KINDS, PATIENCE, Insistent, Player, choose, wait_for
from tests.harness.api import HUMAN, ai, ok
from tests.harness.hooks import Hook
from tests.harness.waiting import wait_until

PAUSE = 0.25
BOT_SECONDS = 0.2
"""A bot thinks for this long, so that a worker often stops with a call under way."""
OLD_GAMES = 5


def answer_turn(call):
    time.sleep(BOT_SECONDS)
    return 200, {"move": choose(call.legal_moves)}


def reading_of(game):
    """What a game that has ended must always answer."""
    document = game.read(0)
    return {
        "document": [document[name] for name in ("status", "version", "state", "result")],
        "first position": game.read(0, at=1)["state"],
        "events": game.events(0),
        "export": [json.loads(line) for line in game.get("/export").content.splitlines()[1:]],
    }


class SubscribedPlayer(Player):
    """Has each game's events sent to `hook`."""

    def __init__(self, hook, *how, **settings):
        super().__init__(*how, **settings)
        self._subscription = {"url": hook.url, "secret": hook.secret}

    def create(self, opponents, **settings):
        game = super().create(opponents, **settings)
        ok(game.post("/subscriptions", 0, self._subscription), 201)
        return game


class Load(ExitStack):
    """People against AIs and bots, bots against each other, a person who never moves, and a reader."""

    def __init__(self, urls, seed):
        super().__init__()
        self._urls, self._rng = urls, random.Random(seed)
        self._api = Insistent(*urls, loss=0.1)
        self._calm = threading.Event()
        self._players, self._running = [], []
        self._bot_games, self._timed_games = [], []
        self._old = {}
        """The games that ended on the old release, each with what it answered then."""
        self._reads = self._reads_that_differ = 0

    def __enter__(self):
        super().__enter__()
        bots = self.enter_context(Hook(remember=False, turn_requested=answer_turn))
        self._subscriber = self.enter_context(Hook())
        self._pool = self.enter_context(ThreadPoolExecutor(16))
        self.callback(self._calm.set)

        # Five seconds is what a bot gets by default.
        bot, rival = (bots.register(self._api).seat(move_seconds=5) for _ in range(2))
        for opponents in ([], [ai("easy")], [ai("hard")], [bot], [bot, ai("medium")]):
            rng = random.Random(self._rng.random())
            player = SubscribedPlayer(self._subscriber, self._api, opponents, rng, PAUSE, move_seconds=60)
            self._players.append(player)
            self._start(player.play_until, self._calm)
        self._start(self._watch_games, self._bot_games, "solstice", [bot, rival])
        # Unlike a deal of Solstice, this cannot end by itself before the third timeout resigns it.
        absent = HUMAN | {"move_seconds": 1}
        self._start(self._watch_games, self._timed_games, "photosynthesis", [absent, ai("easy")])
        return self

    def games(self):
        played = [game for player in self._players for game in list(player.confirmed)]
        return [*played, *self._bot_games, *self._timed_games]

    def remember_old_games(self):
        """Wait until some games have ended, and from then on keep reading them."""

        def ended():
            self._raise_any_failure()
            found = [game for game in self.games() if game.read()["result"]]
            return len(found) >= OLD_GAMES and set(found) - {*self._bot_games, *self._timed_games} and found

        self._old = {game: reading_of(game) for game in wait_until(ended, PATIENCE, interval=1)}
        self._start(self._reread_old_games)
        return list(self._old)

    def play_for(self, seconds):
        """Let at least `seconds` pass, and every player move. Return how many moves were confirmed."""
        before = {player: player.moves for player in self._players}
        time.sleep(seconds)

        def all_have_moved():
            self._raise_any_failure()
            return all(player.moves > moves for player, moves in before.items())

        wait_until(all_have_moved, PATIENCE)
        return sum(player.moves - moves for player, moves in before.items())

    def finish(self):
        self._calm.set()
        for activity in self._running:
            activity.result()

    def counts(self):
        """What happened. With none of any of these, the run would prove less than it claims."""
        return {
            "games": len(self.games()),
            "of them ended on the old release": len(self._old),
            "reads of those during the upgrade": self._reads,
            "confirmed moves": sum(player.moves for player in self._players),
            "games between bots": len(self._bot_games),
            "games that a clock ended": len(self._timed_games),
            "calls to subscriptions": len(self._subscriber.calls),
            "requests sent again after their answer was dropped": self._api.repeats["answer dropped"],
            "requests sent again since a web role was down": self._api.repeats["no answer"],
        }

    def faults(self, admin_key):
        faults = player_faults(self._players)
        for game in (*self._bot_games, *self._timed_games):
            faults.update(log_faults(game))
        on_time = set(self.games()) - set(self._timed_games)
        faults["timeouts of a bot, or of a person who was playing"] = sum(
            event["type"] == "clock_expired" for game in on_time for event in game.events()
        )
        faults["games of an absent person that no clock ended"] = sum(
            game.read()["result"]["reason"] != "timeout" for game in self._timed_games
        )
        faults["subscriptions that missed or reordered an event"] = self._wrong_subscriptions()
        faults["reads of an old game that differed"] = self._reads_that_differ + sum(
            reading_of(game) != then for game, then in self._old.items()
        )
        faults.update(self._index_faults(Insistent(*self._urls, **{"X-API-Key": admin_key})))
        faults["answers of 503"] = self._api.repeats["503"]
        return faults

    def _start(self, activity, *arguments):
        self._running.append(self._pool.submit(activity, *arguments))

    def _raise_any_failure(self):
        for activity in self._running:
            if activity.done():
                activity.result()

    def _watch_games(self, games, kind, seats):
        """Start one game after another that only the workers can bring to its end."""
        while not self._calm.is_set():
            games.append(game := self._api.create(kind, seats, options=KINDS[kind]))
            wait_for(game, lambda document: document["status"] != "running")

    def _reread_old_games(self):
        for game, then in cycle(self._old.items()):
            if self._calm.wait(0.5):
                return
            self._reads_that_differ += reading_of(game) != then
            self._reads += 1

    def _wrong_subscriptions(self):
        """A subscriber gets an event at least once, and knows a repeat by its `seq`."""
        sent = defaultdict(dict)
        for call in self._subscriber.of_type("game.events"):
            sent[call.data["game_id"]] |= {event["seq"]: event for event in call.data["events"]}
        subscribed = [game for player in self._players for game in player.confirmed]
        return sum(list(sent[game.id].values()) != game.events(0) for game in subscribed)

    def _index_faults(self, admin):
        """Search must list each game as finished, and the bulk export must have its whole log."""
        listed, query = Counter(), {"scope": "all", "status": "finished", "limit": 100}
        while True:
            page = ok(admin.get("/v1/games", **query))
            listed.update(entry["id"] for entry in page["games"])
            if not page["more"]:
                break
            query["cursor"] = page["next"]
        lines = admin.get("/v1/games/export", scope="all").raise_for_status().content.splitlines()
        exported = {line["game"]["id"]: line["events"] for line in map(json.loads, lines)}
        return {
            "games that search does not list once": sum(listed[game.id] != 1 for game in self.games()),
            "games that the bulk export lacks in whole or part": sum(
                exported.get(game.id) != reading_of(game)["export"] for game in self.games()
            ),
        }
